// Threads that each take a share of a batch. Weights and gradients pass through shared memory.
import { once } from "node:events";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { InputError } from "../../../lib/errors.js";
import { batchOf, sentenceLength } from "../../../lib/tagging/batch.js";
import type { Encoded } from "../../../lib/tagging/encode.js";
import { type Architecture, Network } from "../../../lib/tagging/network.js";
import type { TaggerResources } from "../../../lib/tagging/resources.js";
import "../../io/host.js";
import { cores } from "../../io/threads/cores.js";
import { SMALL_THREAD } from "../../io/threads/memory.js";

interface WorkerState {
  architecture: Architecture;
  text: Encoded;
  weights: Float32Array;
  /** The gradient, and after it the loss. */
  results: Float32Array;
  /** Whose turn it is, the seed, the number of sentences, and the sentences. */
  mailbox: Int32Array;
}

const IDLE = 0;
const BUSY = 1;
const FAILED = 2;

/** Waits until a worker's state is no longer `state`. Waking from sleep is slow, so it spins first. */
function waitWhile(mailbox: Int32Array, state: number): void {
  for (let spins = 0; Atomics.load(mailbox, 0) === state; spins++)
    if (spins > 20_000) Atomics.wait(mailbox, 0, state);
}

function announce(mailbox: Int32Array, state: number): void {
  Atomics.store(mailbox, 0, state);
  Atomics.notify(mailbox, 0);
}

function serve({ architecture, text, weights, results, mailbox }: WorkerState): void {
  const network = new Network(architecture);
  const { parameters } = network;
  parentPort?.postMessage("ready");
  try {
    for (;;) {
      waitWhile(mailbox, IDLE);
      parameters.weights.set(weights);
      results[weights.length] = network.learn(
        batchOf(text, mailbox.subarray(3, 3 + mailbox[2]), mailbox[1]),
      );
      results.set(parameters.gradient);
      announce(mailbox, IDLE);
      parameters.gradient.fill(0);
    }
  } catch {
    // The main thread then does this share itself, and meets the error in its own thread.
    announce(mailbox, FAILED);
  }
}

/** Undefined where one thread is all that there is, or all that a batch is worth. */
export const startWorkerPool: TaggerResources["startWorkers"] = async (network, text, options) => {
  const { batchSize } = options;
  const threads = Math.floor(Math.min(options.threads ?? Math.min(4, cores()), batchSize / 4));
  if (threads <= 1) return undefined;
  const { architecture, parameters, space } = network;
  const shared = (size: number): SharedArrayBuffer => new SharedArrayBuffer(4 * size);
  const weights = new Float32Array(shared(parameters.weights.length));
  const states = Array.from({ length: threads - 1 }, (): WorkerState => ({
    architecture,
    text,
    weights,
    results: new Float32Array(shared(weights.length + 1)),
    mailbox: new Int32Array(shared(3 + batchSize)),
  }));
  const received = space.floats(weights.length);
  const workers = states.map(
    (workerState) =>
      new Worker(__filename, { workerData: { workerState }, resourceLimits: SMALL_THREAD }),
  );
  const close = (): Promise<unknown> => Promise.all(workers.map((worker) => worker.terminate()));
  const starts = await Promise.allSettled(workers.map((worker) => once(worker, "message")));
  const failure = starts.find((start) => start.status === "rejected");
  if (failure) {
    // The threads that did start would keep the process alive for ever.
    await close();
    const error = failure.reason as Error;
    throw error.name === "InputError" ? new InputError(error.message) : error;
  }
  return {
    learn(sentences, seed) {
      const lengthOf = (s: number): number => sentenceLength(text, s);
      const shares = Array.from({ length: Math.min(threads, sentences.length) }, () => ({
        tokens: 0,
        sentences: [] as number[],
      }));
      for (const s of [...sentences].sort((a, b) => lengthOf(b) - lengthOf(a))) {
        const least = shares.reduce((best, share) => (share.tokens < best.tokens ? share : best));
        least.tokens += lengthOf(s) + 1;
        least.sentences.push(s);
      }
      const [mine, ...others] = shares.map((share) => share.sentences);
      if (others.length > 0) weights.set(parameters.weights);
      others.forEach((share, i) => {
        const { mailbox } = states[i];
        mailbox.set([seed, share.length, ...share], 1);
        if (mailbox[0] !== FAILED) announce(mailbox, BUSY);
      });
      return others.reduce(
        (loss, share, i) => {
          const { mailbox, results } = states[i];
          waitWhile(mailbox, BUSY);
          if (mailbox[0] === FAILED) return loss + network.learn(batchOf(text, share, seed));
          received.set(results.subarray(0, weights.length));
          space.axpy(parameters.gradient, received, 1);
          return loss + results[weights.length];
        },
        network.learn(batchOf(text, mine, seed)),
      );
    },
    close,
  };
};

if (!isMainThread && require.main === module)
  serve((workerData as { workerState: WorkerState }).workerState);
