// An encoder as an ONNX graph. Most models have no ONNX form on the hub, so it is written here.
import type { OnnxGraph } from "./onnx-graph.js";
import type { RuntimeOptions } from "./runtime.js";
import type { Affine, Layer, Stack } from "./weights.js";

/** A dense layer's outputs without its bias, which the next operator may be able to add. */
interface Product {
  rows: string;
  bias: Float32Array;
}

/** What is known of a product's inputs: that they come from GELU, or some typical rows. */
interface Inputs {
  fromGelu?: boolean;
  sample?: Float32Array;
}

/** Applies dense layers to the same rows. */
export type Multiply = (rows: string, denses: readonly Affine[], inputs?: Inputs) => Product[];

export function floatProducts(graph: OnnxGraph): Multiply {
  return (rows, denses) =>
    denses.map(({ weight, bias }) => ({
      rows: graph.op("Gemm", [rows, graph.constant("float32", weight.shape, weight.read)], {
        transB: { int: 1 },
      }),
      bias: bias.read(),
    }));
}

/** Typical rows that enter a layer's attention, and its feed-forward block. */
export interface LayerSample {
  attention: Float32Array;
  feedForward: Float32Array;
}

/** Adds an encoder's parts to a graph, whose inputs are those of a `Batch`. */
export class EncoderGraph {
  private readonly rows: string;
  private readonly sequenceShape: string;
  private readonly wanted: string;

  constructor(
    private readonly graph: OnnxGraph,
    private readonly multiply: Multiply,
    private readonly stack: Stack,
  ) {
    this.rows = graph.input("rows", "float32");
    this.sequenceShape = graph.input("shape", "int64");
    this.wanted = graph.input("wanted", "int32");
  }

  private wantedOf(rows: string): string {
    return this.graph.op("Gather", [rows, this.wanted]);
  }

  private normed(rows: string, { weight, bias }: Affine): string {
    const { graph } = this;
    return graph.op(
      "LayerNormalization",
      [rows, graph.vector(weight.read()), graph.vector(bias.read())],
      { epsilon: { float: this.stack.epsilon } },
    );
  }

  /** The fused SkipLayerNormalization takes several times as long as these three operators. */
  private addedAndNormed(residual: string, { rows, bias }: Product, norm: Affine): string {
    const { graph } = this;
    const outputs = graph.op("Add", [rows, graph.vector(bias)]);
    return this.normed(graph.op("Add", [outputs, residual]), norm);
  }

  /** With `isLast`, only the wanted rows go on, since no row is read by another after this. */
  private attention(x: string, layer: Layer, sample?: Float32Array, isLast = false): string {
    const { graph } = this;
    const { width, heads } = this.stack;
    const parts = this.multiply(x, layer.qkv, { sample });
    const sequences = parts.map(({ rows }) => graph.op("Reshape", [rows, this.sequenceShape]));
    const biases = graph.vector(Float32Array.from(parts.flatMap(({ bias }) => [...bias])));
    const attended = graph.op("Reshape", [
      graph.fused("MultiHeadAttention", [...sequences, biases], { num_heads: { int: heads } }),
      graph.constant("int64", [2], () => BigInt64Array.of(-1n, BigInt(width))),
    ]);
    const [merged] = this.multiply(isLast ? this.wantedOf(attended) : attended, [layer.merge]);
    return this.addedAndNormed(isLast ? this.wantedOf(x) : x, merged, layer.firstNorm);
  }

  private feedForward(x: string, layer: Layer, sample?: Float32Array): string {
    const [up] = this.multiply(x, [layer.feedForwardUp], { sample });
    const inner = this.graph.fused("BiasGelu", [up.rows, this.graph.vector(up.bias)]);
    const [down] = this.multiply(inner, [layer.feedForwardDown], { fromGelu: true });
    return this.addedAndNormed(x, down, layer.secondNorm);
  }

  /** The whole stack. Its output is the wanted rows' states. */
  addStack(state: RuntimeOptions["state"], samples?: readonly LayerSample[]): void {
    const { layers, norm } = this.stack;
    let x = this.normed(this.rows, norm);
    const states = layers.map((layer, i) => {
      const isLast = i === layers.length - 1;
      x = this.attention(x, layer, samples?.[i].attention, isLast);
      x = this.feedForward(x, layer, samples?.[i].feedForward);
      return isLast || state === "last" ? x : this.wantedOf(x);
    });
    this.graph.output(state === "last" ? x : this.graph.op("Mean", states));
  }

  /** One layer. Gives the names of its outputs: what enters each block, and what leaves. */
  addLayer(index: number): Record<keyof LayerSample | "output", string> {
    const { layers, norm } = this.stack;
    const attention =
      index === 0 ? this.normed(this.rows, norm) : this.graph.op("Identity", [this.rows]);
    const feedForward = this.attention(attention, layers[index]);
    const output = this.feedForward(feedForward, layers[index]);
    for (const name of [attention, feedForward, output]) this.graph.output(name);
    return { attention, feedForward, output };
  }
}
