// Encoders of two small layers with seeded weights, in the hub's layout.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Random, range } from "../../../tools/index.js";
import { folder, normals } from "../../support.js";

export const FAMILIES = ["bert", "distilbert", "roberta", "xlm-roberta"] as const;
export type Family = (typeof FAMILIES)[number];
type Shapes = [name: string, shape: number[]][];

const WIDTH = 16;
const INNER = 100;
const POSITIONS = 24;
const LETTERS = Array.from("abcdefghijklmnopqrstuvwxyz0123456789");
const WORDS = ["person", "place", "word"];
const WORD_PIECES = [
  "[UNK]",
  "[CLS]",
  "[SEP]",
  ...WORDS,
  ...LETTERS,
  ...LETTERS.map((letter) => `##${letter}`),
];
const SPECIAL = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"];
export const LABELS = ["O", "B-PER", "I-PER", "B-LOC", "I-LOC"];

const affine = (part: string, ...shape: number[]): Shapes => [
  [`${part}.weight`, shape],
  [`${part}.bias`, [shape[0]]],
];
const idsOf = (pieces: string[]) => Object.fromEntries(pieces.map((piece, id) => [piece, id]));

function shapesOf(family: Family, pieces: number): Shapes {
  const distilled = family === "distilbert";
  const [query, key, value, merge, firstNorm, widen, narrow, secondNorm] = (
    distilled
      ? "attention.q_lin attention.k_lin attention.v_lin attention.out_lin sa_layer_norm ffn.lin1 ffn.lin2 output_layer_norm"
      : "attention.self.query attention.self.key attention.self.value attention.output.dense attention.output.LayerNorm intermediate.dense output.dense output.LayerNorm"
  ).split(" ");
  const segments: Shapes = [["embeddings.token_type_embeddings.weight", [2, WIDTH]]];
  return [
    ["embeddings.word_embeddings.weight", [pieces, WIDTH]],
    ["embeddings.position_embeddings.weight", [POSITIONS, WIDTH]],
    ...(distilled ? [] : segments),
    ...affine("embeddings.LayerNorm", WIDTH),
    ...range(2).flatMap((i) => {
      const layer = `${distilled ? "transformer" : "encoder"}.layer.${i}`;
      return [
        ...[query, key, value, merge].flatMap((part) => affine(`${layer}.${part}`, WIDTH, WIDTH)),
        ...affine(`${layer}.${firstNorm}`, WIDTH),
        ...affine(`${layer}.${widen}`, INNER, WIDTH),
        ...affine(`${layer}.${narrow}`, WIDTH, INNER),
        ...affine(`${layer}.${secondNorm}`, WIDTH),
      ];
    }),
  ];
}

export function safetensors(header: object, data: ArrayBufferView): Buffer {
  const text = Buffer.from(JSON.stringify(header));
  const size = new Uint8Array(BigUint64Array.of(BigInt(text.length)).buffer);
  return Buffer.concat([size, text, new Uint8Array(data.buffer)]);
}

function weightsOf(shapes: Shapes, seed: number): Buffer {
  let end = 0;
  const entries = shapes.map(([name, shape]) => {
    const offsets = [end, (end += 4 * shape.reduce((a, b) => a * b))];
    return [name, { dtype: "F32", shape, data_offsets: offsets }] as const;
  });
  const values = normals(new Random(seed), end / 4).map((value) => 0.4 * value);
  return safetensors(Object.fromEntries(entries), values);
}

function configOf(family: Family, pieces: number): object {
  const shape =
    family === "distilbert"
      ? { activation: "gelu", dim: WIDTH, hidden_dim: INNER, n_heads: 2, n_layers: 2 }
      : {
          hidden_act: "gelu",
          hidden_size: WIDTH,
          intermediate_size: INNER,
          num_attention_heads: 2,
          num_hidden_layers: 2,
        };
  return { model_type: family, ...shape, max_position_embeddings: POSITIONS, vocab_size: pieces };
}

const tokenizerJson = (preTokenizer: object, model: object) => ({
  version: "1.0",
  added_tokens: [],
  normalizer: null,
  pre_tokenizer: preTokenizer,
  post_processor: null,
  decoder: null,
  model,
});

/** A tokenizer's files, and its number of sub-tokens. */
function tokenizerOf(family: Family): { pieces: number; files: Record<string, string | object> } {
  if (family === "roberta") {
    const merges = ["w o", "r d", "wo rd", "Ġ word", "Ġ p", "l a", "c e", "Ġp la"];
    const bytes = range(0x144 - 33).map((i) => String.fromCharCode(33 + i));
    const pieces = [...SPECIAL, ...bytes, ...merges.map((merge) => merge.replace(" ", ""))];
    const json = tokenizerJson(
      { type: "ByteLevel", add_prefix_space: false, trim_offsets: true },
      { type: "BPE", vocab: idsOf(pieces), merges },
    );
    return { pieces: pieces.length, files: { "tokenizer.json": json } };
  }
  if (family === "xlm-roberta") {
    const pieces = [...SPECIAL, "▁", ...WORDS.map((word) => `▁${word}`), "▁p", "la", ...LETTERS];
    const json = tokenizerJson(
      { type: "Metaspace", replacement: "▁", prepend_scheme: "always" },
      { type: "Unigram", unk_id: 3, vocab: pieces.map((piece, id) => [piece, -1 - id / 100]) },
    );
    return { pieces: pieces.length, files: { "tokenizer.json": json } };
  }
  const pieces = [...WORD_PIECES, "[PAD]", "[MASK]", "P", "é", "##é", "."];
  const files = {
    "vocab.txt": pieces.map((piece) => `${piece}\n`).join(""),
    "tokenizer_config.json": { do_lower_case: family === "distilbert" },
  };
  return { pieces: pieces.length, files };
}

function written(name: string, files: Record<string, string | object>): string {
  mkdirSync(join(folder, name), { recursive: true });
  for (const [file, content] of Object.entries(files)) {
    const isRaw = typeof content === "string" || content instanceof Buffer;
    writeFileSync(join(folder, name, file), isRaw ? content : JSON.stringify(content));
  }
  return join(folder, name);
}

/** A BERT without a head. */
export function tinyBert(name: string, seed = 1): string {
  return written(name, {
    "model.safetensors": weightsOf(shapesOf("bert", WORD_PIECES.length), seed),
    "config.json": configOf("bert", WORD_PIECES.length),
    "tokenizer.json": tokenizerJson(
      { type: "BertPreTokenizer" },
      {
        type: "WordPiece",
        unk_token: "[UNK]",
        continuing_subword_prefix: "##",
        max_input_chars_per_word: 100,
        vocab: idsOf(WORD_PIECES),
      },
    ),
  });
}

/** A token classifier. BERT's and DistilBERT's have only a vocab.txt, and DistilBERT's is uncased. */
export function tinyClassifier(family: Family, name = `tiny-${family}`): string {
  const { pieces, files } = tokenizerOf(family);
  const prefix = family.replace("xlm-", "");
  const encoder = shapesOf(family, pieces).map(([part, shape]): Shapes[0] => [
    `${prefix}.${part}`,
    shape,
  ]);
  return written(name, {
    ...files,
    "model.safetensors": weightsOf([...encoder, ...affine("classifier", LABELS.length, WIDTH)], 1),
    "config.json": { ...configOf(family, pieces), id2label: Object.fromEntries(LABELS.entries()) },
  });
}

export function changeJson(path: string, changes: object): void {
  writeFileSync(
    path,
    JSON.stringify({ ...(JSON.parse(readFileSync(path, "utf8")) as object), ...changes }),
  );
}
