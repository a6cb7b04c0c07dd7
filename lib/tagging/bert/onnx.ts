// BERT on ONNX Runtime, if the user has installed it. The hub has no ONNX form of these weights, so
// the graph is written here. Field numbers are those of onnx.proto.
import { createRequire } from "node:module";
import { availableParallelism } from "node:os";
import type { Affine, Encoder, Runtime } from "./weights.js";

interface Onnx {
  Tensor: new (type: string, data: Float32Array | BigInt64Array, shape: number[]) => unknown;
  InferenceSession: {
    create: (
      model: Uint8Array,
      options: object,
    ) => Promise<{ run: (inputs: object) => Promise<Record<string, { data: Float32Array }>> }>;
  };
}

/** A protocol buffer in pieces, so that weights are copied only once. */
type Message = Uint8Array[];
const [FLOAT, INT64] = [1, 7];

const varint = (n: number): number[] =>
  n < 128 ? [n] : [128 + (n % 128), ...varint(Math.floor(n / 128))];

function field(number: number, value: number | string | Message): Message {
  if (typeof value === "number") return [Uint8Array.of(...varint(8 * number), ...varint(value))];
  const body = typeof value === "string" ? [Buffer.from(value)] : value;
  const size = body.reduce((sum, { length }) => sum + length, 0);
  return [Uint8Array.of(...varint(8 * number + 2), ...varint(size)), ...body];
}

const bytesOf = ({ buffer }: Float32Array | BigInt64Array): Message => [new Uint8Array(buffer)];

/** An attribute that is a list of whole numbers, a whole number, or a float. */
function attribute([name, value]: [string, number | number[]]): Message {
  const typed = Array.isArray(value)
    ? [...value.flatMap((own) => field(8, own)), ...field(20, 7)]
    : Number.isInteger(value)
      ? [...field(3, value), ...field(20, 2)]
      : [Uint8Array.of(8 * 2 + 5), ...bytesOf(Float32Array.of(value)), ...field(20, 1)];
  return field(5, [...field(1, name), ...typed]);
}

function modelOf({ width, heads, epsilon, norm, layers }: Encoder): Uint8Array {
  const graph: Message = field(2, "bert");
  function constant(values: Float32Array | BigInt64Array, shape = [values.length]): string {
    const name = `constant${graph.length}`;
    const type = field(2, values instanceof Float32Array ? FLOAT : INT64);
    const tensor = [...shape.flatMap((size) => field(1, size)), ...type, ...field(8, name)];
    graph.push(...field(5, [...tensor, ...field(9, bytesOf(values))]));
    return name;
  }
  function op(
    type: string,
    inputs: string[],
    more: Record<string, number | number[]> = {},
  ): string {
    const name = `value${graph.length}`;
    const node = [...inputs.flatMap((input) => field(1, input)), ...field(2, name)];
    graph.push(
      ...field(1, [...node, ...field(4, type), ...Object.entries(more).flatMap(attribute)]),
    );
    return name;
  }
  const dense = (x: string, { weight, bias }: Affine): string =>
    op("Gemm", [x, constant(weight, [bias.length, weight.length / bias.length]), constant(bias)], {
      transB: 1,
    });
  const normed = (x: string, { weight, bias }: Affine): string =>
    op("LayerNormalization", [x, constant(weight), constant(bias)], { epsilon });
  const byHead = (x: string, perm: number[]): string =>
    op("Transpose", [op("Reshape", [x, "shape"])], { perm });

  let x = normed("x", norm);
  const states = layers.map((layer) => {
    const query = byHead(dense(x, layer.query), [0, 2, 1, 3]);
    const scores = op("MatMul", [query, byHead(dense(x, layer.key), [0, 2, 3, 1])]);
    const scaled = op("Mul", [scores, constant(Float32Array.of(Math.sqrt(heads / width)))]);
    const read = op("MatMul", [
      op("Softmax", [scaled]),
      byHead(dense(x, layer.value), [0, 2, 1, 3]),
    ]);
    const flat = op("Reshape", [
      op("Transpose", [read], { perm: [0, 2, 1, 3] }),
      constant(BigInt64Array.of(-1n, BigInt(width))),
    ]);
    x = normed(op("Add", [x, dense(flat, layer.merge)]), layer.firstNorm);
    const inner = op("Gelu", [dense(x, layer.widen)]);
    return (x = normed(op("Add", [x, dense(inner, layer.narrow)]), layer.secondNorm));
  });
  const port = (number: number, name: string, type: number): Message =>
    field(number, [...field(1, name), ...field(2, field(1, field(1, type)))]);
  graph.push(...port(12, op("Mean", states), FLOAT), ...port(11, "x", FLOAT));
  graph.push(...port(11, "shape", INT64));
  return Buffer.concat([...field(1, 9), ...field(8, field(2, 20)), ...field(7, graph)]);
}

/** Undefined unless `onnxruntime-node` is installed. */
export async function onnxRuntime(encoder: Encoder): Promise<Runtime | undefined> {
  let onnx: Onnx;
  try {
    onnx = createRequire(__filename)("onnxruntime-node") as Onnx;
  } catch {
    return undefined;
  }
  const { width, heads } = encoder;
  const session = await onnx.InferenceSession.create(modelOf(encoder), {
    intraOpNumThreads: availableParallelism(),
    // Idle threads would spin, and take a core from the tagger.
    extra: { session: { intra_op: { allow_spinning: "0" } } },
  });
  return async (x, length) => {
    const rows = x.length / width;
    const shape = BigInt64Array.from([rows / length, length, heads, width / heads], BigInt);
    const outputs = await session.run({
      x: new onnx.Tensor("float32", x, [rows, width]),
      shape: new onnx.Tensor("int64", shape, [4]),
    });
    return Object.values(outputs)[0].data;
  };
}
