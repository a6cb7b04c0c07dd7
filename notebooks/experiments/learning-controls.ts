import { type Corpus, withOnlyTypes } from "../../lib/text/corpus.js";
import { scoreWithIntervals } from "../../lib/text/score-intervals.js";
import { openCorpus } from "../../tools/io/datasets/open.js";
import { NAME_TYPES } from "../../tools/learn/labels.js";
import { multilingualTeacher } from "../../tools/learn/multilingual-teacher.js";
import { DEFAULT_ENCODER, ENGLISH_TEACHER } from "../../tools/learn/stages.js";
import { openTeacher, teachAll } from "../../tools/learn/teacher.js";
import { type Experiment, rounded } from "../../tools/sweeps/experiment.js";

export interface LearningControlSettings {
  language: string;
  /** The English teacher, run on the language itself; or the student, trained on English tags alone. */
  control: "teacher" | "English tags";
  test: string;
}

/** Span F1 in percent over PER, LOC and ORG. */
export interface F1Estimate {
  f1: number;
  /** Half the width of its 95% interval over the judge's sentences. */
  sentenceMargin: number;
}

/** @internal */
export function estimateF1(gold: Corpus, tagged: Corpus): F1Estimate {
  const [truth, found] = [gold, tagged].map((corpus) => withOnlyTypes(corpus, NAME_TYPES));
  const { f1, interval } = scoreWithIntervals(truth, found);
  const [low, high] = interval.f1;
  return { f1: rounded(f1), sentenceMargin: rounded((high - low) / 2) };
}

/** What the models of `learn` score without its translations and its raw text. */
export const learningControlExperiment: Experiment<LearningControlSettings, F1Estimate> = {
  name: "learningControlExperiment",
  module: __filename,
  sources: ({ test }) => [test],
  models: ({ control }) => [control === "teacher" ? ENGLISH_TEACHER : DEFAULT_ENCODER],
  async run({ control, test }) {
    const gold = await openCorpus(test);
    const tagger = await (control === "teacher"
      ? openTeacher(ENGLISH_TEACHER, { threads: 1 })
      : multilingualTeacher(DEFAULT_ENCODER, { threads: 1 }));
    const sentences = gold.map(({ tokens }) => tokens);
    return estimateF1(gold, await teachAll(tagger, sentences));
  },
  check: { tolerances: { f1: 1 }, kind: ({ control }) => control, cost: () => 60 },
};
