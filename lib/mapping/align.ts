import type { Matrix } from "ml-matrix";
import { InputError, requireChoice, requireWhole } from "../errors.js";
import { optionLimits } from "../limits.js";
import { range } from "../numeric/arrays.js";
import { type Points, randomRotation } from "../numeric/points.js";
import { Random } from "../numeric/random.js";
import { mean } from "../numeric/statistics.js";
import type { WordVectors } from "../vectors/word-vectors.js";
import { trainAdversarially } from "./adversarial.js";
import { selfLearning } from "./self-learning.js";
import { matchedAxes, sinkhornProcrustes } from "./sinkhorn.js";
import { closeness, COPY, mutualPairs, refined, translations, unitPoints } from "./translate.js";
import { briefGan } from "./wasserstein-gan.js";

/**
 * VecMap's self-learning; the paper's Wasserstein GAN, followed by transport; transport alone;
 * or MUSE's adversarial training, followed by refinement.
 */
export type AlignMethod = "self-learning" | "wgan" | "sinkhorn" | "adversarial";

export const ALIGN_METHODS = ["self-learning", "wgan", "sinkhorn", "adversarial"];

export interface AlignOptions {
  /** Default: `"self-learning"`. */
  method?: AlignMethod;
  /** How long to train. Default: 120 steps, or 30 for `"sinkhorn"`. */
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
  const { steps = method === "sinkhorn" ? 30 : 120 } = options;
  requireChoice("method", method, ALIGN_METHODS);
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
  const tries = options.method === "wgan" ? 4 : 12;
  const runs: Alignment[] = [];
  let most = 0;
  while (runs.length < tries) {
    onProgress?.(`aligning: run ${runs.length + 1} of at most ${tries}`);
    const run = await alignSpaces(source, target, { ...options, seed: random.below(2 ** 31) });
    for (const { translations: other } of runs)
      most = Math.max(most, mean(other.map((row, i) => Number(row === run.translations[i]))));
    if (run.mutual > COPY || most > AGREED) return run;
    runs.push(run);
  }
  throw new InputError(
    `the mapping did not converge: no two of ${tries} runs agreed on more than ${Math.round(100 * most)}% of their translations. Give a few translated names of each type as pairs`,
  );
}
