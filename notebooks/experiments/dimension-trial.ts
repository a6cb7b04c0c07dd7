import { range } from "../../lib/numeric/arrays.js";
import { dictionaryExamples, type Examples, splitExamples } from "../../lib/spheres/examples.js";
import { fitSphere, type SphereMethod } from "../../lib/spheres/fit.js";
import { judge } from "../../lib/spheres/judge.js";
import { sphereScores } from "../../lib/spheres/sphere.js";
import { openNames } from "../../tools/io/datasets/open.js";
import { textFiles } from "../../tools/io/datasets/texts.js";
import { embed } from "../../tools/models/embedding/embed.js";
import { type Experiment, roundedShare } from "../../tools/sweeps/experiment.js";

export interface DimensionSettings {
  text: string;
  /** How many of the text's files are read. Default: all. */
  files?: number;
  names: string;
  dimensions: number;
  epochs: number;
  splits: number;
  seed: number;
}

/** Held-out F1 by dictionary, for each type and split. */
export interface DimensionResult extends Record<"paper" | "metric", Record<string, number[]>> {
  /** The share of each type's names that got a vector of their own. */
  coverage?: Record<string, number>;
}

const filesOf = ({ text, files }: DimensionSettings): string[] => textFiles(text).slice(0, files);

/** Trains plain skip-gram vectors of one size, and fits the paper's spheres and ours on them. */
export const dimensionExperiment: Experiment<DimensionSettings, DimensionResult> = {
  name: "dimensionExperiment",
  module: __filename,
  sources: (settings) => [...textFiles(settings.names), ...filesOf(settings)],
  async run(settings) {
    const { dimensions, epochs, splits, seed } = settings;
    const names = await openNames(settings.names);
    const options = { dimensions, epochs, names, seed, subwords: false, threads: 1 };
    const trained = await embed(filesOf(settings), options);
    const vectors = trained.head(50_000);
    const examples = dictionaryExamples(vectors, names);
    const heldOut = (all: Examples, method: SphereMethod): number[] =>
      range(splits).map((split) => {
        const { train, test } = splitExamples(all, { split, seed });
        const sphere = fitSphere(train, { method, seed });
        return roundedShare(judge(sphereScores(sphere, vectors), test).f1);
      });
    const [paper, metric] = (["paper", "metric"] as const).map((method) =>
      Object.fromEntries(examples.map((all) => [all.type, heldOut(all, method)])),
    );
    const shares = [...names].map(([type, listed]) => {
      const covered = listed.filter((name) => trained.find(name) >= 0);
      return [type, roundedShare(covered.length / listed.length)] as const;
    });
    return { paper, metric, coverage: Object.fromEntries(shares) };
  },
  check: {
    tolerances: { paper: 0.03, metric: 0.03, coverage: 0 },
    kind: () => "one split",
    cost: ({ dimensions, epochs }) => (300 + dimensions) / epochs,
    rerun: async (trial) => dimensionExperiment.run({ ...trial, splits: 1 }),
  },
};
