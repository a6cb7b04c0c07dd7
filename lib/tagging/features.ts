import { z } from "zod";
import { InputError, quote } from "../errors.js";
import { centroid } from "../numeric/arrays.js";
import { mean } from "../numeric/statistics.js";
import { simplified } from "../text/tokenise.js";
import type { WordVectors } from "../vectors/word-vectors.js";
import { byWord, columnsOf, type Feature, type FeatureColumns } from "./feature.js";
import { pretrainedFeature, type PretrainedSpec } from "./pretrained/features.js";
import { noResources, type TaggerResources } from "./resources.js";
import { sphereFeature, sphereSpec, standIn } from "./sphere-feature.js";

export const userSpec = z.object({
  kind: z.literal("user"),
  name: z.string(),
  size: z.int().positive(),
});

export const plainSpecs = [
  z.object({ kind: z.literal("vectors"), scale: z.number() }),
  z.object({ kind: z.literal("shape") }),
  sphereSpec,
] as const;

/** All that is needed, with the word vectors, to make a feature again. It is saved with a tagger. */
export type FeatureSpec = z.infer<(typeof plainSpecs)[number] | typeof userSpec> | PretrainedSpec;

/** What a tagger's features need besides their specs. */
export interface FeatureSources {
  /** Your own features that the tagger learned from. Their code is not saved with it. */
  features?: readonly Feature[];
  /** @internal */
  resources?: TaggerResources;
}

/** A token's vector: its own, that of its simplified form, or the mean of its known parts. */
export function vectorOf(vectors: WordVectors, token: string): Float32Array | undefined {
  let row = vectors.find(token);
  if (row < 0) row = vectors.find(simplified(token));
  if (row >= 0) return vectors.vector(row);
  const parts = token.match(/\p{sc=Han}/u)
    ? Array.from(simplified(token))
    : (token.replaceAll(".", "").match(/\p{L}{2,}/gu) ?? []);
  const rows = parts.map((part) => vectors.find(part)).filter((found) => found >= 0);
  return rows.length > 0 ? centroid(rows.map((found) => vectors.vector(found))) : undefined;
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

export function featureOf(
  spec: FeatureSpec,
  vectors: WordVectors,
  sources: FeatureSources,
): FeatureColumns {
  const { features = [], resources = noResources } = sources;
  switch (spec.kind) {
    case "user": {
      const feature = features.find(({ name, size }) => name === spec.name && size === spec.size);
      if (feature) return columnsOf(feature);
      throw new InputError(
        `this tagger learned from your own feature ${quote(spec.name)}, of size ${spec.size}; open it from code, and give that again under "features"`,
      );
    }
    case "vectors":
      return byWord(
        vectors.dimensions,
        (token) => vectorOf(vectors, token)?.map((value) => value * spec.scale) ?? [],
      );
    case "shape":
      return byWord(SHAPES.length + 1, (token) => [
        ...SHAPES.map((shape) => Number(shape.test(token))),
        Number(vectors.find(token) < 0),
      ]);
    case "spheres":
      return sphereFeature(spec, (token) =>
        vectorOf(vectors, spec.shuffled ? standIn(token, vectors) : token),
      );
    default:
      return pretrainedFeature(spec, resources.bertStates);
  }
}
