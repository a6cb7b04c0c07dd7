// The stack of layers that both runtimes run, and where each family of encoders keeps its weights.
import { range } from "../../../lib/numeric/arrays.js";
import type { Config } from "./config.js";
import { type Tensor, type TensorFile } from "./safetensors.js";

/** A dense layer, with a row of `weight` for each output; or a layer norm's scale and shift. */
export interface Affine {
  weight: Tensor;
  bias: Tensor;
}

export interface Layer<Dense = Affine, Norm = Affine> {
  /** The queries', the keys' and the values'. */
  qkv: Dense[];
  merge: Dense;
  firstNorm: Norm;
  feedForwardUp: Dense;
  feedForwardDown: Dense;
  secondNorm: Norm;
}

/** What a runtime needs: the encoder, from the sum of the embeddings on. */
export interface Stack<Dense = Affine, Norm = Affine> {
  width: number;
  heads: number;
  epsilon: number;
  norm: Norm;
  layers: Layer<Dense, Norm>[];
}

export interface RuntimeOptions {
  /** A sub-token's state is the mean of the layers' outputs, or the last layer's. */
  state: "mean" | "last";
  /** Of the matrix products. Our own kernels always use float32. */
  precision: "float32" | "int8";
  threads: number;
}

/** Sequences of one length, which need no padding and so no mask. */
export interface Batch {
  /** A row for each sub-token: the sum of its embeddings. */
  embedded: Float32Array;
  length: number;
  /** The rows whose states are wanted. */
  wanted: Int32Array;
}

export interface Runtime {
  /** The wanted rows' states. */
  run: (batch: Batch) => Promise<Float32Array>;
  /** The sub-tokens that a batch should have, and how many batches can run at once. */
  batchRows: number;
  lanes: number;
  close: () => Promise<void>;
}

/** Older files, and those with a head on top, name their tensors otherwise. */
export const usualName = (stored: string): string =>
  stored
    .replace(/^(bert|distilbert|roberta)\./, "")
    .replace(/\.gamma$/, ".weight")
    .replace(/\.beta$/, ".bias");

export function affineOf(file: TensorFile, name: string, ...shape: number[]): Affine {
  return {
    weight: file.tensor(`${name}.weight`, shape),
    bias: file.tensor(`${name}.bias`, [shape[0]]),
  };
}

/** The lowest `depth` layers. */
export function stackOf(file: TensorFile, config: Config, depth: number): Stack {
  const { width, innerWidth, heads, epsilon, distilled } = config;
  const layers = range(depth).map((i): Layer => {
    const part = (inBert: string, inDistilbert: string, ...shape: number[]): Affine => {
      const name = distilled
        ? `transformer.layer.${i}.${inDistilbert}`
        : `encoder.layer.${i}.${inBert}`;
      return affineOf(file, name, ...shape);
    };
    return {
      qkv: ["query", "key", "value"].map((name) =>
        part(`attention.self.${name}`, `attention.${name[0]}_lin`, width, width),
      ),
      merge: part("attention.output.dense", "attention.out_lin", width, width),
      firstNorm: part("attention.output.LayerNorm", "sa_layer_norm", width),
      feedForwardUp: part("intermediate.dense", "ffn.lin1", innerWidth, width),
      feedForwardDown: part("output.dense", "ffn.lin2", width, innerWidth),
      secondNorm: part("output.LayerNorm", "output_layer_norm", width),
    };
  });
  return { width, heads, epsilon, norm: affineOf(file, "embeddings.LayerNorm", width), layers };
}

/** For sequences of one length, end to end: each sub-token's row plus its position's. */
type Embed = (pieces: readonly number[], length: number) => Float32Array;

/** The table of sub-tokens is most of a multilingual model, so its rows are read when needed. */
export function embeddingsOf(file: TensorFile, config: Config): { rows: number; embed: Embed } {
  const { width } = config;
  const table = (name: string, rows?: number): Tensor =>
    file.tensor(`embeddings.${name}_embeddings.weight`, [rows, width]);
  const pieceTable = table("word");
  const firstSegment = new Float32Array(width);
  if (!config.distilled) table("token_type").read(firstSegment);
  const positions = table("position", config.positions)
    .read()
    .subarray(config.firstPosition * width)
    .map((value, i) => value + firstSegment[i % width]);
  const embed: Embed = (pieces, length) => {
    const sums = new Float32Array(pieces.length * width);
    pieces.forEach((piece, i) => {
      const row = pieceTable.read(sums.subarray(i * width, (i + 1) * width), piece * width);
      const position = (i % length) * width;
      for (let j = 0; j < width; j++) row[j] += positions[position + j];
    });
    return sums;
  };
  return { rows: pieceTable.shape[0], embed };
}
