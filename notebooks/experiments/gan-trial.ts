// The Wasserstein GAN as Zhang, Liu, Luan and Sun set it up, judged as it trains.
import { mkdirSync } from "node:fs";
import { rm } from "node:fs/promises";
import { dirname } from "node:path";
import type { Matrix } from "ml-matrix";
import { InputError, requireWhole } from "../../lib/errors.js";
import { procrustes, unitPoints } from "../../lib/mapping/translate.js";
import { WassersteinGan, type WordDistribution } from "../../lib/mapping/wasserstein-gan.js";
import { neighbours, randomRotation } from "../../lib/numeric/points.js";
import { Random } from "../../lib/numeric/random.js";
import { mean } from "../../lib/numeric/statistics.js";
import type { WordVectors } from "../../lib/vectors/word-vectors.js";
import { pathOf } from "../../tools/io/datasets/open.js";
import { cachePath } from "../../tools/io/files/paths.js";
import { readText } from "../../tools/io/files/read.js";
import { openCheckpoint } from "../../tools/models/taggers/checkpoint.js";
import { type Experiment, roundedShare } from "../../tools/sweeps/experiment.js";
import { digest, trialFileNames } from "../../tools/sweeps/trial-key.js";
import { openLexiconTask } from "./bilingual-data.js";

export interface GanSettings {
  /** Each side's vectors, and a file with a word and its frequency on each line. */
  source: { vectors: string; frequencies: string };
  target: { vectors: string; frequencies: string };
  /** Known translations, with the target's words first. */
  lexicon: string;
  /** A random rotation, as published; or, as a control, the rotation that best fits the lexicon. */
  start: "random" | "lexicon";
  steps: number;
  seed: number;
}

export interface GanResult {
  /** The steps after which the matrix was judged. */
  judgedAt: number[];
  /** The share of the lexicon's source words whose nearest target word is a translation. */
  accuracy: number[];
  /** The critic's estimate of the distance, as a mean since the last judgement. */
  estimate: number[];
}

type Judged = Record<"accuracy" | "estimate", number>;

const AUTHORS = { units: 500, batch: 1024, criticRate: 5e-4, epsilon: 1e-6 };
const GENERATOR_RATE = 0.05;

/** Step 0, then 10, 30, 100 and so on, and from 10,000 every 10,000. */
function judgements(steps: number): number[] {
  const late = Array.from({ length: Math.floor(steps / 10_000) }, (_, i) => 10_000 * (i + 1));
  return [...[0, 10, 30, 100, 300, 1000, 3000, ...late].filter((step) => step < steps), steps];
}

async function distributionOf(vectors: WordVectors, file: string): Promise<WordDistribution> {
  const frequencies = new Float64Array(vectors.words.length);
  for (const [i, line] of (await readText(await pathOf(file))).trimEnd().split("\n").entries()) {
    const [word, frequency] = line.trim().split(/\s+/);
    if (!(Number(frequency) > 0))
      throw new InputError(`${file}:${i + 1}: a line needs a word and then its frequency`);
    const row = vectors.find(word);
    if (row >= 0) frequencies[row] += Number(frequency);
  }
  if (frequencies.every((frequency) => frequency === 0))
    throw new InputError(`${file}: none of its words has a vector`);
  return { points: unitPoints(vectors, Infinity, false), frequencies };
}

/** One long run. It keeps its state in the cache, so a stopped run goes on. */
export const ganExperiment: Experiment<GanSettings, GanResult> = {
  name: "ganExperiment",
  module: __filename,
  sources: ({ source, target, lexicon }) => [
    ...[source, target].flatMap(({ vectors, frequencies }) => [vectors, frequencies]),
    lexicon,
  ],
  async run(settings) {
    const { source: from, target: to, lexicon, steps, seed } = settings;
    requireWhole("the number of steps", steps);
    const task = await openLexiconTask(from.vectors, to.vectors, lexicon);
    const source = await distributionOf(task.source, from.frequencies);
    const target = await distributionOf(task.target, to.frequencies);
    const known = [...task.right];
    const listed = source.points.pick(known.map(([row]) => row));
    const accuracyOf = (matrix: Matrix): number => {
      const { rows } = neighbours(listed.times(matrix), target.points, 1);
      return mean(known.map(([, right], i) => Number(right.includes(rows[i]))));
    };
    const random = new Random(seed);
    const start =
      settings.start === "random"
        ? randomRotation(source.points.dimensions, random)
        : procrustes(listed, target.points.pick(known.map(([, [row]]) => row)));
    const gan = new WassersteinGan(source, target, start, AUTHORS, random);

    const key = digest(await trialFileNames(ganExperiment, [settings]));
    const path = cachePath("checkpoints", `gan-${key}`);
    mkdirSync(dirname(path), { recursive: true });
    const { history, save } = await openCheckpoint<Judged>(path, key, gan.state);
    const judgedAt = judgements(steps);
    for (let stop = history.length; stop < judgedAt.length; stop++) {
      const draws = new Random(seed + 2 ** 20 * (stop + 1));
      const length = judgedAt[stop] - (judgedAt[stop - 1] ?? 0);
      let estimates = 0;
      for (let step = 0; step < length; step++) estimates += gan.step(GENERATOR_RATE, draws);
      history.push({ accuracy: accuracyOf(gan.matrix()), estimate: estimates / (length || 1) });
      await save(judgedAt[stop]);
    }
    await rm(path, { force: true });
    return {
      judgedAt,
      accuracy: history.map(({ accuracy }) => roundedShare(accuracy)),
      estimate: history.map(({ estimate }) => Number(estimate.toPrecision(4))),
    };
  },
  check: {
    tolerances: { accuracy: 0.005, estimate: 2e-5 },
    kind: ({ start }) => `30 steps from ${start}`,
    cost: () => 1,
    rerun: async (trial) => ganExperiment.run({ ...trial, steps: 30 }),
  },
};
