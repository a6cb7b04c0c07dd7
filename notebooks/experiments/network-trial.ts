import type { Accuracy } from "../../lib/numeric/statistics.js";
import { type NetworkOptions, trainPaperNetwork } from "../../lib/projection/paper.js";
import { scoreWordTypes } from "../../lib/projection/word-types.js";
import { scoreSpans } from "../../lib/text/score.js";
import { averaged, type Experiment, rounded } from "../../tools/sweeps/experiment.js";
import { openSides } from "./bilingual-data.js";

export interface NetworkSettings extends Required<NetworkOptions> {
  source: string;
  /** The translation, with the tags that the projection is scored against. */
  target: string;
}

/** Scores are in percent, and averaged over the folds. */
export interface NetworkResult {
  byWord: Accuracy;
  bySpan: Accuracy;
  /** F1 by word type in each fold. */
  byFold: number[];
}

/** One repeat of the Ewondo paper's protocol. */
export const networkExperiment: Experiment<NetworkSettings, NetworkResult> = {
  name: "networkExperiment",
  module: __filename,
  sources: ({ source, target }) => [source, target],
  async run(settings) {
    const [source, target] = await openSides(settings.source, settings.target);
    const folds = trainPaperNetwork(source, target, settings);
    const byWord = folds.map(({ tagged }) => scoreWordTypes(target, tagged));
    const bySpan = folds.map(({ tagged }) => scoreSpans(target, tagged));
    const byFold = byWord.map(({ f1 }) => rounded(f1));
    return { byWord: averaged(...byWord), bySpan: averaged(...bySpan), byFold };
  },
  check: {
    tolerances: { byWord: 1.5, bySpan: 3 },
    kind: ({ reset, scale }) => `${reset ? "reset" : "not reset"}, ${scale}`,
    cost: ({ layers: [first, second], folds, epochs }) =>
      (folds * epochs * first * (second + 50)) / 6e6,
  },
};
