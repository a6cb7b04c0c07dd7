// An encoder as an ONNX graph. Most models have no ONNX form on the hub, so it is written here.
import { OnnxGraph } from "./onnx-graph.js";
import type { Affine, Layer, RuntimeOptions, Stack } from "./stack.js";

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

function floatProducts(graph: OnnxGraph): Multiply {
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

/** An encoder's graph in the making. Its inputs are those of a `Batch`. */
export class EncoderGraph extends OnnxGraph {
  private readonly rows = this.input("rows", "float32");
  private readonly sequenceShape = this.input("shape", "int64");
  private readonly wanted = this.input("wanted", "int32");
  private readonly multiply: Multiply;

  constructor(
    private readonly stack: Stack,
    products = floatProducts,
  ) {
    super();
    this.multiply = products(this);
  }

  private normed(rows: string, { weight, bias }: Affine): string {
    const inputs = [rows, this.vector(weight.read()), this.vector(bias.read())];
    return this.op("LayerNormalization", inputs, { epsilon: { float: this.stack.epsilon } });
  }

  /** The fused SkipLayerNormalization takes several times as long as these three operators. */
  private addedAndNormed(residual: string, { rows, bias }: Product, norm: Affine): string {
    const outputs = this.op("Add", [rows, this.vector(bias)]);
    return this.normed(this.op("Add", [outputs, residual]), norm);
  }

  /** With `isLast`, only the wanted rows go on, since no row is read by another after this. */
  private attention(x: string, layer: Layer, sample?: Float32Array, isLast = false): string {
    const { width, heads } = this.stack;
    const kept = (rows: string): string => (isLast ? this.op("Gather", [rows, this.wanted]) : rows);
    const parts = this.multiply(x, layer.qkv, { sample });
    const sequences = parts.map(({ rows }) => this.op("Reshape", [rows, this.sequenceShape]));
    const biases = this.vector(Float32Array.from(parts.flatMap(({ bias }) => [...bias])));
    const attended = this.op("Reshape", [
      this.fused("MultiHeadAttention", [...sequences, biases], { num_heads: { int: heads } }),
      this.constant("int64", [2], () => BigInt64Array.of(-1n, BigInt(width))),
    ]);
    const [merged] = this.multiply(kept(attended), [layer.merge]);
    return this.addedAndNormed(kept(x), merged, layer.firstNorm);
  }

  private feedForward(x: string, layer: Layer, sample?: Float32Array): string {
    const [up] = this.multiply(x, [layer.feedForwardUp], { sample });
    const inner = this.fused("BiasGelu", [up.rows, this.vector(up.bias)]);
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
      return isLast || state === "last" ? x : this.op("Gather", [x, this.wanted]);
    });
    this.output(state === "last" ? x : this.op("Mean", states));
  }

  /** One layer. Gives the names of its outputs: what enters each block, and what leaves. */
  addLayer(index: number): Record<keyof LayerSample | "output", string> {
    const { layers, norm } = this.stack;
    const attention = index === 0 ? this.normed(this.rows, norm) : this.op("Identity", [this.rows]);
    const feedForward = this.attention(attention, layers[index]);
    const output = this.feedForward(feedForward, layers[index]);
    for (const name of [attention, feedForward, output]) this.output(name);
    return { attention, feedForward, output };
  }
}
