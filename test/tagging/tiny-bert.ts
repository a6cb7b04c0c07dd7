import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { Random, range } from "../../lib/index.js";
import { file, folder, normals } from "../support.js";

/** Writes a BERT of two small layers with seeded weights, in the hub's layout. */
export function tinyBert(name: string, seed = 1): string {
  const [width, inner, random] = [16, 100, new Random(seed)];
  const letters = Array.from("abcdefghijklmnopqrstuvwxyz0123456789");
  const pieces = ["[UNK]", "[CLS]", "[SEP]", "person", "place", "word", ...letters];
  const vocab = [...pieces, ...letters.map((letter) => `##${letter}`)];
  const affine = (part: string, ...shape: number[]): [string, number[]][] => [
    [`${part}.weight`, shape],
    [`${part}.bias`, [shape[0]]],
  ];
  const shapes: [string, number[]][] = [
    ["embeddings.word_embeddings.weight", [vocab.length, width]],
    ["embeddings.position_embeddings.weight", [24, width]],
    ["embeddings.token_type_embeddings.weight", [2, width]],
    ...affine("embeddings.LayerNorm", width),
    ...["encoder.layer.0", "encoder.layer.1"].flatMap((layer) => [
      ...["self.query", "self.key", "self.value", "output.dense"].flatMap((part) =>
        affine(`${layer}.attention.${part}`, width, width),
      ),
      ...affine(`${layer}.attention.output.LayerNorm`, width),
      ...affine(`${layer}.intermediate.dense`, inner, width),
      ...affine(`${layer}.output.dense`, width, inner),
      ...affine(`${layer}.output.LayerNorm`, width),
    ]),
  ];
  let end = 0;
  const entries = shapes.map(([key, shape]) => {
    const offsets = [end, (end += 4 * shape.reduce((a, b) => a * b))];
    return [key, { dtype: "F32", shape, data_offsets: offsets }] as const;
  });
  const header = Buffer.from(JSON.stringify(Object.fromEntries(entries)));
  const size = new Uint8Array(BigUint64Array.of(BigInt(header.length)).buffer);
  const values = normals(random, end / 4).map((value) => 0.4 * value);
  mkdirSync(join(folder, name), { recursive: true });
  file(`${name}/model.safetensors`, Buffer.concat([size, header, new Uint8Array(values.buffer)]));
  file(
    `${name}/config.json`,
    JSON.stringify({
      ...{ model_type: "bert", hidden_act: "gelu", hidden_size: width, intermediate_size: inner },
      ...{ num_attention_heads: 2, num_hidden_layers: 2, max_position_embeddings: 24 },
      vocab_size: vocab.length,
    }),
  );
  const model = {
    ...{ type: "WordPiece", unk_token: "[UNK]", continuing_subword_prefix: "##" },
    max_input_chars_per_word: 100,
    vocab: Object.fromEntries(range(vocab.length).map((i) => [vocab[i], i])),
  };
  const parts = { normalizer: null, pre_tokenizer: { type: "BertPreTokenizer" }, decoder: null };
  file(
    `${name}/tokenizer.json`,
    JSON.stringify({ version: "1.0", added_tokens: [], post_processor: null, ...parts, model }),
  );
  return join(folder, name);
}
