import { z } from "zod";
import { centroid, range, type Vector } from "../numeric/arrays.js";
import { mean } from "../numeric/statistics.js";
import { simplified } from "../text/tokenise.js";
import type { WordVectors } from "../vectors/word-vectors.js";
import { sphereFeature, sphereSpec, standIn } from "./sphere-feature.js";

/** Some fixed numbers for each word of a sentence. A tagger stacks any number of features. */
export interface Feature {
  size: number;
  /** Whether a word's numbers depend on its neighbours. If not, each word is computed once. */
  contextual?: boolean;
  /** A row for each token. An empty one is all zeros. */
  of: (tokens: readonly string[]) => Vector[];
}

/** All that is needed, with the word vectors, to make a feature again. It is saved with a tagger. */
export const featureSpec = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("vectors"), scale: z.number() }),
  z.object({ kind: z.literal("shape") }),
  sphereSpec,
]);
export type FeatureSpec = z.infer<typeof featureSpec>;

/** A token's vector: its own, that of its simplified form, or the mean of its known parts. */
export function vectorOf(vectors: WordVectors, token: string): Float32Array | undefined {
  let row = vectors.find(token);
  if (row < 0) row = vectors.find(simplified(token));
  if (row >= 0) return vectors.vector(row);
  const parts = token.match(/\p{sc=Han}/u)
    ? Array.from(simplified(token))
    : (token.replaceAll(".", "").match(/\p{L}{2,}/gu) ?? []);
  const rows = parts.map((part) => vectors.find(part)).filter((own) => own >= 0);
  return rows.length > 0 ? centroid(rows.map((own) => vectors.vector(own))) : undefined;
}

/** Vectors are scaled to GloVe's usual size, so that one rate of learning suits all. */
export function vectorSpec(vectors: WordVectors): FeatureSpec {
  const lengths = vectors.head(10_000).lengths();
  return {
    kind: "vectors",
    scale: (0.55 * Math.sqrt(vectors.dimensions)) / (mean(Array.from(lengths)) || 1),
  };
}

const SHAPES = [
  /^\p{Lu}\P{Lu}*\p{Ll}\P{Lu}*$/u,
  /^\P{Ll}*\p{Lu}\P{Ll}*$/u,
  /\p{Lu}/u,
  /^\p{Ll}+$/u,
  /\p{N}/u,
  /^[^\p{L}\p{N}]+$/u,
  /^\p{Lu}/u,
];

export function featureOf(spec: FeatureSpec, vectors: WordVectors): Feature {
  switch (spec.kind) {
    case "vectors":
      return {
        size: vectors.dimensions,
        of: (tokens) =>
          tokens.map((token) => vectorOf(vectors, token)?.map((value) => value * spec.scale) ?? []),
      };
    case "shape":
      return {
        size: SHAPES.length + 1,
        of: (tokens) =>
          tokens.map((token) =>
            range(SHAPES.length + 1).map((i) =>
              Number(i < SHAPES.length ? SHAPES[i].test(token) : vectors.find(token) < 0),
            ),
          ),
      };
    case "spheres":
      return sphereFeature(spec, (token) =>
        vectorOf(vectors, spec.shuffled ? standIn(token, vectors) : token),
      );
  }
}
