// The stages of `learn` in their order, and the models that they are handed.
import { existsSync } from "node:fs";
import { basename } from "node:path";
import { InputError, requireChoice, requireWhole } from "../../lib/errors.js";
import { optionLimits, requireSeed } from "../../lib/limits.js";
import type { Aligner } from "../../lib/projection/aligner.js";
import type { SequenceTagger } from "../../lib/tagging/tagger.js";
import type { Corpus } from "../../lib/text/corpus.js";
import { isHubModel } from "../models/taggers/open.js";
import { WordStates } from "../models/taggers/word-states.js";
import { identifyModel } from "../models/transformers/config.js";
import { calendar } from "./calendar.js";
import { byCapitals, mostVaried, PLAIN_SHARE } from "./choose.js";
import { partialLabels, withoutMisc } from "./doubts.js";
import { capitals, encoding, mixingEnglish, projection, textNames } from "./first-labels.js";
import { headWords, joinHeads } from "./heads.js";
import type { Inputs } from "./inputs.js";
import { NAME_TYPES, typesIn } from "./labels.js";
import { longNames } from "./long-names.js";
import { multilingualTeacher } from "./multilingual-teacher.js";
import { isEnglishCode, planOpenTypes } from "./open-plan.js";
import { withoutNeedlessRuns } from "./second-opinion.js";
import { type Context, type Stage, withAdvice } from "./stage.js";
import { Student } from "./student.js";
import { openTeacher, type Teacher } from "./teacher.js";
import { titles } from "./titles.js";
import { selfTraining, training } from "./training.js";
import { corrections, listedNames } from "./user-labels.js";

export const OPTIONAL_STAGES = [
  "long-names",
  "open-labels",
  "titles",
  "head-words",
  "calendar",
  "commas",
  "english-sentences",
  "text-names",
  "self-training",
  "open-types",
] as const;

/** A stage of `learn` that can be left out, to see what it adds. */
export type LearnStage = (typeof OPTIONAL_STAGES)[number];

function optional(name: LearnStage, stage: Stage): Stage {
  return (labels, context) => (context.without.includes(name) ? labels : stage(labels, context));
}

const MENDING = [
  optional("calendar", calendar),
  listedNames,
  joinHeads,
  optional("titles", titles),
  corrections,
];

/** These take minutes, and depend on no seed and no correction. */
export const SLOW_STAGES: readonly Stage[] = [
  projection,
  optional("text-names", textNames),
  optional("english-sentences", mixingEnglish),
  encoding,
  capitals,
];
export const QUICK_STAGES: readonly Stage[] = [
  optional("long-names", longNames),
  optional("head-words", headWords),
  optional("open-labels", partialLabels),
  withoutMisc,
  ...MENDING,
  withoutNeedlessRuns,
  training,
  optional("self-training", selfTraining(MENDING)),
];

/** The default teacher of English, and the word for that of any other language. */
export const ENGLISH_TEACHER = "dslim/bert-base-NER";
export const MULTILINGUAL = "multilingual";
export const DEFAULT_ENCODER = "FacebookAI/xlm-roberta-base";
export const DEFAULT_WORDS = 80_000;

export interface LearnOptions {
  /**
   * What tags the source side: a token classifier of Hugging Face, a tagger's folder, `"english"`, or any tagger.
   * Default: dslim/bert-base-NER for English, and else `"multilingual"`, which is made from the encoder.
   */
  teacher?: string | SequenceTagger;
  /** The code of the text's language. With `"en"`, a list alone decides the types, and each gets a sphere. */
  language?: string;
  /** Links the words of the translations. Default: `hmmAligner`. */
  aligner?: Aligner;
  /** A multilingual encoder, or `"none"`. Default: xlm-roberta-base. */
  encoder?: string;
  /** How many words of the translations the encoder reads, and how many of the text. Default: 80,000. */
  words?: number;
  /** Sentences with true tags. They only judge: nothing is learned or chosen by them. */
  dev?: Corpus;
  without?: readonly LearnStage[];
  seed?: number;
  /** For the teacher and the encoder. Default: one for each core. */
  threads?: number;
  onProgress?: (text: string) => void;
}

/** Translations need a teacher. So does raw text, unless the user's tags or types are to rule. */
function needsTeacher({ targets, text, names, train }: Inputs, listRules: boolean): boolean {
  if (targets.length > 0) return true;
  const wantsNames =
    names.length === 0 || (!listRules && names.some(({ type }) => NAME_TYPES.includes(type)));
  return text.length > 0 && wantsNames && typesIn(train).length === 0;
}

/** Checks the options and fetches the models, so that a fault is found before the long work. */
export async function openContext(inputs: Inputs, options: LearnOptions): Promise<Context> {
  const isEnglish = inputs.sourceLanguages.every((code) => code === "en");
  const { teacher: source = isEnglish ? ENGLISH_TEACHER : MULTILINGUAL } = options;
  const { encoder = DEFAULT_ENCODER, without = [] } = options;
  const { words = DEFAULT_WORDS, seed = 1, threads = 1, aligner, onProgress } = options;
  requireWhole("the number of words", words);
  requireSeed(seed);
  requireWhole("the number of threads", threads, 1, optionLimits.threads);
  for (const stage of without) requireChoice("stage", stage, OPTIONAL_STAGES);
  const { targets, text, train, names, usage } = inputs;
  const given = [...names.map(({ type }) => type), ...typesIn([...train, ...inputs.corrections])];
  // Our readers of mentions were trained on set encoders, so with another a list is only matched.
  const isDefault = [DEFAULT_ENCODER, basename(DEFAULT_ENCODER)].includes(encoder);
  const hasSpheres = isDefault && !without.includes("open-types");
  const taught = needsTeacher(inputs, hasSpheres && isEnglishCode(options.language))
    ? NAME_TYPES
    : [];
  const types = new Set([...taught, ...given]);
  if (types.size === 0) throw new InputError("there is no entity in anything that was given");

  const advice =
    "To learn without downloads, and less accurately, add --teacher english --encoder none";
  const opening = (): Promise<Teacher> =>
    source === MULTILINGUAL
      ? multilingualTeacher(encoder === "none" ? DEFAULT_ENCODER : encoder, options)
      : openTeacher(source, options);
  const teacher = taught.length > 0 ? await withAdvice(opening(), advice) : undefined;
  const learnable = [...taught, ...inputs.taggedTypes];
  const ownTypes = hasSpheres ? [...types].filter((type) => !learnable.includes(type)) : [];
  const hasText = targets.length + text.length + train.length > 0;
  const grows = hasText && ownTypes.length > 0;
  const onlySpheres = grows && ownTypes.length === types.size;
  const encodes = encoder !== "none" && hasText && !onlySpheres;
  const varied = (sentences: readonly string[][]): string[][] =>
    mostVaried(
      sentences.map((tokens) => byCapitals(tokens, usage)),
      encodes || grows ? words : PLAIN_SHARE * words,
    ).map(({ tokens }) => tokens);
  const chosen = varied(text);
  let open: Context["open"];
  if (grows) {
    const sentences =
      text.length > 0 ? chosen : varied([...targets, ...train.map(({ tokens }) => tokens)]);
    open = await withAdvice(
      planOpenTypes(ownTypes, sentences, options),
      "To do without that download, and only match the names that you listed, add --encoder none",
    );
  }
  if (encodes) await withAdvice(identifyModel(encoder, options), advice);
  const isRemote = (model: unknown): boolean =>
    typeof model === "string" && isHubModel(model) && !existsSync(model);
  const needsHub = isRemote(source) || (encodes && isRemote(encoder));
  return {
    inputs,
    text: chosen,
    teacher,
    textTeacher:
      options.teacher === undefined && !isEnglish
        ? () =>
            withAdvice(
              openTeacher(ENGLISH_TEACHER, options),
              `To do without it, add --teacher ${MULTILINGUAL}`,
            )
        : undefined,
    teacherMissesLittle: isEnglish && source === ENGLISH_TEACHER,
    teacherReadsText: source !== ENGLISH_TEACHER && source !== "english",
    aligner,
    // The first sub-token of "uZuma" is only its prefix.
    fitEncoder: encodes
      ? (sample) => WordStates.fit(encoder, sample, { ...options, pooling: "mean" })
      : undefined,
    open,
    onlySpheres,
    student: new Student([...types].sort(), usage),
    words,
    seed,
    without,
    selfContained: process.env.NAMESPHERE_OFFLINE === "1" && !needsHub,
    findings: new Map(),
    onProgress,
  };
}
