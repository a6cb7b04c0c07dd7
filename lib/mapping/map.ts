import { Matrix } from "ml-matrix";
import { InputError, quote } from "../errors.js";
import { requireSeed } from "../limits.js";
import { centroid, distance, toUnit } from "../numeric/arrays.js";
import { mean } from "../numeric/statistics.js";
import { examplesOfRows } from "../spheres/examples.js";
import { fitSphere } from "../spheres/fit.js";
import { type Sphere, sphereScores } from "../spheres/sphere.js";
import { anchorOf, sharesSpace, type SphereSet } from "../spheres/sphere-set.js";
import type { WordVectors } from "../vectors/word-vectors.js";
import { byRatios, mappedCentre } from "./affine.js";
import { agreedAlignment, ALIGNED_WORDS, type Alignment } from "./align.js";
import { growSpheres } from "./grow.js";
import { type Pair, type Seed, seededSpheres, seedsFrom, seedsOf } from "./seeds.js";
import { bestRows, enclosing, shareInside } from "./share.js";
import { unitPoints } from "./translate.js";

/**
 * Ours, and the paper's. The rest take a radius that encloses the source's share of the words,
 * around the paper's centre, its first step alone, that step with a ridge, or (the control that
 * maps nothing) the mean of the target names.
 */
export type MapMethod = "grow" | "paper" | "ratios" | "least-squares" | "ridge" | "none";

export interface MapOptions {
  /** Without pairs, or an alignment, one is looked for. Only `"grow"` and `"paper"` can do that. */
  pairs?: readonly Pair[];
  /** From `alignSpaces`, in place of pairs. */
  alignment?: Alignment;
  /** Default: `"grow"`. */
  method?: MapMethod;
  seed?: number;
  onProgress?: (text: string) => void;
}

/** Shares of a vocabulary are measured on this many of its words: rarer ones are mostly noise. */
const WORDS = 50_000;
const RIDGE = 0.3;

/** A sphere as the paper has it, on raw or on unit vectors, around the same words. */
function plain(sphere: Sphere, source: WordVectors, unit: boolean): Sphere {
  if (sphere.unit === unit && sphere.stretch.length === 0) return sphere;
  const inside = bestRows(sphereScores(sphere, source), shareInside(sphere, source));
  const method = unit ? "unit" : "paper";
  return fitSphere(examplesOfRows(sphere.type, source, inside), { method });
}

function byPairs(
  method: MapMethod,
  sphere: Sphere,
  source: WordVectors,
  target: WordVectors,
  seeds: readonly Seed[],
): Sphere {
  // Ordinary words say something of a mapping, but nothing of where a type's names lie.
  const used = seeds.filter(({ type }) => (type ? type === sphere.type : method !== "none"));
  if (used.length === 0) throw new InputError(`no pair has the type ${quote(sphere.type)}`);
  const xs = used.map(({ x }) => x);
  const zs = used.map(({ z }) => z);
  const share = shareInside(sphere, source);
  if (method === "none") {
    const centre = Array.from(centroid(zs.map(toUnit)));
    return enclosing({ ...sphere, centre, unit: true, stretch: [] }, target, share);
  }
  const rawSphere = plain(sphere, source, false);
  const centre = mappedCentre(xs, zs, rawSphere.centre, method === "ridge" ? RIDGE : 0);
  if (method !== "paper" && method !== "ratios")
    return enclosing({ ...rawSphere, centre }, target, share);
  const corrected = byRatios(xs, zs, rawSphere.centre, centre, RIDGE);
  const radius = corrected.ratio * rawSphere.radius || Number.EPSILON;
  const mapped = { ...rawSphere, centre: corrected.centre, radius };
  return method === "paper" ? mapped : enclosing(mapped, target, share);
}

/** The mean of the unit vectors that an alignment sees, and their mean distance from it. */
function middleOf(vectors: WordVectors): { middle: Float32Array; spread: number } {
  const rows = unitPoints(vectors, ALIGNED_WORDS, false).rows();
  const middle = centroid(rows);
  return { middle, spread: mean(rows.map((row) => distance(row, middle))) };
}

/**
 * The paper's mapping without seeds: the centre is turned, and the radius stays. A rotation between
 * centred spaces turns about their means, and says nothing of lengths, so there the share stays.
 */
function turned(
  sphere: Sphere,
  source: WordVectors,
  target: WordVectors,
  { matrix, centred }: Alignment,
): Sphere {
  const unitSphere = plain(sphere, source, true);
  const turn = (vector: number[]): number[] =>
    Matrix.rowVector(vector).mmul(new Matrix(matrix)).getRow(0);
  if (!centred) return { ...unitSphere, centre: turn(unitSphere.centre) };
  const from = middleOf(source);
  const to = middleOf(target);
  const offset = turn(unitSphere.centre.map((value, i) => value - from.middle[i]));
  const scale = to.spread / (from.spread || 1);
  const centre = offset.map((value, i) => to.middle[i] + scale * value);
  return enclosing({ ...unitSphere, centre }, target, shareInside(unitSphere, source));
}

/** Makes spheres for the target's vectors from those of the source's. */
export async function mapSpheres(
  set: SphereSet,
  sourceVectors: WordVectors,
  targetVectors: WordVectors,
  options: MapOptions = {},
): Promise<SphereSet> {
  const { pairs, method = "grow", seed = 1, onProgress } = options;
  requireSeed(seed);
  const known = pairs
    ? ["grow", "paper", "ratios", "least-squares", "ridge", "none"]
    : ["grow", "paper"];
  if (!known.includes(method))
    throw new InputError(
      `there is no method ${quote(method)}${pairs ? "" : " without pairs"}; choose from ${known.join(", ")}`,
    );
  if (!sharesSpace(set, sourceVectors))
    throw new InputError(
      `the spheres were fitted on other vectors (of ${set.anchor.vector.length} dimensions) than the source's (of ${sourceVectors.dimensions}); give those as the source`,
    );
  const source = sourceVectors.head(WORDS);
  const target = targetVectors.head(WORDS);
  if (Math.min(source.words.length, target.words.length) < 20)
    throw new InputError("mapping needs at least 20 words on each side");
  let spheres: Sphere[];
  if (pairs) {
    const seeds = seedsOf(pairs, set.spheres, sourceVectors, targetVectors);
    const seeded = seededSpheres(seeds, set.spheres);
    const near = seeds.map((given) => (given.row < WORDS ? given : { ...given, row: -1 }));
    spheres =
      method === "grow"
        ? growSpheres(seeded, source, target, near, seed)
        : seeded.map((sphere) => byPairs(method, sphere, source, target, near));
  } else {
    const search = { method: method === "paper" ? "steady-wgan" : "self-learning", seed } as const;
    const alignment =
      options.alignment ?? (await agreedAlignment(source, target, search, onProgress));
    const seeds = seedsFrom(alignment.translations, set.spheres, source, target);
    spheres =
      method === "paper"
        ? set.spheres.map((sphere) => turned(sphere, source, target, alignment))
        : growSpheres(set.spheres, source, target, seeds, seed);
  }
  return { method: `mapped: ${method}`, anchor: anchorOf(target), spheres };
}
