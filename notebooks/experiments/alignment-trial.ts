import { type AlignOptions, alignSpaces } from "../../lib/mapping/align.js";
import { rotatedCopy } from "../../lib/mapping/rotated-copy.js";
import { unitPoints } from "../../lib/mapping/translate.js";
import { dot, toUnit } from "../../lib/numeric/arrays.js";
import { principalAxes } from "../../lib/numeric/pca.js";
import { Points } from "../../lib/numeric/points.js";
import { mean } from "../../lib/numeric/statistics.js";
import { WordVectors } from "../../lib/vectors/word-vectors.js";
import { openVectors } from "../../tools/io/datasets/open.js";
import { type Experiment, roundedShare } from "../../tools/sweeps/experiment.js";
import { type LexiconTask, openLexiconTask } from "./bilingual-data.js";

type Copy = Record<"words" | "dimensions" | "noise", number>;

export interface AlignmentSettings extends AlignOptions {
  source: string;
  /** Other vectors, with a lexicon that has their words first; or a turned and noisy copy. */
  target: { vectors: string; lexicon: string } | Copy;
  seed: number;
}

export interface AlignmentResult {
  /** The share of the lexicon's frequent source words that get one of their translations. */
  accuracy: number;
  /** The mean cosine between the translation given and the nearest right one. */
  cosine: number;
  curve: number[];
}

async function copyTask(from: string, copy: Copy, seed: number): Promise<LexiconTask> {
  const { words, dimensions, noise } = copy;
  let source = await openVectors(from, { limit: words });
  if (dimensions < source.dimensions) {
    const rows = unitPoints(source, Infinity, false).rows();
    const reduced = Points.of(rows.map(principalAxes(rows, dimensions).project));
    source = new WordVectors(source.words, dimensions, reduced.values);
  }
  const right = new Map(source.words.map((_, row) => [row, [row]]));
  return { source, target: rotatedCopy(source, noise, seed), right };
}

/** One run of a mapper that has no seeds, judged by known translations. */
export const alignmentExperiment: Experiment<AlignmentSettings, AlignmentResult> = {
  name: "alignmentExperiment",
  module: __filename,
  sources: ({ source, target }) =>
    "vectors" in target ? [source, target.vectors, target.lexicon] : [source],
  async run({ source: from, target: to, ...options }) {
    const { source, target, right } = await ("vectors" in to
      ? openLexiconTask(from, to.vectors, to.lexicon)
      : copyTask(from, to, options.seed));
    const { translations, curve } = await alignSpaces(source, target, options);
    const judged = [...right]
      .filter(([row]) => row < translations.length)
      .map(([row, rows]) => ({ given: translations[row], rows }));
    const cosine = (a: number, b: number): number =>
      dot(toUnit(target.vector(a)), toUnit(target.vector(b)));
    const hits = judged.map(({ given, rows }) => Number(rows.includes(given)));
    const cosines = judged.map(({ given, rows }) =>
      Math.max(...rows.map((row) => cosine(given, row))),
    );
    const [accuracy, meanCosine] = [hits, cosines].map(mean).map(roundedShare);
    return { accuracy, cosine: meanCosine, curve: curve.map(roundedShare) };
  },
  check: {
    tolerances: { accuracy: 0.05, cosine: 0.05 },
    kind: ({ method = "self-learning" }) => method,
    // A run that failed ends wherever rounding takes it, so those that converged come first.
    cost: ({ steps = 120, accuracy, method }) =>
      steps / (method === "adversarial" ? 30 : 60) + (1 - accuracy),
  },
};
