// After Devlin et al., BERT: the frozen state of each word's first sub-token.
import { join } from "node:path";
import { z } from "zod";
import { type HubOptions, modelFolder } from "../../datasets/hub.js";
import { warn } from "../../io/errors.js";
import { readJson } from "../../io/json.js";
import { range } from "../../numeric/arrays.js";
import type { Tokens } from "../../text/corpus.js";
import { onnxRuntime } from "./onnx.js";
import { simdRuntime } from "./simd.js";
import { readWeights, type Runtime } from "./weights.js";

export interface Bert {
  size: number;
  sha256: string;
  /** For each sentence, a row for each token: the mean of the layers' states. */
  states: (sentences: readonly Tokens[]) => Promise<Float32Array[]>;
}

export interface BertOptions extends HubOptions {
  /** Default: ONNX Runtime if it is installed, else our kernels. */
  runtime?: "simd";
}

/** What we use of the package, whose own declarations do not resolve under Node's rules. */
interface Tokenizers {
  Tokenizer: new (
    file: object,
    config: object,
  ) => {
    token_to_id: (token: string) => number | undefined;
    encode: (text: string, options: { add_special_tokens: boolean }) => { ids: number[] };
  };
}

/** A stretch of a sentence's sub-tokens, and the words that take their state from it. */
interface Window {
  pieces: number[];
  words: { word: number; at: number }[];
}

const SLOW =
  'BERT is slow without ONNX Runtime; "npm install --no-save --ignore-scripts onnxruntime-node" makes it several times as fast';

/** Sub-tokens in one call of the runtime, and in one word. */
const [BATCH, LONGEST] = [768, 20];

/** Windows overlap by half, and each word goes to the one whose middle it is nearest. */
export function windowsOf(words: readonly number[][], room: number): Window[] {
  const [all, step] = [words.flat(), Math.floor(room / 2)];
  const starts = range(1 + Math.ceil(Math.max(0, all.length - room) / step)).map((i) =>
    Math.min(i * step, Math.max(0, all.length - room)),
  );
  const windows = starts.map((at): Window => ({ pieces: all.slice(at, at + room), words: [] }));
  let [at, w] = [0, 0];
  words.forEach(({ length }, word) => {
    while (w + 1 < starts.length && 2 * at >= starts[w] + starts[w + 1] + room) w++;
    windows[w].words.push({ word, at: at - starts[w] });
    at += length;
  });
  return windows;
}

/** Opens a folder, or a model of Hugging Face by its name. */
export async function openBert(source: string, options: BertOptions = {}): Promise<Bert> {
  const folder = await modelFolder(
    source,
    ["config.json", "tokenizer.json", "model.safetensors"],
    options,
  );
  const { Tokenizer } = (await import("@huggingface/tokenizers")) as unknown as Tokenizers;
  const tokenizer = new Tokenizer(
    await readJson(
      join(folder, "tokenizer.json"),
      "a tokenizer",
      z.looseObject({ model: z.any() }),
    ),
    {},
  );
  const { encoder, pieces, positions, sha256 } = await readWeights(folder);
  const size = encoder.width;
  const [first, last, unknown] = ["[CLS]", "[SEP]", "[UNK]"].map(
    (mark) => tokenizer.token_to_id(mark) ?? 0,
  );
  const cut = (word: string): number[] =>
    tokenizer.encode(word.normalize().slice(0, 200), { add_special_tokens: false }).ids;
  function piecesOf(word: string): number[] {
    const own = cut(word);
    // A cased model has seen few headlines: it cuts "LONDON" into shreds, and knows "London".
    const titled = /^\p{Lu}{3,}$/u.test(word) ? cut(word[0] + word.slice(1).toLowerCase()) : own;
    return own.length === 0
      ? [unknown]
      : (titled.length < own.length ? titled : own).slice(0, LONGEST);
  }
  let runtime: Runtime | undefined;

  async function states(sentences: readonly Tokens[]): Promise<Float32Array[]> {
    if (!runtime && !options.runtime) runtime = await onnxRuntime(encoder);
    if (!runtime && size >= 256 && sentences.flat().length > 2000) warn(SLOW);
    runtime ??= simdRuntime(encoder);
    const results = sentences.map(({ length }) => new Float32Array(length * size));
    // Windows of one length need no padding, and so no mask.
    const byLength = new Map<number, (Window & { result: Float32Array })[]>();
    sentences.forEach((tokens, s) => {
      for (const window of windowsOf(tokens.map(piecesOf), positions.length / size - 2)) {
        const length = window.pieces.length + 2;
        if (!byLength.has(length)) byLength.set(length, []);
        byLength.get(length)?.push({ ...window, result: results[s] });
      }
    });
    for (const [length, waiting] of byLength) {
      while (waiting.length > 0) {
        const batch = waiting.splice(0, Math.ceil(BATCH / length));
        const x = new Float32Array(batch.length * length * size);
        batch
          .flatMap((window) => [first, ...window.pieces, last])
          .forEach((piece, i) => {
            for (let j = 0; j < size; j++)
              x[i * size + j] = pieces[piece * size + j] + positions[(i % length) * size + j];
          });
        const rows = await runtime(x, length);
        batch.forEach(({ words, result }, w) => {
          for (const { word, at } of words) {
            const from = (w * length + 1 + at) * size;
            result.set(rows.subarray(from, from + size), word * size);
          }
        });
      }
    }
    return results;
  }
  return { size, sha256, states };
}
