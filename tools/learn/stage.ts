// What the stages of `learn` have in common: each takes labels, and gives better ones.
import { MissingDataError } from "../../lib/errors.js";
import type { Aligner } from "../../lib/projection/aligner.js";
import type { Encoder } from "../../lib/tagging/linear/encoder.js";
import { tally, type Tokens } from "../../lib/text/corpus.js";
import type { Inputs } from "./inputs.js";
import type { Labels } from "./labels.js";
import type { OpenPlan } from "./open-plan.js";
import type { Student } from "./student.js";
import type { Teacher } from "./teacher.js";

export interface Finding {
  stage: string;
  /** What it did, in words that need no manual. */
  summary: string;
  /** By type: how many names it gave. */
  names: Record<string, number>;
  /** A few of the words that it found, if it finds words. */
  examples: string[];
}

export interface Context {
  inputs: Inputs;
  /** The part of the raw text that is learned from. */
  text: string[][];
  teacher?: Teacher;
  /** Opens one that knows more names than the teacher does, for those of the raw text. */
  textTeacher?: () => Promise<Teacher>;
  /** Whether the teacher may know the raw text's language, even if that is not English. */
  teacherReadsText: boolean;
  /** Whether it is the large English one, reading English. */
  teacherMissesLittle: boolean;
  aligner?: Aligner;
  /** Gives the encoder, with its states standardised on the start of a text. */
  fitEncoder?: (text: readonly Tokens[]) => Promise<Encoder>;
  student: Student;
  /** For the types that only a list or corrections give. */
  open?: OpenPlan;
  /** Whether every type is such a one, so that no model is trained. */
  onlySpheres: boolean;
  /** How many words of the translations are learned from, and how many of the text. */
  words: number;
  seed: number;
  /** The names of the stages to leave out. */
  without: readonly string[];
  /** Whether the user has forbidden downloads and chosen models that need none, so that what is at hand must do. */
  selfContained: boolean;
  /** By stage: what it found when it last ran. */
  findings: Map<string, Finding>;
  onProgress?: (text: string) => void;
}

export type Stage = (labels: Labels, context: Context) => Labels | Promise<Labels>;

const EXAMPLES = 12;

/** Records what a stage found, if anything: names of some types, or words. */
export function record(
  { findings, inputs, student }: Context,
  stage: string,
  summary: string,
  types: readonly string[],
  words: readonly string[] = [],
): void {
  if (types.length + words.length === 0) return;
  const known = types.filter((type) => student.types.includes(type));
  const names = Object.fromEntries(tally(known.map(inputs.typeNames.toWritten)));
  findings.set(stage, { stage, summary, names, examples: words.slice(0, EXAMPLES) });
}

/** A failed download stops the run. This adds how to do without it. */
export function withAdvice<T>(opening: Promise<T>, advice: string): Promise<T> {
  return opening.catch((cause: unknown) => {
    if (!(cause instanceof MissingDataError)) throw cause;
    throw new MissingDataError(`${cause.message}. ${advice}`, { cause });
  });
}

export async function runStages(
  stages: readonly Stage[],
  labels: Labels,
  context: Context,
): Promise<Labels> {
  for (const stage of stages) labels = await stage(labels, context);
  return labels;
}
