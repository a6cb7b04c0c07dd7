// Our mapping. It does not move a sphere: it gathers the target's likely names, and fits a new
// sphere to them. See docs/methods.md.
import { Matrix } from "ml-matrix";
import { centroid, range } from "../numeric/arrays.js";
import { matrixPower } from "../numeric/pca.js";
import { nearness, type Points } from "../numeric/points.js";
import { Random } from "../numeric/random.js";
import { examplesOfRows } from "../spheres/examples.js";
import { fitSphere } from "../spheres/fit.js";
import { type Sphere, sphereScores } from "../spheres/sphere.js";
import type { WordVectors } from "../vectors/word-vectors.js";
import { FREQUENT, rotationFrom, viewOf } from "./carry.js";
import type { Seed } from "./seeds.js";
import { bestRows, enclosing, shareInside } from "./share.js";
import { spellingOdds } from "./spelling-odds.js";
import { COPY, mutualPairs, translations } from "./translate.js";

// The constants were tuned on Chinese and Indonesian. A weight multiplies a score with deviation 1,
// except that of spelling, which is in log odds.

/** Each round trusts more of the ranking, so that early mistakes teach little. */
const ROUNDS = 4;
/** Both spaces are cut to this many principal axes, which keeps the rotation cheap to fit. */
const MOST_DIMENSIONS = 100;
/** The first scores. The seeds are surely names, so they count for more than the carried names. */
const FIRST = { along: 1, beside: 0.8, carried: 0.7 };
/** With many likely names their neighbourhoods say more than their mean does. */
const LEARNED = { along: 1, beside: 2 };
/** Later scores stay close to the first, or a type would drift towards its own mistakes. */
const LATER = { first: 0.75, learned: 0.25, spelling: 0.8 };
/** A hub is near everything, so half of its nearness to random words is taken off, as in CSLS. */
const CROWDING = -0.5;
/** Nearness is measured to samples of all words and of a type's, which bounds its cost. */
const SAMPLE = { words: 1000, names: 300 };
/** Of the mean variance. Without it, whitening would magnify the noise along the faintest axes. */
const WHITENING_FLOOR = 0.1;
/** A small sphere mostly comes from a thin name list, so it may grow, up to a share of the words. */
const GROWTH = { factor: 3, upTo: 0.018 };
/** A few more words are taken for names than the sphere will hold, so that it can shed outliers. */
const SURPLUS = 1.2;

/** A weighted sum of scores, with mean 0 and deviation 1. */
function blend(...terms: [weight: number, scores: Float32Array][]): Float32Array {
  const sums = terms[0][1].map((_, i) =>
    terms.reduce((sum, [weight, scores]) => sum + weight * scores[i], 0),
  );
  const middle = sums.reduce((sum, value) => sum + value, 0) / sums.length;
  const spread =
    Math.sqrt(sums.reduce((sum, value) => sum + (value - middle) ** 2, 0) / sums.length) || 1;
  return sums.map((value) => (value - middle) / spread);
}

/** Two ways to score all points by their likeness to some: along one direction, and by neighbours. */
function scorers(
  points: Points,
  random: Random,
): Record<"along" | "beside", (some: Points) => Float32Array> {
  const sample = (from: Points, size: number): Points =>
    from.pick(random.sample(range(from.size), size));
  const whiten = matrixPower(points.cross(points), -1, WHITENING_FLOOR);
  const crowding = nearness(points, sample(points, SAMPLE.words), 5);
  return {
    along(some) {
      const direction = whiten.mmul(Matrix.columnVector(Array.from(centroid(some.rows()))));
      return blend([1, points.times(direction).values]);
    },
    beside(some) {
      // Of a few names, only the very nearest are neighbours at all.
      const k = some.size > 100 ? 5 : 3;
      return blend([1, nearness(points, sample(some, SAMPLE.names), k)], [CROWDING, crowding]);
    },
  };
}

/** Lowers a word's score for one type as far as another type comes near it. */
function contested(scores: Float32Array[]): Float32Array[] {
  return scores.map((ofType) => {
    const rivals = scores.filter((other) => other !== ofType);
    return ofType.map(
      (score, row) =>
        score - rivals.reduce((most, other) => Math.max(most, other[row] - score + 1), 0),
    );
  });
}

/** Spheres for the target, grown from the seeds, the source's names, and the target's spelling. */
export function growSpheres(
  spheres: readonly Sphere[],
  source: WordVectors,
  target: WordVectors,
  seeds: readonly Seed[],
  seed: number,
): Sphere[] {
  const dimensions = Math.min(MOST_DIMENSIONS, source.dimensions, target.dimensions);
  const [from, to] = [source, target].map((side) => viewOf(side, dimensions));
  const { points } = to;
  const carried = from.points.times(rotationFrom(from, to, seeds));
  const shares = spheres.map((sphere) => shareInside(sphere, source));
  const inSource = spheres.map((sphere) => sphereScores(sphere, source));
  function fitted(t: number, rows: Iterable<number>, share: number): Sphere {
    const examples = examplesOfRows(spheres[t].type, target, rows);
    return enclosing(fitSphere(examples, { method: "metric", seed }), target, share);
  }

  // In a copy of the source, each word simply has the score of its original. That needs most words
  // to have one.
  const mutual = mutualPairs(carried.head(FREQUENT), points.head(FREQUENT))[0].length;
  if (
    mutual > COPY * Math.min(FREQUENT, carried.size, points.size) &&
    points.size <= 2 * carried.size
  ) {
    const originals = translations(points, carried);
    const copied = inSource.map((scores) => Float32Array.from(originals, (row) => scores[row]));
    return shares.map((share, t) => fitted(t, bestRows(copied[t], share), share));
  }

  const { along, beside } = scorers(points, new Random(seed));
  const seedsByType = spheres.map((sphere) => seeds.filter(({ type }) => type === sphere.type));
  const first = seedsByType.map((given, t) => {
    const mapped = along(carried.pick(bestRows(inSource[t], shares[t])));
    if (given.length === 0) return mapped;
    const placed = to.place(given.map(({ z }) => z));
    return blend(
      [FIRST.along, along(placed)],
      [FIRST.beside, beside(placed)],
      [FIRST.carried, mapped],
    );
  });
  const wanted = shares.map((share) =>
    Math.max(share, Math.min(GROWTH.upTo, GROWTH.factor * share)),
  );
  const likely = (scores: Float32Array[], trusted: number): Set<number>[] =>
    contested(scores).map((ranked, t) => {
      const seedRows = seedsByType[t].map(({ row }) => row).filter((row) => row >= 0);
      return new Set([...bestRows(ranked, SURPLUS * trusted * wanted[t]), ...seedRows]);
    });
  const spelledLike = spellingOdds(target.words);
  let scores = first;
  for (let round = 1; round <= ROUNDS; round++) {
    scores = likely(scores, round / ROUNDS).map((rows, t) => {
      const chosen = points.pick([...rows]);
      const learned = blend([LEARNED.along, along(chosen)], [LEARNED.beside, beside(chosen)]);
      const spelling = spelledLike(rows);
      return first[t].map(
        (score, row) =>
          LATER.first * score + LATER.learned * learned[row] + LATER.spelling * spelling[row],
      );
    });
  }
  return likely(scores, 1).map((rows, t) => fitted(t, rows, wanted[t]));
}
