// Radii by the share of a vocabulary that they enclose, which carries over better than a length.
import { range } from "../numeric/arrays.js";
import { allDistances, type Sphere, sphereScores } from "../spheres/sphere.js";
import type { WordVectors } from "../vectors/word-vectors.js";

/** The share of the words inside a sphere, taken to be at least three words and at most half. */
export function shareInside(sphere: Sphere, vectors: WordVectors): number {
  const inside = sphereScores(sphere, vectors).filter((score) => score >= 0).length;
  return Math.min(0.5, Math.max(3, inside) / vectors.words.length);
}

/** The sphere with the radius that encloses this share of the words. */
export function enclosing(sphere: Sphere, vectors: WordVectors, share: number): Sphere {
  const distances = allDistances([sphere], vectors)[0].sort();
  const size = Math.min(distances.length - 1, Math.ceil(share * distances.length - 1e-6));
  return { ...sphere, radius: (distances[size - 1] + distances[size]) / 2 || Number.EPSILON };
}

/** The rows with the best scores, as this share of all. */
export function bestRows(scores: Float32Array, share: number): number[] {
  const size = Math.ceil(share * scores.length - 1e-6);
  const least = scores.slice().sort()[Math.max(0, scores.length - size)];
  return range(scores.length)
    .filter((row) => scores[row] >= least)
    .slice(0, size);
}
