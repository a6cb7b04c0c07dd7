// The built-in experiments, with their settings and results.
export * from "./alignment-trial.js";
export * from "./ambiguity-trial.js";
export * from "./candidate-trial.js";
export * from "./dimension-trial.js";
export * from "./gan-trial.js";
export * from "./layers-trial.js";
export {
  type F1Estimate,
  learningControlExperiment,
  type LearningControlSettings,
} from "./learning-controls.js";
export {
  learningExperiment,
  type LearningResult,
  type LearningSettings,
} from "./learning-trial.js";
export * from "./mapping-trial.js";
export * from "./network-trial.js";
export * from "./pieces-trial.js";
export * from "./projection-trial.js";
export * from "./sphere-trial.js";
export type { TaggingTask } from "./tagging-data.js";
export type { TaggingSettings } from "./tagging-training.js";
export * from "./tagging-trial.js";
export * from "./transfer-trial.js";
export { openExperiment, type OpenResult, type OpenSettings } from "./open-trial.js";
export * from "./points-trial.js";
