import { Matrix } from "ml-matrix";
import { InputError, requireChoice, requireWhole } from "../errors.js";
import { pause, warn } from "../host.js";
import { optionLimits } from "../limits.js";
import { range } from "../numeric/arrays.js";
import { type Points, randomRotation } from "../numeric/points.js";
import { Random } from "../numeric/random.js";
import { mean } from "../numeric/statistics.js";
import type { WordVectors } from "../vectors/word-vectors.js";
import { trainAdversarially } from "./adversarial.js";
import { selfLearning } from "./self-learning.js";
import { matchedAxes, sinkhornProcrustes, transportCost } from "./sinkhorn.js";
import { closeness, COPY, mutualPairs, refined, translations, unitPoints } from "./translate.js";
import { briefGan, steadyGan } from "./wasserstein-gan.js";

/**
 * VecMap's self-learning; the paper's Wasserstein GAN, followed by transport, either briefly at its
 * published settings or at our steadier ones; transport alone; or MUSE's adversarial training,
 * followed by refinement. Of the two GANs, only `"steady-wgan"` has aligned two languages.
 */
export type AlignMethod = "self-learning" | "wgan" | "steady-wgan" | "sinkhorn" | "adversarial";

const DEFAULT_STEPS: Record<AlignMethod, number> = {
  "self-learning": 120,
  wgan: 120,
  "steady-wgan": 12_000,
  sinkhorn: 30,
  adversarial: 120,
};
export const ALIGN_METHODS = Object.keys(DEFAULT_STEPS);

export interface AlignOptions {
  /** Default: `"self-learning"`. */
  method?: AlignMethod;
  /** How long to train. Default: 120 steps, 30 for `"sinkhorn"`, and 12,000 for `"steady-wgan"`. */
  steps?: number;
  /** Where all but self-learning begin: at matched principal axes, or as published, at random. */
  start?: "axes" | "random";
  /** For `"wgan"` and `"adversarial"`: the hidden layers, and the words a side in a batch. */
  hidden?: readonly number[];
  batch?: number;
  seed?: number;
}

export interface Alignment {
  /** The rotation W: a source vector x, at unit length, lands at xW. */
  matrix: number[][];
  /** Whether each side's mean was taken from its unit vectors first. */
  centred: boolean;
  /** The mean cosine of mapped words to their nearest target words, as training went on. */
  curve: number[];
  /** The share of frequent words whose translation translates back to them. */
  mutual: number;
  /** The target row that each of the frequent source words is taken to. */
  translations: number[];
}

/** The words a side that training sees, and that transport moves. */
export const ALIGNED_WORDS = 4000;
const MOVED = 1500;
/** Two runs that found the same rotation share at least this much of their translations. */
const AGREED = 0.5;

/** Looks for the rotation between two spaces of one dimension, without any pairs. It may fail. */
export async function alignSpaces(
  source: WordVectors,
  target: WordVectors,
  options: AlignOptions = {},
): Promise<Alignment> {
  const { method = "self-learning", batch = 128 } = options;
  requireChoice("method", method, ALIGN_METHODS);
  const { steps = DEFAULT_STEPS[method] } = options;
  requireWhole("the number of steps", steps, 1, optionLimits.steps);
  requireWhole("the batch size", batch, 1, optionLimits.batch);
  for (const size of options.hidden ?? [])
    requireWhole("a hidden layer's size", size, 1, optionLimits.units);
  requireChoice("start", options.start ?? "axes", ["axes", "random"]);
  if (source.dimensions !== target.dimensions)
    throw new InputError(
      `without pairs both spaces need one dimension, but the source has ${source.dimensions} and the target ${target.dimensions}`,
    );
  const random = new Random(options.seed);
  const centred = method !== "wgan";
  const [xs, zs] = [source, target].map((side) => unitPoints(side, ALIGNED_WORDS, centred));
  const curve: number[] = [];
  const report = (step: number, now: Matrix): void => {
    if (step % Math.ceil(steps / 30) === 0) curve.push(closeness(xs, zs, now));
  };
  const some = (side: Points): Points =>
    side.pick(random.sample(range(side.size), Math.ceil(0.9 * side.size)));
  async function rotation(): Promise<Matrix> {
    if (method === "self-learning") return selfLearning(xs, zs, steps, random, report);
    const start =
      options.start === "random"
        ? randomRotation(xs.dimensions, random)
        : matchedAxes(some(xs), some(zs));
    const [fewXs, fewZs] = [xs, zs].map((side) => side.head(MOVED));
    if (method === "sinkhorn") return sinkhornProcrustes(fewXs, fewZs, start, steps, report);
    if (method === "steady-wgan")
      return sinkhornProcrustes(
        fewXs,
        fewZs,
        steadyGan(fewXs, fewZs, start, steps, random, report),
        20,
      );
    const { hidden = method === "wgan" ? [500] : [128, 128] } = options;
    const settings = { kind: method, hidden, batch, steps };
    const train = method === "wgan" && hidden.length === 1 ? briefGan : trainAdversarially;
    const trained = await train(xs, zs, start, settings, random, report);
    return method === "wgan"
      ? sinkhornProcrustes(fewXs, fewZs, trained, 10)
      : refined(xs, zs, trained, 5);
  }
  const matrix = await rotation();
  curve.push(closeness(xs, zs, matrix));
  const mapped = xs.times(matrix);
  const mutual = mutualPairs(mapped, zs)[0].length / Math.min(xs.size, zs.size);
  const rows = Array.from(translations(mapped, zs));
  return { matrix: matrix.to2DArray(), centred, curve, mutual, translations: rows };
}

/** Of several runs from random rotations, the one that leaves the least earth mover's distance. */
export async function nearestAlignment(
  source: WordVectors,
  target: WordVectors,
  options: AlignOptions,
  tries: number,
): Promise<Alignment> {
  requireWhole("the number of tries", tries);
  const random = new Random(options.seed);
  const runs: { run: Alignment; cost: number }[] = [];
  while (runs.length < tries) {
    const seed = random.below(2 ** 31);
    const run = await alignSpaces(source, target, { ...options, start: "random", seed });
    const [xs, zs] = [source, target].map((side) =>
      unitPoints(side, ALIGNED_WORDS, run.centred).head(MOVED),
    );
    runs.push({ run, cost: transportCost(xs.times(new Matrix(run.matrix)), zs) });
  }
  return runs.sort((a, b) => a.cost - b.cost)[0].run;
}

/**
 * Aligns under new seeds until a result can be trusted. A failed run looks much like a good one,
 * but no two fail alike: so two runs must agree, unless one space is plainly a copy of the other.
 */
export async function agreedAlignment(
  source: WordVectors,
  target: WordVectors,
  options: AlignOptions,
  onProgress?: (text: string) => void,
): Promise<Alignment> {
  const random = new Random(options.seed);
  const tries = options.method === "steady-wgan" ? 64 : 12;
  const runs: Alignment[] = [];
  let most = 0;
  while (runs.length < tries) {
    if (runs.length === 1 && options.method === "steady-wgan")
      warn(
        `few runs of the paper's GAN converge, so this may take all ${tries} runs and still fail; the default method is quicker, and pairs are surer`,
      );
    onProgress?.(`aligning: run ${runs.length + 1} of at most ${tries}`);
    await pause();
    // Matched axes find a copy at once, but two runs from them could fail alike.
    const start = runs.length === 0 ? "axes" : "random";
    const run = await alignSpaces(source, target, {
      ...options,
      start,
      seed: random.below(2 ** 31),
    });
    for (const { translations: other } of runs)
      most = Math.max(most, mean(other.map((row, i) => Number(row === run.translations[i]))));
    if (run.mutual > COPY || most > AGREED) return run;
    runs.push(run);
  }
  throw new InputError(
    `the mapping did not converge: no two of ${tries} runs agreed on more than ${Math.round(100 * most)}% of their translations. Give a few translated names of each type as pairs`,
  );
}
