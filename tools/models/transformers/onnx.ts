// An encoder on ONNX Runtime.
import { createRequire } from "node:module";
import { InputError } from "../../../lib/errors.js";
import { EncoderGraph, type LayerSample } from "./onnx-encoder.js";
import type { OnnxGraph } from "./onnx-graph.js";
import { int8Products, saturationProbe } from "./quantise.js";
import type { Batch, Runtime, RuntimeOptions, Stack } from "./stack.js";

type Outputs = Record<string, { data: Float32Array }>;

/** What we use of `onnxruntime-node`, which is optional. */
interface Onnx {
  Tensor: new (type: string, data: ArrayBufferView, shape: number[]) => unknown;
  InferenceSession: {
    create: (
      model: Uint8Array,
      options: object,
    ) => Promise<{ run: (inputs: object) => Promise<Outputs>; release: () => Promise<void> }>;
  };
}

/** The limit of a protocol buffer. */
const LARGEST_MODEL = 2 ** 31 - 2 ** 10;
const BATCH_ROWS = 512;

/** Our own copy, or else one that the user installed. Undefined if neither runs on this system. */
export function loadOnnx(): Onnx | undefined {
  // Its builds hold a client for telemetry.
  process.env.ORT_DISABLE_TELEMETRY ??= "1";
  for (const name of ["onnxruntime-cpu", "onnxruntime-node"]) {
    try {
      return createRequire(__filename)(name) as Onnx;
    } catch {
      continue;
    }
  }
  return undefined;
}

async function runOnce(onnx: Onnx, graph: OnnxGraph, inputs: object): Promise<Outputs> {
  const session = await onnx.InferenceSession.create(graph.toBytes(), {
    intraOpNumThreads: 1,
    graphOptimizationLevel: "disabled",
    extra: { session: { disable_prepacking: "1" } },
  });
  return session.run(inputs).finally(() => session.release());
}

function inputsOf(onnx: Onnx, { embedded, length, wanted }: Batch, width: number): object {
  const rows = embedded.length / width;
  const shape = BigInt64Array.from([rows / length, length, width], BigInt);
  return {
    rows: new onnx.Tensor("float32", embedded, [rows, width]),
    shape: new onnx.Tensor("int64", shape, [3]),
    wanted: new onnx.Tensor("int32", wanted, [wanted.length]),
  };
}

/** Whether this processor multiplies unsigned by signed bytes without overflow. */
async function hasExactSignedProducts(onnx: Onnx): Promise<boolean> {
  const rows = new onnx.Tensor("uint8", new Uint8Array(64 * 64).fill(255), [64, 64]);
  const [{ data }] = Object.values(await runOnce(onnx, saturationProbe(), { rows }));
  return data.every((value) => Math.abs(value - 1) < 1e-3);
}

/** Runs a batch in float32, a layer at a time so that little is in memory. */
async function sampleLayers(onnx: Onnx, stack: Stack, batch: Batch): Promise<LayerSample[]> {
  const samples: LayerSample[] = [];
  let { embedded } = batch;
  for (const index of stack.layers.keys()) {
    const graph = new EncoderGraph(stack);
    const names = graph.addLayer(index);
    const outputs = await runOnce(onnx, graph, inputsOf(onnx, { ...batch, embedded }, stack.width));
    samples.push({
      attention: outputs[names.attention].data,
      feedForward: outputs[names.feedForward].data,
    });
    embedded = outputs[names.output].data;
  }
  return samples;
}

/** int8 is fitted to the sizes that the states of `sample` have. */
export async function onnxRuntime(
  onnx: Onnx,
  stack: Stack,
  { state, precision, threads }: RuntimeOptions,
  sample: Batch,
): Promise<Runtime> {
  const level = precision === "int8" && ((await hasExactSignedProducts(onnx)) ? 127 : 64);
  const graph = new EncoderGraph(stack, level ? (empty) => int8Products(empty, level) : undefined);
  graph.addStack(state, level ? await sampleLayers(onnx, stack, sample) : undefined);
  if (graph.size > LARGEST_MODEL)
    throw new InputError(`this model's layers pass the limit of 2 GB in ${precision}`);
  const session = await onnx.InferenceSession.create(graph.toBytes(), {
    intraOpNumThreads: threads,
    // A pattern would be planned and stored for each shape of batch.
    enableMemPattern: false,
    // Idle threads would spin, and take a core from the tagger.
    extra: { session: { intra_op: { allow_spinning: "0" } } },
  });
  return {
    run: async (batch) =>
      Object.values(await session.run(inputsOf(onnx, batch, stack.width)))[0].data,
    batchRows: BATCH_ROWS,
    lanes: 1,
    close: () => session.release(),
  };
}
