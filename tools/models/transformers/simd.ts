// An encoder on our own kernels. Each thread runs whole batches, on one shared copy of the weights.
import { once } from "node:events";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { Workspace } from "../../../lib/numeric/workspace.js";
import { sharedMemory } from "../../io/threads/memory.js";
import { type LoadedStack, loadStack, runStack, scratchFloats } from "./simd-layers.js";
import type { Batch, Runtime, RuntimeOptions, Stack } from "./stack.js";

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
