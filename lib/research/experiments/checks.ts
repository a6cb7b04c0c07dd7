// How each built-in experiment is verified: which trials are cheap, and how near a rerun must come.
// A rerun on the same kind of processor is exact. The tolerances allow for another's rounding.
import { alignmentExperiment } from "./alignment-trial.js";
import { dimensionExperiment } from "./dimension-trial.js";
import type { Experiment, Trial } from "./experiment.js";
import { ganExperiment } from "./gan-trial.js";
import { learningExperiment } from "./learning-trial.js";
import { mappingExperiment } from "./mapping-trial.js";
import { networkExperiment } from "./network-trial.js";
import { projectionExperiment } from "./projection-trial.js";
import { sphereExperiment } from "./sphere-trial.js";
import { type TaggingSettings, trainForTrial } from "./tagging-training.js";
import { taggingExperiment } from "./tagging-trial.js";
import { transferExperiment } from "./transfer-trial.js";

export interface Check<Settings = unknown, Result = unknown> {
  experiment: Experiment<Settings, Result>;
  /** The most by which the numbers under each key of a result may differ. */
  tolerances: Partial<Record<keyof Result, number>>;
  /** Trials of one kind run the same code, so only the cheapest of them is rerun. */
  kind(trial: Trial<Settings, Result>): string;
  /** Roughly the seconds that `rerun` takes. */
  cost(trial: Trial<Settings, Result>): number;
  /** Gives a result, or of a long trial the start of its lists. Default: the whole trial. */
  rerun?(trial: Trial<Settings, Result>): Promise<Partial<Result>>;
}

const check = <Settings, Result>(definition: Check<Settings, Result>): [string, Check] => [
  definition.experiment.name,
  definition as unknown as Check,
];

/** Training is stopped, and not shortened, since its rate depends on the number of epochs. */
async function firstLoss(settings: TaggingSettings): Promise<{ losses: number[] }> {
  const losses: number[] = [];
  await trainForTrial(settings, ({ loss }) => {
    losses.push(loss);
    throw new Error("one epoch is enough");
  }).catch((error: unknown) => {
    if (losses.length === 0) throw error;
  });
  return { losses };
}

/** A tagger of no more sentences than this is trained and scored again whole. */
const FEW_SENTENCES = 50;

export const checks: ReadonlyMap<string, Check> = new Map([
  check({
    experiment: sphereExperiment,
    tolerances: { dictionary: 0.01, corpus: 0.01 },
    kind: ({ method, means, tagged }) =>
      [method, means && "means counted", tagged && "a corpus's names"].filter(Boolean).join(", "),
    cost: ({ words, method, dictionary }) =>
      words / 100_000 + (method === "svm" ? dictionary.gold / 20 : 0),
  }),
  check({
    experiment: networkExperiment,
    tolerances: { byWord: 1.5, bySpan: 3 },
    kind: ({ reset, scale }) => `${reset ? "reset" : "not reset"}, ${scale}`,
    cost: ({ layers: [first, second], folds, epochs }) =>
      (folds * epochs * first * (second + 50)) / 6e6,
  }),
  check({
    experiment: projectionExperiment,
    tolerances: { byWord: 0.3, bySpan: 0.3 },
    // The ablations only change what `project` is given, or what is kept of its answer.
    kind: ({ method }) => (method === "Model 1" ? method : "project"),
    cost: ({ pairs }) => pairs / 500,
  }),
  check({
    experiment: dimensionExperiment,
    tolerances: { paper: 0.03, metric: 0.03 },
    kind: () => "one split",
    cost: ({ dimensions, epochs }) => (300 + dimensions) / epochs,
    rerun: async (trial) => dimensionExperiment.run({ ...trial, splits: 1 }),
  }),
  check({
    experiment: mappingExperiment,
    tolerances: { f1: 0.02, volume: 0.01 },
    kind: ({ method }) => method,
    cost: ({ method, size }) =>
      ["SVM", "adversarial"].includes(method) ? 10 + size : 1 + 1 / size,
  }),
  check({
    experiment: alignmentExperiment,
    tolerances: { accuracy: 0.05, cosine: 0.05 },
    kind: ({ method = "self-learning" }) => method,
    // A run that failed ends wherever rounding takes it, so those that converged come first.
    cost: ({ steps = 120, accuracy, method }) =>
      steps / (method === "adversarial" ? 30 : 60) + (1 - accuracy),
  }),
  check({
    experiment: ganExperiment,
    tolerances: { accuracy: 0.005, estimate: 2e-5 },
    kind: ({ start }) => `30 steps from ${start}`,
    cost: () => 1,
    rerun: async (trial) => ganExperiment.run({ ...trial, steps: 30 }),
  }),
  check({
    experiment: taggingExperiment,
    tolerances: { f1: 2, losses: 0.01 },
    kind: ({ variant, features, distant }) =>
      [features?.at(-1), distant && "AutoNER", variant].filter(Boolean).join(", "),
    cost: ({ trained, epochs, losses }) =>
      (trained / 1500) * (losses && trained > FEW_SENTENCES ? 1 : epochs),
    rerun: async (trial) =>
      trial.losses && trial.trained > FEW_SENTENCES
        ? firstLoss(trial)
        : taggingExperiment.run(trial),
  }),
  check({
    experiment: transferExperiment,
    tolerances: { scores: 3 },
    kind: () => "one quarter",
    cost: ({ sentences = 12_000, epochs }) => (sentences * epochs) / 300,
  }),
  check({
    experiment: learningExperiment,
    tolerances: { f1: 1, precision: 1, recall: 1, capitals: 0.01 },
    kind: () => "learn",
    cost: ({ encoder, teacher, parallel = [], bible }) =>
      encoder === "none" && teacher === "english" ? 10 * parallel.length + (bible ? 40 : 0) : 600,
  }),
]);
