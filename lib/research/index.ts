// What the notebooks use beyond the core: the papers' own methods, measures, experiments and sweeps.
export * from "./portable.js";
export * from "./experiments/alignment-trial.js";
export * from "./experiments/dimension-trial.js";
export * from "./experiments/gan-trial.js";
export {
  learningExperiment,
  type LearningResult,
  type LearningSettings,
} from "./experiments/learning-trial.js";
export * from "./experiments/mapping-trial.js";
export * from "./experiments/network-trial.js";
export * from "./experiments/projection-trial.js";
export * from "./experiments/sphere-trial.js";
export { sweep, type SweepOptions, type SweepProgress } from "./experiments/sweep.js";
export type { TaggingTask } from "./experiments/tagging-data.js";
export type { TaggingSettings } from "./experiments/tagging-training.js";
export * from "./experiments/tagging-trial.js";
export * from "./experiments/transfer-trial.js";
