// Products in int8. After Xiao et al., SmoothQuant: a few columns of a transformer's states are far
// larger than the rest, and would leave those few of a byte's values. So inputs are centred and
// divided column by column, and the weights are multiplied to match.
import type { Multiply } from "./onnx-encoder.js";
import { OnnxGraph } from "./onnx-graph.js";
import type { Tensor } from "./safetensors.js";
import type { Affine } from "./stack.js";

interface Smoothing {
  /** An input x becomes (x − centre) / scale. */
  centre: Float32Array;
  scales: Float32Array;
  /** Each dense layer's bias, with what the centre would have added. */
  biases: Float32Array[];
}

/** Calls `visit` with each row of a matrix, in one array that is used again. */
function forRows(matrix: Tensor, visit: (row: Float32Array, index: number) => void): void {
  const [rows, columns] = matrix.shape;
  const row = new Float32Array(columns);
  for (let index = 0; index < rows; index++) visit(matrix.read(row, index * columns), index);
}

/** No value is left below the median, nor at 0. */
function raisedToMedian(values: Float32Array): Float32Array {
  const median = values.toSorted()[values.length >> 1] || 1;
  return values.map((value) => Math.max(value, median));
}

/** For dense layers that read rows like those of `sample`. */
function smoothingOf(sample: Float32Array, denses: readonly Affine[]): Smoothing {
  const width = denses[0].weight.shape[1];
  const centre = new Float32Array(width);
  sample.forEach((value, i) => (centre[i % width] += (value * width) / sample.length));
  const reach = new Float32Array(width);
  sample.forEach((value, i) => {
    reach[i % width] = Math.max(reach[i % width], Math.abs(value - centre[i % width]));
  });
  const squares = new Float64Array(width);
  const biases = denses.map((dense) => {
    const bias = dense.bias.read();
    forRows(dense.weight, (row, output) => {
      let sum = bias[output];
      for (let j = 0; j < width; j++) {
        sum += row[j] * centre[j];
        squares[j] += row[j] * row[j];
      }
      bias[output] = sum;
    });
    return bias;
  });
  // The error is shared evenly between inputs and weights.
  const scales = raisedToMedian(reach).map((size, j) =>
    Math.sqrt(size / Math.max(Math.sqrt(squares[j]), 1e-6)),
  );
  return { centre, scales, biases };
}

/**
 * The transpose of a matrix, its columns multiplied by `scales`, as whole numbers up to `largestLevel`.
 * Each row's step is put in `steps`.
 */
function quantise(
  weight: Tensor,
  scales: Float32Array | undefined,
  largestLevel: number,
  steps: Float32Array,
): Int8Array {
  const [outputs, inputs] = weight.shape;
  const bytes = new Int8Array(inputs * outputs);
  forRows(weight, (row, output) => {
    if (scales) for (let j = 0; j < inputs; j++) row[j] *= scales[j];
    let largest = 0;
    for (let j = 0; j < inputs; j++) if (Math.abs(row[j]) > largest) largest = Math.abs(row[j]);
    steps[output] = largest / largestLevel;
    const perUnit = largest > 0 ? largestLevel / largest : 0;
    for (let j = 0; j < inputs; j++)
      bytes[j * outputs + output] = Math.floor(row[j] * perUnit + 0.5);
  });
  return bytes;
}

/** The byte that stands for 0 among rows of either sign. */
const MIDDLE = 128;
/** The byte that stands for 0 after GELU, and a bound on how far below 0 GELU goes. */
const GELU_ZERO = 16;
const GELU_DIP = 0.17;

/**
 * Each row of activations has its own step, so that a sentence's states do not depend on its batch.
 * Weights reach `largestLevel`: 127, or 64 where `saturationProbe` finds that their products overflow.
 */
export function int8Products(graph: OnnxGraph, largestLevel: 64 | 127): Multiply {
  const float = (value: number): string =>
    graph.constant("float32", [], () => Float32Array.of(value));
  const byte = (value: number): string => graph.constant("uint8", [], () => Uint8Array.of(value));
  const secondAxis = graph.constant("int64", [1], () => BigInt64Array.of(1n));

  return (given, denses, { fromGelu = false, sample } = {}) => {
    const smoothing = sample && smoothingOf(sample, denses);
    const rows = smoothing
      ? graph.op("Mul", [
          graph.op("Sub", [given, graph.vector(smoothing.centre)]),
          graph.vector(smoothing.scales.map((scale) => 1 / scale)),
        ])
      : given;
    const zero = fromGelu ? GELU_ZERO : MIDDLE;
    const largest = graph.op("ReduceMax", [fromGelu ? rows : graph.op("Abs", [rows]), secondAxis]);
    const stepColumn = graph.op("Max", [
      graph.op("Div", [largest, float(255 - zero)]),
      float(fromGelu ? GELU_DIP / GELU_ZERO : 1e-12),
    ]);
    const rowSteps = graph.op("Squeeze", [stepColumn, secondAxis]);
    const zeros = graph.op("Expand", [byte(zero), graph.op("Shape", [rowSteps])]);
    const quantised = graph.op("QuantizeLinear", [rows, rowSteps, zeros], { axis: { int: 0 } });

    return denses.map(({ weight, bias }, i) => {
      const [outputs, inputs] = weight.shape;
      // Making the matrix fills these, just before they are written.
      const weightSteps = new Float32Array(outputs);
      const product = graph.fused("MatMulIntegerToFloat", [
        quantised,
        graph.constant("int8", [inputs, outputs], () =>
          quantise(weight, smoothing?.scales, largestLevel, weightSteps),
        ),
        float(1),
        graph.vector(weightSteps),
        byte(zero),
        graph.constant("int8", [], () => Int8Array.of(0)),
      ]);
      return {
        rows: graph.op("Mul", [product, stepColumn]),
        bias: smoothing?.biases[i] ?? bias.read(),
      };
    });
  };
}

/**
 * x86 processors without VNNI add pairs of products in 16 bits, which hold 2 × 255 × 64 and no more.
 * Given 64 columns of 255, this graph gives 1 if weights of 127 do not overflow.
 */
export function saturationProbe(): OnnxGraph {
  const graph = new OnnxGraph();
  const product = graph.fused("MatMulIntegerToFloat", [
    graph.input("rows", "uint8"),
    graph.constant("int8", [64, 64], () => new Int8Array(64 * 64).fill(127)),
    graph.constant("float32", [], () => Float32Array.of(1 / 255)),
    graph.constant("float32", [], () => Float32Array.of(1 / (127 * 64))),
  ]);
  graph.output(product);
  return graph;
}
