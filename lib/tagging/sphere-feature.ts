import { z } from "zod";
import { sigmoid, type Vector } from "../numeric/arrays.js";
import { mix } from "../numeric/random.js";
import { deviation, mean } from "../numeric/statistics.js";
import { allDistances, type Sphere, sphereDistance } from "../spheres/sphere.js";
import { sphereSchema } from "../spheres/sphere-set.js";
import type { WordVectors } from "../vectors/word-vectors.js";
import { byWord, type FeatureColumns } from "./feature.js";

/**
 * How a word's distance from each centre is given to the tagger: as it is, over the radius, as a
 * z-score, or (ours) as soft answers to whether it is inside each of several nested spheres.
 */
export type SphereForm = "raw" | "radius" | "z" | "shells";

export const sphereSpec = z.object({
  kind: z.literal("spheres"),
  /** Whether each level goes through a sigmoid. */
  soft: z.boolean(),
  /** For a control: whether each word is measured by its stand-in. */
  shuffled: z.boolean(),
  /** Each level gives (distance − from) · scale. */
  spheres: z.array(
    z.object({
      sphere: sphereSchema,
      levels: z.array(z.object({ from: z.number(), scale: z.number() })),
    }),
  ),
});
type SphereSpec = z.infer<typeof sphereSpec>;

/** The nested spheres hold these multiples of the words that the sphere itself holds. */
const SHELLS = [0.25, 0.5, 1, 1.5, 2.5, 4];

export function sphereSpecOf(
  spheres: readonly Sphere[],
  vectors: WordVectors,
  form: SphereForm,
  shuffled: boolean,
): SphereSpec {
  const all = allDistances(spheres, vectors.head(50_000));
  return {
    kind: "spheres",
    soft: form === "shells",
    shuffled,
    spheres: spheres.map((sphere, s) => {
      const distances = Array.from(all[s].sort());
      const spread = deviation(distances) || 1;
      const inside = Math.max(
        distances.length / 100,
        distances.findLastIndex((distance) => distance <= sphere.radius),
      );
      const levels = {
        raw: [{ from: 0, scale: 1 }],
        radius: [{ from: 0, scale: 1 / sphere.radius }],
        z: [{ from: mean(distances), scale: 1 / spread }],
        shells: SHELLS.map((times) => ({
          from: distances[Math.floor(Math.min(times * inside, distances.length - 1))],
          scale: -4 / spread,
        })),
      };
      return { sphere, levels: levels[form] };
    }),
  };
}

/** The word that stands in for another in the shuffled control: any of the frequent ones. */
export function standIn(word: string, { words }: WordVectors): string {
  const hash = Array.from(word.toLowerCase()).reduce(
    (sum, letter) => mix(sum + letter.charCodeAt(0)),
    0,
  );
  return words[(hash >>> 0) % Math.min(50_000, words.length)];
}

export function sphereFeature(
  { spheres, soft }: SphereSpec,
  vectorOf: (token: string) => Vector | undefined,
): FeatureColumns {
  const valuesOf = (vector: Vector): number[] =>
    spheres.flatMap(({ sphere, levels }) => {
      const distance = sphereDistance(sphere, vector);
      return levels.map(({ from, scale }) =>
        soft ? 2 * sigmoid((distance - from) * scale) : (distance - from) * scale,
      );
    });
  // A word without a vector is given that of no place in particular: the origin.
  const origin = soft ? [] : valuesOf(spheres[0].sphere.centre.map(() => 0));
  const size = spheres.reduce((sum, { levels }) => sum + levels.length, 0);
  return byWord(size, (token) => {
    const vector = vectorOf(token);
    return vector ? valuesOf(vector) : origin;
  });
}
