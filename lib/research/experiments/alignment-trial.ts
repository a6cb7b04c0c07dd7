import { type AlignOptions, alignSpaces } from "../../core/mapping/align.js";
import { rotatedCopy } from "../../core/mapping/known-rotation.js";
import { unitPoints } from "../../core/mapping/translate.js";
import { dot, toUnit } from "../../core/numeric/arrays.js";
import { addTo } from "../../core/numeric/groups.js";
import { principalAxes } from "../../core/numeric/pca.js";
import { Points } from "../../core/numeric/points.js";
import { mean } from "../../core/numeric/statistics.js";
import { simplified } from "../../core/text/tokenise.js";
import { WordVectors } from "../../core/vectors/word-vectors.js";
import { openPairs, openVectors } from "../../node/datasets/open.js";
import { type Experiment, rememberLast, roundedShare } from "./experiment.js";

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

/** Two spaces, and the right target rows for some source rows. */
interface Task {
  source: WordVectors;
  target: WordVectors;
  right: Map<number, number[]>;
}

export const realTask = rememberLast(
  async (from: string, to: string, lexicon: string): Promise<Task> => {
    const source = await openVectors(from, { limit: 50_000 });
    const target = await openVectors(to, { limit: 50_000 });
    const right = new Map<number, number[]>();
    for (const pair of await openPairs(lexicon)) {
      const row = target.find(pair.source);
      const sourceRow = source.find(simplified(pair.target));
      if (row >= 0 && sourceRow >= 0) addTo(right, sourceRow, row);
    }
    return { source, target, right };
  },
);

async function copyTask(from: string, copy: Copy, seed: number): Promise<Task> {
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
      ? realTask(from, to.vectors, to.lexicon)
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
};
