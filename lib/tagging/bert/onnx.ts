// An encoder on ONNX Runtime. Most models have no ONNX form on the hub, so the graph is written here.
import { createRequire } from "node:module";
import { InputError } from "../../io/errors.js";
import { OnnxGraph } from "./onnx-graph.js";
import { floatProducts, int8Products, type Products, saturationProbe } from "./onnx-products.js";
import type { Runtime, RuntimeOptions } from "./runtime.js";
import type { Tensor } from "./safetensors.js";
import type { Affine, Stack } from "./weights.js";

/** What we use of `onnxruntime-node`, which is optional. */
interface Onnx {
  Tensor: new (type: string, data: ArrayBufferView, shape: number[]) => unknown;
  InferenceSession: {
    create: (
      model: Uint8Array,
      options: object,
    ) => Promise<{
      run: (inputs: object) => Promise<Record<string, { data: Float32Array }>>;
      release: () => Promise<void>;
    }>;
  };
}

/** The limit of a protocol buffer. */
const LARGEST_MODEL = 2 ** 31 - 2 ** 10;
const BATCH_ROWS = 512;

function addEncoder(
  graph: OnnxGraph,
  products: Products,
  stack: Stack,
  state: RuntimeOptions["state"],
): void {
  const { width, heads, layers } = stack;
  const embedded = graph.input("embedded", "float32");
  const sequenceShape = graph.input("shape", "int64");
  const wanted = graph.input("wanted", "int32");
  const rowShape = graph.constant("int64", [2], () => BigInt64Array.of(-1n, BigInt(width)));
  const epsilon = { float: stack.epsilon };

  const floats = (tensor: Tensor): string => graph.constant("float32", tensor.shape, tensor.read);
  const wantedOf = (rows: string): string => graph.op("Gather", [rows, wanted]);
  const normed = (rows: string, { weight, bias }: Affine): string =>
    graph.op("LayerNormalization", [rows, floats(weight), floats(bias)], { epsilon });
  // The fused SkipLayerNormalization takes several times as long as these three.
  const addAndNorm = (residual: string, product: string, bias: Tensor, norm: Affine): string =>
    normed(graph.op("Add", [graph.op("Add", [product, floats(bias)]), residual]), norm);

  let x = normed(embedded, stack.norm);
  const states = layers.map((layer, i) => {
    const isLast = i === layers.length - 1;
    const parts = [layer.query, layer.key, layer.value];
    const timesX = products(x);
    const sequences = parts.map(({ weight }) =>
      graph.op("Reshape", [timesX(weight), sequenceShape]),
    );
    const biases = graph.constant("float32", [3 * width], () =>
      Float32Array.from(parts.flatMap(({ bias }) => [...bias.read()])),
    );
    let attended = graph.op("Reshape", [
      graph.fused("MultiHeadAttention", [...sequences, biases], { num_heads: { int: heads } }),
      rowShape,
    ]);
    // After the last attention, no row is read by another.
    if (isLast) {
      attended = wantedOf(attended);
      x = wantedOf(x);
    }
    x = addAndNorm(x, products(attended)(layer.merge.weight), layer.merge.bias, layer.firstNorm);
    const inner = graph.fused("BiasGelu", [
      products(x)(layer.widen.weight),
      floats(layer.widen.bias),
    ]);
    const narrowed = products(inner, true)(layer.narrow.weight);
    x = addAndNorm(x, narrowed, layer.narrow.bias, layer.secondNorm);
    return isLast || state === "last" ? x : wantedOf(x);
  });
  graph.output(state === "last" ? x : graph.op("Mean", states));
}

/** Whether this processor multiplies unsigned by signed bytes without overflow. */
async function hasExactSignedProducts(onnx: Onnx): Promise<boolean> {
  const session = await onnx.InferenceSession.create(saturationProbe().toBytes(), {
    intraOpNumThreads: 1,
  });
  const rows = new onnx.Tensor("uint8", new Uint8Array(64 * 64).fill(255), [64, 64]);
  const [{ data }] = Object.values(await session.run({ rows }));
  await session.release();
  return data.every((value) => Math.abs(value - 1) < 1e-3);
}

/** Undefined if `onnxruntime-node` is not installed, or has no build for this system. */
export async function onnxRuntime(
  stack: Stack,
  options: RuntimeOptions,
): Promise<Runtime | undefined> {
  // Unless it is told not to, it reports its use to Microsoft.
  process.env.ORT_DISABLE_TELEMETRY ??= "1";
  let onnx: Onnx;
  try {
    onnx = createRequire(__filename)("onnxruntime-node") as Onnx;
  } catch {
    return undefined;
  }
  const { width } = stack;
  const graph = new OnnxGraph();
  const products =
    options.precision === "int8"
      ? int8Products(graph, (await hasExactSignedProducts(onnx)) ? "int8" : "uint8")
      : floatProducts(graph);
  addEncoder(graph, products, stack, options.state);
  if (graph.size > LARGEST_MODEL)
    throw new InputError(`this model's layers pass the limit of 2 GB in ${options.precision}`);
  const session = await onnx.InferenceSession.create(graph.toBytes(), {
    intraOpNumThreads: options.threads,
    // A pattern would be planned and stored for each shape of batch.
    enableMemPattern: false,
    // Idle threads would spin, and take a core from the tagger.
    extra: { session: { intra_op: { allow_spinning: "0" } } },
  });
  return {
    async run({ embedded, length, wanted }) {
      const rows = embedded.length / width;
      const shape = BigInt64Array.from([rows / length, length, width], BigInt);
      const outputs = await session.run({
        embedded: new onnx.Tensor("float32", embedded, [rows, width]),
        shape: new onnx.Tensor("int64", shape, [3]),
        wanted: new onnx.Tensor("int32", wanted, [wanted.length]),
      });
      return Object.values(outputs)[0].data;
    },
    batchRows: BATCH_ROWS,
    lanes: 1,
    close: () => session.release(),
  };
}
