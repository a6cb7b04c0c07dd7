// The fields of `tagger.json` for a linear CRF.
import { z } from "zod";
import { hashed } from "../../../lib/tagging/corrections/apply.js";
import { type Correction, faultOf } from "../../../lib/tagging/corrections/format.js";
import { encoderSchema } from "../../../lib/tagging/linear/encoder.js";
import { LinearTagger } from "../../../lib/tagging/linear/linear-tagger.js";
import { LinearCrf } from "../../../lib/tagging/linear/model.js";
import { FeatureIndex } from "../../../lib/tagging/linear/templates.js";
import type { TaggerResources } from "../../../lib/tagging/resources.js";
import { check } from "../../io/formats/json.js";
import { floatsFile, type FloatsReader, type FloatsWriter } from "./floats-files.js";

const span = z.object({ start: z.int(), end: z.int(), type: z.string() });
const schema = z.object({
  kind: z.literal("linear"),
  types: z.array(z.string()).min(1),
  threshold: z.number(),
  encoder: encoderSchema.optional(),
  /** The transitions, then a row for each column of the states, then one for each feature. */
  weights: floatsFile,
  features: z.array(z.string()),
  usage: z.array(z.tuple([z.string(), z.tuple([z.string()], z.string())]).readonly()),
  names: z.array(z.object({ words: z.array(z.string()).min(1), type: z.string() })).default([]),
  corrections: z.array(
    z.union([
      z.object({ hash: z.int(), length: z.int(), spans: z.array(span), from: z.int().optional() }),
      // Version 2 holds their text.
      z.custom<Correction>((value) => faultOf(value) === undefined).transform(hashed),
    ]),
  ),
});

export async function linearFields({ parts }: LinearTagger, folder: FloatsWriter): Promise<object> {
  const { types, threshold, encoder, model, index, names, corrections } = parts;
  return {
    kind: "linear",
    types,
    threshold,
    encoder: encoder?.spec,
    weights: await folder.addFloats(model.weights.slice()),
    features: index.names,
    // In the order in which they were met, the words would spell out the text.
    usage: [...index.usage].sort(([a], [b]) => (a < b ? -1 : 1)),
    names,
    corrections,
  };
}

export async function readLinear(
  fields: unknown,
  folder: FloatsReader,
  { openEncoder }: TaggerResources,
): Promise<LinearTagger> {
  const stored = check(folder.jsonPath, "a tagger", schema, fields);
  const { types, threshold, features, names, corrections } = stored;
  const encoder = stored.encoder && (await openEncoder(stored.encoder));
  const stateSize = stored.encoder?.means.length ?? 0;
  const model = new LinearCrf({ types: types.length, features: features.length, stateSize });
  model.weights.set(await folder.readFloats(stored.weights, model.weights.length));
  model.updateMoves();
  const index = new FeatureIndex(new Map(stored.usage), features);
  return new LinearTagger({ types, index, model, encoder, threshold, names, corrections });
}
