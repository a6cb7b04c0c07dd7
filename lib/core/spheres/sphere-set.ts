import { z } from "zod";
import { check, type Format, storedText } from "../io/json.js";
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

/** @internal */
export const sphereFile: Format<SphereSet> = {
  format: "namesphere-spheres",
  version: 1,
  what: "a file of spheres",
  schema: z
    .object({
      method: z.string(),
      anchor: z.object({ word: z.string(), vector }),
      spheres: z.array(sphereSchema).min(1),
    })
    .refine(
      ({ anchor, spheres }) =>
        spheres.every(({ centre, stretch }) =>
          [centre, ...stretch].every(({ length }) => length === anchor.vector.length),
        ),
      "its vectors differ in length",
    ),
};

/** Spheres as JSON. `name` is what a message calls them, if they are not sound. */
export function formatSpheres(set: SphereSet, options: { name?: string } = {}): string {
  const { name = "the spheres" } = options;
  return storedText(sphereFile, check(name, "a set of spheres", sphereFile.schema, set));
}
