import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { fileError, InputError } from "../../io/errors.js";
import { check, readJson } from "../../io/json.js";

const size = z.int().positive();
const configSchema = z.object({
  model_type: z.literal("bert"),
  hidden_act: z.literal("gelu"),
  hidden_size: size.multipleOf(4),
  intermediate_size: size.multipleOf(4),
  num_attention_heads: size,
  num_hidden_layers: size,
  max_position_embeddings: size.min(8),
  layer_norm_eps: z.number().default(1e-12),
});
const entrySchema = z.object({
  dtype: z.literal("F32"),
  data_offsets: z.tuple([z.int(), z.int()]),
});

/** A dense layer, with a row of `weight` for each output; or a layer norm's scale and shift. */
export interface Affine {
  weight: Float32Array;
  bias: Float32Array;
}

const PARTS = {
  query: "attention.self.query",
  key: "attention.self.key",
  value: "attention.self.value",
  merge: "attention.output.dense",
  firstNorm: "attention.output.LayerNorm",
  widen: "intermediate.dense",
  narrow: "output.dense",
  secondNorm: "output.LayerNorm",
};

/** What a runtime needs: the encoder, from the sum of the embeddings on. */
export interface Encoder {
  width: number;
  heads: number;
  epsilon: number;
  norm: Affine;
  layers: Record<keyof typeof PARTS, Affine>[];
}

/** Takes summed embeddings of sequences of one length, and gives the mean of the layers' states. */
export type Runtime = (x: Float32Array, length: number) => Promise<Float32Array>;

export interface BertWeights {
  encoder: Encoder;
  /** A row for each sub-token, and one for each position, with the first segment's row added. */
  pieces: Float32Array;
  positions: Float32Array;
  sha256: string;
}

/** Reads `config.json` and `model.safetensors`. */
export async function readWeights(folder: string): Promise<BertWeights> {
  const config = await readJson(join(folder, "config.json"), "a BERT's settings", configSchema);
  const path = join(folder, "model.safetensors");
  const bytes = await readFile(path).catch((error: unknown) => {
    throw fileError(path, error);
  });
  const damaged = new InputError(`${path}: this is not a whole safetensors file; delete it`);
  const start = bytes.length < 8 ? Infinity : 8 + Number(bytes.readBigUInt64LE());
  if (start > bytes.length || bytes[8] !== "{".charCodeAt(0)) throw damaged;
  const entries = new Map(
    Object.entries(JSON.parse(bytes.toString("utf8", 8, start)) as object).map(([name, entry]) => [
      name.replace(/^bert\.|(?<=\.)(gamma|beta)$/g, (old) => RENAMED[old]),
      entry as unknown,
    ]),
  );
  function tensor(name: string): Float32Array {
    const entry = check(path, `a BERT with ${name} in float32`, entrySchema, entries.get(name));
    const [from, to] = entry.data_offsets.map((at) => bytes.byteOffset + start + at);
    if (to > bytes.byteOffset + bytes.length) throw damaged;
    return new Float32Array(bytes.buffer.slice(from, to));
  }
  const affine = (name: string): Affine => ({
    weight: tensor(`${name}.weight`),
    bias: tensor(`${name}.bias`),
  });
  const [width, segments] = [config.hidden_size, tensor("embeddings.token_type_embeddings.weight")];
  return {
    encoder: {
      width,
      heads: config.num_attention_heads,
      epsilon: config.layer_norm_eps,
      norm: affine("embeddings.LayerNorm"),
      layers: Array.from(
        { length: config.num_hidden_layers },
        (_, i) =>
          Object.fromEntries(
            Object.entries(PARTS).map(([part, name]) => [
              part,
              affine(`encoder.layer.${i}.${name}`),
            ]),
          ) as Encoder["layers"][number],
      ),
    },
    pieces: tensor("embeddings.word_embeddings.weight"),
    positions: tensor("embeddings.position_embeddings.weight").map(
      (value, i) => value + segments[i % width],
    ),
    sha256: createHash("sha256").update(bytes).digest("hex"),
  };
}

/** Older files, and those with a head on top, name their tensors otherwise. */
const RENAMED: Record<string, string> = { "bert.": "", gamma: "weight", beta: "bias" };
