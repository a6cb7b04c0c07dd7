// The part of `research/index.ts` that needs nothing of Node, and so runs on a live page too.
export { rotatedCopy } from "../core/mapping/rotated-copy.js";
export { drawPairs } from "../core/mapping/seeds.js";
export { type Ball, type Overlap, volumeOverlap } from "../core/mapping/volumes.js";
export { centroid, distance, range, toUnit } from "../core/numeric/arrays.js";
export { type PrincipalAxes, principalAxes } from "../core/numeric/pca.js";
export { Random } from "../core/numeric/random.js";
export { type Accuracy, correlation, mean } from "../core/numeric/statistics.js";
export { type ProjectedName, projectedNames } from "../core/projection/name-pairs.js";
export { type Fold, type NetworkOptions, trainPaperNetwork } from "../core/projection/paper.js";
export { alignSentences } from "../core/projection/project.js";
export {
  scoreWordTypes,
  tagByWord,
  type WordType,
  wordTypes,
} from "../core/projection/word-types.js";
export type { Baseline } from "../core/spheres/baselines.js";
export { corpusExamples } from "../core/spheres/examples.js";
export { bestRadius, type Cut } from "../core/spheres/radius.js";
export { type Dictionary, namesInText } from "../core/tagging/distant/text-names.js";
export { capitalRule } from "../core/text/capitals.js";
export { withFourTypes } from "../core/text/corpus.js";
export { matchNames } from "../core/text/match.js";

export { type Experiment, grid, type Trial } from "./experiments/experiment.js";
export { pairedGains } from "./experiments/paired-gains.js";
export { margin } from "./margin.js";
export { published, type Published } from "./published.js";
