// An encoder on our own kernels. Each thread runs whole batches, on one shared copy of the weights.
import { once } from "node:events";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { range } from "../../../lib/numeric/arrays.js";
import { block, type Block, move, transposed } from "../../../lib/numeric/layers/parameters.js";
import { standardise } from "../../../lib/numeric/layers/standardise.js";
import { Workspace } from "../../../lib/numeric/workspace.js";
import { sharedMemory } from "../../io/threads/memory.js";
import type { Affine, Batch, Runtime, RuntimeOptions, Stack } from "./stack.js";

interface Weights {
  weight: Float32Array;
  bias: Float32Array;
}

/** A dense layer in strips of outputs. A strip's matrix has a row for each input. */
type Dense = Weights[];

/** A stack whose weights lie in a workspace. It can be sent to another thread. */
type LoadedStack = Stack<Dense, Weights>;

/** Columns of a matrix that are multiplied together: a narrow strip stays in the cache. */
const STRIP = 96;

/** x · Φ(x), by Abramowitz and Stegun's formula 7.1.26, which is within 2e-7 of erf. */
function gelu(space: Workspace, values: Float32Array): void {
  const bell = space.floats(values.length);
  for (let i = 0; i < values.length; i++) bell[i] = -0.5 * values[i] * values[i];
  space.kernels.exp(bell.byteOffset, bell.length);
  for (let i = 0; i < values.length; i++) {
    const size = Math.abs(values[i]);
    const t = 1 / (1 + 0.3275911 * Math.SQRT1_2 * size);
    const upper = 1.421413741 + t * (-1.453152027 + t * 1.061405429);
    const tail = t * (0.254829592 + t * (-0.284496736 + t * upper)) * bell[i];
    values[i] = 0.5 * (values[i] + size - size * tail);
  }
}

function normalise(space: Workspace, x: Block, { weight, bias }: Weights, epsilon: number): void {
  const { values, columns } = standardise(space, x, epsilon).outputs;
  for (let first = 0; first < values.length; first += columns)
    for (let j = 0; j < columns; j++) x.values[first + j] = values[first + j] * weight[j] + bias[j];
}

/** Each head's softmax(q kᵀ / √d) v, for sequences of one length. */
function attend(space: Workspace, qkv: Block[], length: number, heads: number): Block {
  const width = qkv[0].columns;
  const size = width / heads;
  const outputs = block(space, qkv[0].values.length / width, width);
  for (let first = 0; first < outputs.values.length; first += length * width) {
    for (let column = first; column < first + width; column += size) {
      space.scope(() => {
        const [q, k, v, read] = [0, 1, 2, 3].map(() => block(space, length, size));
        [q, k, v].forEach((part, i) => move(space, part, { ...qkv[i], column }, length, size));
        const scores = space.floats(length * length);
        space.addProduct(scores, q.values, transposed(space, k, length), length, length, size);
        for (let at = 0; at < scores.length; at += length) {
          const row = scores.subarray(at, at + length);
          let top = -Infinity;
          let total = 0;
          for (let i = 0; i < length; i++) top = Math.max(top, row[i]);
          for (let i = 0; i < length; i++) row[i] = (row[i] - top) / Math.sqrt(size);
          space.kernels.exp(row.byteOffset, length);
          for (let i = 0; i < length; i++) total += row[i];
          space.kernels.scale(row.byteOffset, 1 / total, length);
        }
        space.addProduct(read.values, scores, v.values, length, size, length);
        move(space, { ...outputs, column }, read, length, size);
      });
    }
  }
  return outputs;
}

function applyDense(space: Workspace, strips: Dense, x: Block): Block {
  const width = strips.reduce((sum, { bias }) => sum + bias.length, 0);
  const rows = x.values.length / x.columns;
  const outputs = block(space, rows, width);
  strips.forEach(({ weight, bias }, s) =>
    space.scope(() => {
      const strip = block(space, rows, bias.length);
      move(space, strip, { values: bias, columns: 0 }, rows, strip.columns);
      space.addProduct(strip.values, x.values, weight, rows, strip.columns, x.columns);
      move(space, { ...outputs, column: s * STRIP }, strip, rows, strip.columns);
    }),
  );
  return outputs;
}

function loadDense(space: Workspace, dense: Affine): Dense {
  const [outputs, inputs] = dense.weight.shape;
  return range(Math.ceil(outputs / STRIP)).map((s): Weights => {
    const columns = Math.min(STRIP, outputs - s * STRIP);
    const bias = dense.bias.read(space.floats(columns), s * STRIP);
    const weight = space.floats(columns * inputs);
    space.scope(() => {
      const rows = dense.weight.read(space.floats(weight.length), s * STRIP * inputs);
      space.kernels.transpose(weight.byteOffset, rows.byteOffset, columns, inputs);
    });
    return { weight, bias };
  });
}

function loadStack(space: Workspace, stack: Stack): LoadedStack {
  const loadNorm = ({ weight, bias }: Affine): Weights => ({
    weight: space.floats(weight.read()),
    bias: space.floats(bias.read()),
  });
  return {
    ...stack,
    norm: loadNorm(stack.norm),
    layers: stack.layers.map((layer) => ({
      qkv: layer.qkv.map((dense) => loadDense(space, dense)),
      merge: loadDense(space, layer.merge),
      firstNorm: loadNorm(layer.firstNorm),
      feedForwardUp: loadDense(space, layer.feedForwardUp),
      feedForwardDown: loadDense(space, layer.feedForwardDown),
      secondNorm: loadNorm(layer.secondNorm),
    })),
  };
}

/** A bound on what `runStack` allocates for `rows` sub-tokens, in sequences of up to `longest`. */
function scratchFloats(stack: Stack, rows: number, longest: number): number {
  const innerWidth = stack.layers[0].feedForwardUp.weight.shape[0];
  const attention = longest * (longest + (5 * stack.width) / stack.heads);
  const alignment = 1024;
  return rows * (8 * stack.width + 2 * innerWidth + STRIP) + attention + alignment;
}

/** The wanted rows' states. */
function runStack(
  space: Workspace,
  { width, heads, epsilon, norm, layers }: LoadedStack,
  { embedded, length, wanted }: Batch,
  state: RuntimeOptions["state"],
): Float32Array {
  return space.scope(() => {
    const x = { values: space.floats(embedded), columns: width };
    const mean = space.floats(embedded.length);
    space.scope(() => normalise(space, x, norm, epsilon));
    for (const { qkv, merge, firstNorm, feedForwardUp, feedForwardDown, secondNorm } of layers) {
      space.scope(() => {
        const parts = qkv.map((dense) => applyDense(space, dense, x));
        const attended = attend(space, parts, length, heads);
        space.axpy(x.values, applyDense(space, merge, attended).values, 1);
        normalise(space, x, firstNorm, epsilon);
      });
      space.scope(() => {
        const inner = applyDense(space, feedForwardUp, x);
        gelu(space, inner.values);
        space.axpy(x.values, applyDense(space, feedForwardDown, inner).values, 1);
        normalise(space, x, secondNorm, epsilon);
      });
      space.axpy(mean, x.values, 1 / layers.length);
    }
    const states = state === "mean" ? mean : x.values;
    const rows = new Float32Array(wanted.length * width);
    wanted.forEach((row, i) =>
      rows.set(states.subarray(row * width, (row + 1) * width), i * width),
    );
    return rows;
  });
}

const BATCH_ROWS = 256;
/** With more, a large model's threads would not fit in WebAssembly's memory. */
const MOST_THREADS = 32;

interface Lane {
  memory: WebAssembly.Memory;
  stack: LoadedStack;
  state: RuntimeOptions["state"];
  /** The part of the memory that is this thread's alone. */
  scratch: Float32Array;
}

function serve({ memory, stack, state, scratch: { byteOffset, byteLength } }: Lane): void {
  const space = new Workspace(memory, byteOffset, byteOffset + byteLength);
  parentPort?.on("message", (batch: Batch) => {
    parentPort?.postMessage(runStack(space, stack, batch, state));
  });
}

/** No sequence may have more than `longest` sub-tokens. */
export function simdRuntime(given: Stack, options: RuntimeOptions, longest: number): Runtime {
  const space = new Workspace(sharedMemory(4));
  const stack = loadStack(space, given);
  const workers: Worker[] = [];
  const idle: Worker[] = [];

  function startWorker(): Worker {
    const scratch = space.floats(scratchFloats(given, BATCH_ROWS + longest, longest));
    const lane: Lane = { memory: space.memory, stack, state: options.state, scratch };
    const worker = new Worker(__filename, { workerData: { lane } });
    workers.push(worker);
    return worker;
  }

  return {
    async run(batch) {
      const worker = idle.pop() ?? startWorker();
      worker.ref();
      worker.postMessage(batch);
      const [states] = (await once(worker, "message")) as [Float32Array];
      // An idle thread must not keep the process alive.
      worker.unref();
      idle.push(worker);
      return states;
    },
    batchRows: BATCH_ROWS,
    lanes: Math.min(options.threads, MOST_THREADS),
    async close() {
      await Promise.all(workers.map((worker) => worker.terminate()));
    },
  };
}

if (!isMainThread && require.main === module) serve((workerData as { lane: Lane }).lane);
