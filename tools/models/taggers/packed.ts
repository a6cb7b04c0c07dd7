// A BiLSTM-CRF and its word vectors, rounded so that they fit in one small file.
import { z } from "zod";
import { InputError } from "../../../lib/errors.js";
import { BiLstmTagger, designSchema } from "../../../lib/tagging/bilstm-tagger.js";
import { plainSpecs } from "../../../lib/tagging/features.js";
import { WordVectors } from "../../../lib/vectors/word-vectors.js";
import { type Format, parseStored } from "../../io/formats/json.js";
import { wholeText } from "../../io/formats/lines.js";
import type { Source } from "../../io/formats/source.js";

/** Word vectors hold small whole numbers. Each is stored as a letter: 0 is "m". */
export const ZERO = "m".charCodeAt(0);

export const plainDesign = designSchema
  .omit({ ties: true, cutting: true })
  .extend({ features: z.array(z.discriminatedUnion("kind", plainSpecs)) });
const packedSchema = z.object({
  design: plainDesign,
  step: z.number().positive(),
  /** Whole multiples of `step`. */
  weights: z.array(z.number()),
  /** The words have spaces between them. */
  vectors: z.object({ dimensions: z.int().positive(), words: z.string(), levels: z.string() }),
});
export const packedFile: Format<z.infer<typeof packedSchema>> = {
  format: "namesphere-packed-tagger",
  version: 1,
  what: "a packed tagger",
  schema: packedSchema,
};

export async function parsePacked(source: Source): Promise<BiLstmTagger> {
  const path = source.name;
  const { design, step, weights, vectors } = parseStored(path, await wholeText(source), packedFile);
  const damaged = new InputError(`${path}: the tagger is damaged: its parts do not fit each other`);
  const words = vectors.words.split(" ");
  if (vectors.levels.length !== words.length * vectors.dimensions) throw damaged;
  const matrix = new Float32Array(vectors.levels.length);
  for (let i = 0; i < matrix.length; i++) matrix[i] = vectors.levels.charCodeAt(i) - ZERO;
  const tagger = new BiLstmTagger(design, new WordVectors(words, vectors.dimensions, matrix));
  const { parameters } = tagger.network;
  if (weights.length !== parameters.weights.length) throw damaged;
  parameters.weights.set(weights.map((weight) => weight * step));
  return tagger;
}
