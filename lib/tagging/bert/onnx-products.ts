// The matrix products of an ONNX graph, in float32 or in int8.
import { OnnxGraph } from "./onnx-graph.js";
import type { Tensor } from "./safetensors.js";

/**
 * Takes rows, and gives a function that multiplies them by a transposed matrix. Rows that come
 * from GELU are known to be hardly negative.
 */
export type Products = (rows: string, fromGelu?: boolean) => (weight: Tensor) => string;

export function floatProducts(graph: OnnxGraph): Products {
  return (rows) => (weight) =>
    graph.op("Gemm", [rows, graph.constant("float32", weight.shape, weight.read)], {
      transB: { int: 1 },
    });
}

/** The byte that stands for 0 among unsigned weights, and among rows of either sign. */
const MIDDLE = 128;
/** The byte that stands for 0 after GELU, and a bound on how far below 0 GELU goes. */
const GELU_ZERO = 16;
const GELU_DIP = 0.17;

/** The transpose of a matrix as bytes around `zero`. Each row's step is put in `steps`. */
function quantise(weight: Tensor, zero: number, steps: Float32Array): Uint8Array {
  const [outputs, inputs] = weight.shape;
  const bytes = new Uint8Array(inputs * outputs);
  const row = new Float32Array(inputs);
  for (let output = 0; output < outputs; output++) {
    weight.read(row, output * inputs);
    let largest = 0;
    for (let i = 0; i < inputs; i++) largest = Math.max(largest, Math.abs(row[i]));
    steps[output] = largest / 127;
    const scale = largest > 0 ? 127 / largest : 0;
    for (let i = 0; i < inputs; i++)
      bytes[i * outputs + output] = Math.floor(row[i] * scale + 0.5) + zero;
  }
  return bytes;
}

/**
 * Each row of activations has its own step, so that a sentence's states do not depend on its batch.
 * Signed and unsigned weights give the same products, unless `saturationProbe` says otherwise.
 */
export function int8Products(graph: OnnxGraph, weightType: "int8" | "uint8"): Products {
  const weightZero = weightType === "int8" ? 0 : MIDDLE;
  const float = (value: number): string =>
    graph.constant("float32", [], () => Float32Array.of(value));
  const byte = (value: number): string => graph.constant("uint8", [], () => Uint8Array.of(value));
  const secondAxis = graph.constant("int64", [1], () => BigInt64Array.of(1n));
  return (rows, fromGelu = false) => {
    const zero = fromGelu ? GELU_ZERO : MIDDLE;
    const largest = graph.op("ReduceMax", [fromGelu ? rows : graph.op("Abs", [rows]), secondAxis]);
    const stepColumn = graph.op("Max", [
      graph.op("Div", [largest, float(255 - zero)]),
      float(fromGelu ? GELU_DIP / GELU_ZERO : 1e-12),
    ]);
    const rowSteps = graph.op("Squeeze", [stepColumn, secondAxis]);
    const zeros = graph.op("Expand", [byte(zero), graph.op("Shape", [rowSteps])]);
    const quantised = graph.op("QuantizeLinear", [rows, rowSteps, zeros], { axis: { int: 0 } });
    return (weight) => {
      const [outputs, inputs] = weight.shape;
      const weightSteps = new Float32Array(outputs);
      const product = graph.fused("MatMulIntegerToFloat", [
        quantised,
        graph.constant(weightType, [inputs, outputs], () =>
          quantise(weight, weightZero, weightSteps),
        ),
        float(1),
        graph.constant("float32", [outputs], () => weightSteps),
        byte(zero),
        graph.constant(weightType, [], () => Uint8Array.of(weightZero)),
      ]);
      return graph.op("Mul", [product, stepColumn]);
    };
  };
}

/**
 * Signed weights are several times as fast with AMX, but x86 processors without VNNI add their
 * products in 16 bits, which overflow. Given 64 columns of 255, this graph gives 1 if they do not.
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
