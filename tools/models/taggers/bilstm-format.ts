// The fields of `tagger.json` for a BiLSTM.
import { z } from "zod";
import { BiLstmTagger } from "../../../lib/tagging/bilstm-tagger.js";
import {
  type FeatureSources,
  type FeatureSpec,
  plainSpecs,
  userSpec,
} from "../../../lib/tagging/features.js";
import { pretrainedSpecs } from "../../../lib/tagging/pretrained/features.js";
import { cuttingSchema } from "../../../lib/text/prose/cutting.js";
import { WordVectors } from "../../../lib/vectors/word-vectors.js";
import { check } from "../../io/formats/json.js";
import { floatsFile, type FloatsReader, type FloatsWriter } from "./floats-files.js";

/** The design of a tagger that has no pretrained feature. */
export const plainDesign = z.object({
  types: z.array(z.string()).min(1),
  alphabet: z.array(z.string()).nullable(),
  features: z.array(z.discriminatedUnion("kind", plainSpecs)),
  units: z.int().positive().max(4096).multipleOf(4),
  byCharacter: z.boolean(),
});

const schema = z.object({
  design: plainDesign.extend({
    features: z.array(
      z.discriminatedUnion("kind", [
        ...plainSpecs,
        userSpec,
        ...pretrainedSpecs(z.object({ file: floatsFile, size: z.int() })),
      ]),
    ),
    ties: z.boolean().optional(),
    cutting: cuttingSchema.optional(),
  }),
  weights: floatsFile,
  vectors: z.object({
    dimensions: z.int().positive(),
    matrix: floatsFile,
    words: z.array(z.string()),
  }),
});

export async function biLstmFields(
  { design, network, vectors }: BiLstmTagger,
  folder: FloatsWriter,
): Promise<z.infer<typeof schema>> {
  const weights = await folder.addFloats(network.parameters.weights.slice());
  const matrix = await folder.addFloats(vectors.matrix);
  const features = await Promise.all(
    design.features.map(async (spec) =>
      "weights" in spec
        ? {
            ...spec,
            weights: { file: await folder.addFloats(spec.weights), size: spec.weights.length },
          }
        : spec,
    ),
  );
  return {
    design: { ...design, features },
    weights,
    vectors: { dimensions: vectors.dimensions, matrix, words: [...vectors.words] },
  };
}

export async function readBiLstm(
  fields: unknown,
  folder: FloatsReader,
  sources: FeatureSources,
): Promise<BiLstmTagger> {
  const { design, weights, vectors } = check(folder.jsonPath, "a tagger", schema, fields);
  const { words, dimensions } = vectors;
  const features: FeatureSpec[] = [];
  for (const spec of design.features) {
    if (!("weights" in spec)) features.push(spec);
    else
      features.push({
        ...spec,
        weights: await folder.readFloats(spec.weights.file, spec.weights.size),
      });
  }
  const matrix = await folder.readFloats(vectors.matrix, words.length * dimensions);
  const tagger = new BiLstmTagger(
    { ...design, features },
    new WordVectors(words, dimensions, matrix),
    sources,
  );
  const networkWeights = tagger.network.parameters.weights;
  networkWeights.set(await folder.readFloats(weights, networkWeights.length));
  return tagger;
}
