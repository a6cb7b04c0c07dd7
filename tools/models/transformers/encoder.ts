// Runs an encoder of BERT's kind over sentences, for the state of each word's first sub-token.
import { InputError, quote, requireChoice, requireWhole } from "../../../lib/errors.js";
import { warn } from "../../../lib/host.js";
import { optionLimits } from "../../../lib/limits.js";
import { range } from "../../../lib/numeric/arrays.js";
import type { Tokens } from "../../../lib/text/corpus.js";
import { cores } from "../../io/threads/cores.js";
import { type HubOptions, type ModelFiles, WEIGHTS } from "../hub/hub.js";
import type { EncoderConfig } from "./config.js";
import { loadOnnx, onnxRuntime } from "./onnx.js";
import type { Batch, Runtime, RuntimeOptions } from "./runtime.js";
import type { TensorFile } from "./safetensors.js";
import { simdRuntime } from "./simd.js";
import { openTokenizer, type Tokenizer } from "./tokenizer.js";
import { type Embeddings, embeddingsOf, openWeights, type Stack, stackOf } from "./weights.js";

export interface EncoderOptions extends HubOptions, Partial<RuntimeOptions> {
  /** How many of the lowest layers are run. Default: all. */
  layers?: number;
  /** Default: ONNX Runtime if it is installed, else our kernels. */
  runtime?: "simd";
  /** Whether a word in capitals is read with only its first, where that makes fewer sub-tokens. */
  titleCase?: boolean;
}

/** A stretch of a sentence's sub-tokens, and the words that take their state from it. */
interface Window {
  pieces: number[];
  words: { word: number; at: number }[];
}

type PlacedWindow = Window & { sentence: number };

const LONGEST_WORD = 200;
const MOST_PIECES = 20;
const CACHED_WORDS = 200_000;
/** Shows int8 which columns of a model's states are large. They are much the same for any text. */
const SAMPLE =
  "On Monday , Dr. Amina Okafor of the World Bank told reporters in Lagos that prices rose 3.5 % in 2019 , and that she did not expect them to fall .";
const SLOW =
  "ONNX Runtime could not be loaded, so this model runs on slower kernels; see docs/models.md";

/** A long sentence is read in windows that overlap by half. A word goes to the nearest middle. */
export function windowsOf(words: readonly number[][], room: number): Window[] {
  const pieces = words.flat();
  const step = Math.floor(room / 2);
  const lastStart = Math.max(0, pieces.length - room);
  const starts = range(1 + Math.ceil(lastStart / step)).map((i) => Math.min(i * step, lastStart));
  const windows = starts.map((at): Window => ({ pieces: pieces.slice(at, at + room), words: [] }));
  let at = 0;
  let w = 0;
  words.forEach(({ length }, word) => {
    while (w + 1 < starts.length && 2 * at >= starts[w] + starts[w + 1] + room) w++;
    windows[w].words.push({ word, at: at - starts[w] });
    at += length;
  });
  return windows.filter((window) => window.words.length > 0);
}

export class Encoder {
  private readonly piecesByWord = new Map<string, number[]>();
  /** Started by the first sentence, since a model may be opened only for its size. */
  private runtime?: Promise<Runtime>;

  private constructor(
    readonly weights: TensorFile,
    private readonly tokenizer: Tokenizer,
    private readonly embeddings: Embeddings,
    private readonly stack: Stack,
    /** The sub-tokens that fit between a sequence's first and last. */
    private readonly room: number,
    private readonly options: EncoderOptions & RuntimeOptions,
  ) {}

  static async open(
    files: ModelFiles,
    config: EncoderConfig,
    options: EncoderOptions,
  ): Promise<Encoder> {
    const { layers = config.layers, threads = cores() } = options;
    const { state = "mean", precision = "float32" } = options;
    requireWhole("threads", threads, 1, optionLimits.threads);
    requireWhole("layers", layers);
    if (layers > config.layers)
      throw new InputError(`${files.name} has ${config.layers} layers, not ${layers}`);
    requireChoice("state", state, ["mean", "last"]);
    requireChoice("precision", precision, ["float32", "int8"]);
    const tokenizer = await openTokenizer(files);
    const weights = openWeights(await files.get(WEIGHTS));
    try {
      return new Encoder(
        weights,
        tokenizer,
        embeddingsOf(weights, config),
        stackOf(weights, config, layers),
        config.positions - config.firstPosition - 2,
        { ...options, state, precision, threads },
      );
    } catch (error) {
      weights.close();
      throw error;
    }
  }

  /** A word's sub-tokens: at least one. */
  piecesOf(word: string): number[] {
    const cached = this.piecesByWord.get(word);
    if (cached) return cached;
    const cut = (text: string): number[] =>
      this.tokenizer.cut(text.normalize().slice(0, LONGEST_WORD));
    let pieces = cut(word);
    // A cased model has seen few headlines: it cuts "LONDON" into shreds, and knows "London".
    if (this.options.titleCase && /^\p{Lu}{3,}$/u.test(word)) {
      const titled = cut(word[0] + word.slice(1).toLowerCase());
      if (titled.length < pieces.length) pieces = titled;
    }
    pieces = pieces.length === 0 ? [this.tokenizer.unknown] : pieces.slice(0, MOST_PIECES);
    if (!pieces.every((piece) => piece < this.embeddings.vocabularySize))
      throw new InputError(
        `${this.tokenizer.path}: ${quote(word)} has a sub-token that ${this.weights.path} lacks`,
      );
    if (this.piecesByWord.size >= CACHED_WORDS) this.piecesByWord.clear();
    this.piecesByWord.set(word, pieces);
    return pieces;
  }

  private batchOf(windows: readonly Window[]): Batch {
    const { first, last } = this.tokenizer;
    const length = windows[0].pieces.length + 2;
    const pieces = windows.flatMap((window) => [first, ...window.pieces, last]);
    const wanted = windows.flatMap(({ words }, w) => words.map(({ at }) => w * length + 1 + at));
    return {
      embedded: this.embeddings.of(pieces, length),
      length,
      wanted: Int32Array.from(wanted),
    };
  }

  private async startRuntime(): Promise<Runtime> {
    if (this.options.runtime !== "simd") {
      const onnx = loadOnnx();
      if (onnx) {
        const words = SAMPLE.split(" ").map((word) => this.piecesOf(word));
        const sample = this.batchOf(windowsOf(words, this.room));
        return onnxRuntime(onnx, this.stack, this.options, sample);
      }
      if (this.stack.width >= 256) warn(SLOW);
    }
    return simdRuntime(this.stack, this.options, this.room + 2);
  }

  /** Windows of one length, in batches of about `rows` sub-tokens. */
  private *batches(sentences: readonly Tokens[], rows: number): Generator<PlacedWindow[]> {
    const waiting = new Map<number, PlacedWindow[]>();
    for (const [sentence, tokens] of sentences.entries()) {
      const words = tokens.map((word) => this.piecesOf(word));
      for (const window of windowsOf(words, this.room)) {
        const length = window.pieces.length + 2;
        const batch = waiting.get(length) ?? [];
        waiting.set(length, batch);
        if (batch.push({ ...window, sentence }) * length < rows) continue;
        waiting.delete(length);
        yield batch;
      }
    }
    yield* waiting.values();
  }

  /** For each sentence, a row for each word: its state, or the `size` numbers that `head` makes of it. */
  async encode(
    sentences: readonly Tokens[],
    size = this.stack.width,
    head = (state: Float32Array): Float32Array => state,
  ): Promise<Float32Array[]> {
    const results = sentences.map(({ length }) => new Float32Array(length * size));
    const runtime = await (this.runtime ??= this.startRuntime());
    const { width } = this.stack;
    const batches = this.batches(sentences, runtime.batchRows);
    const runLane = async (): Promise<void> => {
      for (const windows of batches) {
        const states = await runtime.run(this.batchOf(windows));
        let at = 0;
        for (const { sentence, words } of windows)
          for (const { word } of words)
            results[sentence].set(head(states.subarray(at, (at += width))), word * size);
      }
    };
    await Promise.all(Array.from({ length: runtime.lanes }, runLane));
    return results;
  }

  async close(): Promise<void> {
    const runtime = await this.runtime?.catch(() => undefined);
    this.runtime = undefined;
    this.piecesByWord.clear();
    this.weights.close();
    await runtime?.close();
  }
}
