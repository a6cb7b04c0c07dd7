// The Wasserstein GAN, judged as it trains: as Zhang, Liu, Luan and Sun set it up, and as we do.
import { mkdirSync } from "node:fs";
import { rm } from "node:fs/promises";
import { dirname } from "node:path";
import type { Matrix } from "ml-matrix";
import { InputError, requireWhole } from "../../lib/errors.js";
import { sinkhornProcrustes, transportCost } from "../../lib/mapping/sinkhorn.js";
import { procrustes, unitPoints } from "../../lib/mapping/translate.js";
import {
  STEADY_GAME,
  steadyRate,
  WassersteinGan,
  type WordDistribution,
} from "../../lib/mapping/wasserstein-gan.js";
import {
  neighbours,
  orthogonalised,
  type Points,
  randomRotation,
} from "../../lib/numeric/points.js";
import { range } from "../../lib/numeric/arrays.js";
import { Random } from "../../lib/numeric/random.js";
import { mean } from "../../lib/numeric/statistics.js";
import type { WordVectors } from "../../lib/vectors/word-vectors.js";
import { pathOf } from "../../tools/io/datasets/open.js";
import { cachePath } from "../../tools/io/files/paths.js";
import { readText } from "../../tools/io/files/read.js";
import { openCheckpoint } from "../../tools/models/taggers/checkpoint.js";
import { type Experiment, roundedShare } from "../../tools/sweeps/experiment.js";
import { digest, trialFileNames } from "../../tools/sweeps/trial-key.js";
import { type LexiconTask, openLexiconTask } from "./bilingual-data.js";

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

/** A search always starts at a random rotation. With 0 steps, transport is left to itself. */
export type GanSearchSettings = Omit<GanSettings, "start">;

export interface GanSearchResult extends GanResult {
  /** The accuracy after transport has refined the GAN's last matrix. */
  refinedAccuracy: number;
  /** The earth mover's distance that then remains. It needs no lexicon, so it chooses among runs. */
  distance: number;
}

type Judged = Record<"accuracy" | "estimate", number>;

const AUTHORS = { units: 500, batch: 1024, criticRate: 5e-4, epsilon: 1e-6 };
const GENERATOR_RATE = 0.05;

/** The shares of each vocabulary, from its commonest word, that our game and transport see. */
const PLAYED = 1 / 3;
const MOVED = 1 / 2;
const TRANSPORT_ROUNDS = 20;

/** Step 0, then 10, 30, 100 and so on, and from 10,000 every 10,000. */
function judgements(steps: number): number[] {
  const late = Array.from({ length: Math.floor(steps / 10_000) }, (_, i) => 10_000 * (i + 1));
  return [...[0, 10, 30, 100, 300, 1000, 3000, ...late].filter((step) => step < steps), steps];
}

async function frequenciesOf(vectors: WordVectors, file: string): Promise<Float64Array> {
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
  return frequencies;
}

/** The lexicon's task, and each of its sides at unit length. */
async function openGame(
  { source: from, target: to, lexicon }: GanSearchSettings,
  centred: boolean,
): Promise<{ right: LexiconTask["right"]; source: WordDistribution; target: WordDistribution }> {
  const { source, target, right } = await openLexiconTask(from.vectors, to.vectors, lexicon);
  const sideOf = async (vectors: WordVectors, file: string): Promise<WordDistribution> => ({
    points: unitPoints(vectors, Infinity, centred),
    frequencies: await frequenciesOf(vectors, file),
  });
  return {
    right,
    source: await sideOf(source, from.frequencies),
    target: await sideOf(target, to.frequencies),
  };
}

function accuracyOf(mapped: Points, target: Points, right: LexiconTask["right"]): number {
  const { rows } = neighbours(mapped.pick([...right.keys()]), target, 1);
  return roundedShare(mean([...right.values()].map((known, i) => Number(known.includes(rows[i])))));
}

const roundedEstimate = (estimate: number): number => Number(estimate.toPrecision(4));

const filesOf = ({ source, target, lexicon }: GanSearchSettings): string[] => [
  ...[source, target].flatMap(({ vectors, frequencies }) => [vectors, frequencies]),
  lexicon,
];

/** One long run. It keeps its state in the cache, so a stopped run goes on. */
export const ganExperiment: Experiment<GanSettings, GanResult> = {
  name: "ganExperiment",
  module: __filename,
  sources: filesOf,
  async run(settings) {
    const { steps, seed } = settings;
    requireWhole("the number of steps", steps);
    const { source, target, right } = await openGame(settings, false);
    const known = [...right];
    const listed = source.points.pick(known.map(([row]) => row));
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
      const accuracy = accuracyOf(source.points.times(gan.matrix()), target.points, right);
      history.push({ accuracy, estimate: estimates / (length || 1) });
      await save(judgedAt[stop]);
    }
    await rm(path, { force: true });
    return {
      judgedAt,
      accuracy: history.map(({ accuracy }) => accuracy),
      estimate: history.map(({ estimate }) => roundedEstimate(estimate)),
    };
  },
  check: {
    tolerances: { accuracy: 0.005, estimate: 2e-5 },
    kind: ({ start }) => `30 steps from ${start}`,
    cost: () => 1,
    rerun: async (trial) => ganExperiment.run({ ...trial, steps: 30 }),
  },
};

/** The commonest words, with the differences between their frequencies softened. */
function commonest({ points, frequencies }: WordDistribution, share: number): WordDistribution {
  const size = Math.ceil(share * points.size);
  return {
    points: points.head(size),
    frequencies: range(size).map((row) => Math.sqrt(frequencies[row])),
  };
}

/** Our game, as far as its first `stops` judgements, and then transport. */
async function search(settings: GanSearchSettings, stops = Infinity): Promise<GanSearchResult> {
  const { steps, seed } = settings;
  requireWhole("the number of steps", steps, 0);
  const { source, target, right } = await openGame(settings, true);
  const judge = (matrix: Matrix): number =>
    accuracyOf(source.points.times(matrix), target.points, right);
  const random = new Random(seed);
  const start = randomRotation(source.points.dimensions, random);
  const [from, to] = [source, target].map((side) => commonest(side, PLAYED));
  const gan = new WassersteinGan(from, to, start, STEADY_GAME, random);

  const thousands = range(Math.floor(steps / 1000)).map((i) => 1000 * (i + 1));
  const judgedAt = [...[10, ...thousands].filter((step) => step < steps), steps].slice(0, stops);
  const history = judgedAt.map((end, stop): Judged => {
    const first = judgedAt[stop - 1] ?? 0;
    let estimates = 0;
    for (let step = first; step < end; step++)
      estimates += gan.step(steadyRate(step / steps), random);
    return { accuracy: judge(gan.matrix()), estimate: estimates / (end - first || 1) };
  });

  const [xs, zs] = [source, target].map((side) => commonest(side, MOVED).points);
  const refined = sinkhornProcrustes(xs, zs, orthogonalised(gan.matrix()), TRANSPORT_ROUNDS);
  return {
    judgedAt,
    accuracy: history.map(({ accuracy }) => accuracy),
    estimate: history.map(({ estimate }) => roundedEstimate(estimate)),
    refinedAccuracy: judge(refined),
    distance: roundedShare(transportCost(xs.times(refined), zs)),
  };
}

/** One of many short runs on centred vectors. The lexicon only judges it. */
export const ganSearchExperiment: Experiment<GanSearchSettings, GanSearchResult> = {
  name: "ganSearchExperiment",
  module: __filename,
  sources: filesOf,
  run: (settings) => search(settings),
  check: {
    tolerances: { accuracy: 0.005, estimate: 2e-5, refinedAccuracy: 0.02, distance: 0.01 },
    kind: ({ steps }) => (steps > 0 ? "the game's first 10 steps" : "transport alone"),
    cost: () => 2,
    async rerun(trial) {
      const result = await search(trial, 1);
      return trial.steps > 0 ? { accuracy: result.accuracy, estimate: result.estimate } : result;
    },
  },
};
