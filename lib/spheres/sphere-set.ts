import { z } from "zod";
import { distance, dot } from "../numeric/arrays.js";
import type { WordVectors } from "../vectors/word-vectors.js";
import type { Sphere } from "./sphere.js";

/** A sphere for each entity type, all in one vector space. */
export interface SphereSet {
  /** How the spheres were made. */
  method: string;
  /** One word of that space, by which it is known again in any file format or at any limit. */
  anchor: { word: string; vector: number[] };
  spheres: Sphere[];
}

/** The first word that has a vector other than zero. */
export function anchorOf(vectors: WordVectors): SphereSet["anchor"] {
  const first = vectors.lengths().findIndex((length) => length > 0);
  const row = Math.max(0, first);
  return { word: vectors.words[row], vector: Array.from(vectors.vector(row)) };
}

/** Whether these are the vectors that the spheres were made for: they have the anchor, unchanged. */
export function sharesSpace({ anchor }: SphereSet, vectors: WordVectors): boolean {
  const row = vectors.find(anchor.word);
  if (row < 0 || anchor.vector.length !== vectors.dimensions) return false;
  const length = Math.sqrt(dot(anchor.vector, anchor.vector));
  return distance(vectors.vector(row), anchor.vector) <= 0.02 * length;
}

const vector = z.array(z.number()).min(1);

/** @internal */
export const sphereSchema = z.object({
  type: z.string(),
  centre: vector,
  radius: z.number().positive(),
  unit: z.boolean(),
  stretch: z.array(vector),
});
