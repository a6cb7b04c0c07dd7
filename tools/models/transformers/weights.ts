// Where each family of encoders keeps its weights.
import { range } from "../../../lib/numeric/arrays.js";
import type { EncoderConfig } from "./config.js";
import { openTensors, type Tensor, type TensorFile } from "./safetensors.js";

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

/** Older files, and those with a head on top, name their tensors otherwise. */
export function openWeights(path: string): TensorFile {
  return openTensors(path, (name) =>
    name
      .replace(/^(bert|distilbert|roberta)\./, "")
      .replace(/\.gamma$/, ".weight")
      .replace(/\.beta$/, ".bias"),
  );
}

export function affineOf(file: TensorFile, name: string, ...shape: number[]): Affine {
  return {
    weight: file.tensor(`${name}.weight`, shape),
    bias: file.tensor(`${name}.bias`, [shape[0]]),
  };
}

/** The lowest `depth` layers. */
export function stackOf(file: TensorFile, config: EncoderConfig, depth: number): Stack {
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

export interface Embeddings {
  vocabularySize: number;
  /** For sequences of one length, end to end: each sub-token's row plus its position's. */
  of: (pieces: readonly number[], length: number) => Float32Array;
}

/** The table of sub-tokens is most of a multilingual model, so its rows are read when needed. */
export function embeddingsOf(file: TensorFile, config: EncoderConfig): Embeddings {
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
  return {
    vocabularySize: pieceTable.shape[0],
    of(pieces, length) {
      const sums = new Float32Array(pieces.length * width);
      pieces.forEach((piece, i) => {
        const row = pieceTable.read(sums.subarray(i * width, (i + 1) * width), piece * width);
        const position = (i % length) * width;
        for (let j = 0; j < width; j++) row[j] += positions[position + j];
      });
      return sums;
    },
  };
}
