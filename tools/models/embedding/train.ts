import { once } from "node:events";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { range } from "../../../lib/numeric/arrays.js";
import { padded } from "../../../lib/numeric/layers/parameters.js";
import { Random } from "../../../lib/numeric/random.js";
import { mean, sum } from "../../../lib/numeric/statistics.js";
import { Workspace } from "../../../lib/numeric/workspace.js";
import { sharedMemory, SMALL_THREAD } from "../../io/threads/memory.js";
import type { IdFile } from "./id-file.js";
import { type Phrase, subwordRows, type Vocabulary } from "./vocabulary.js";
import type { Job, Lists } from "./worker.js";

interface Training {
  dimensions: number;
  epochs: number;
  window: number;
  subwords: boolean;
  threads: number;
  seed: number;
  onProgress: (done: number) => void;
}

/** word2vec's threshold for thinning out frequent words, and its starting rate for skip-gram. */
const SAMPLE = 1e-3;
const RATE = 0.025;

/** Walker's table for drawing by weight: for each item, its probability out of 2³⁰ and its alias. */
export function aliasTable(weights: readonly number[]): Int32Array {
  const average = mean(weights);
  const shares = weights.map((weight) => weight / average);
  const table = new Int32Array(2 * shares.length).fill(2 ** 30);
  const [small, large] = [true, false].map((side) =>
    range(shares.length).filter((i) => shares[i] < 1 === side),
  );
  for (let poor = small.pop(); poor !== undefined && large.length > 0; poor = small.pop()) {
    const rich = large[large.length - 1];
    table.set([shares[poor] * 2 ** 30, rich], 2 * poor);
    if ((shares[rich] -= 1 - shares[poor]) < 1) small.push(large.pop() ?? rich);
  }
  return table;
}

function listsIn(space: Workspace, lists: readonly number[][]): Lists {
  let end = 0;
  return {
    starts: space.integers([0, ...lists.map(({ length }) => (end += length))]),
    items: space.integers(lists.flat()),
  };
}

/** Trains skip-gram on a text, and returns the vocabulary's matrix. */
export async function trainSkipGram(
  text: IdFile,
  vocabulary: Vocabulary,
  phrases: readonly Phrase[],
  training: Training,
): Promise<Float32Array> {
  const { dimensions, epochs, window, threads, onProgress } = training;
  const { words, counts } = vocabulary;
  // All the threads share this one workspace, so it may be a large one.
  const space = new Workspace(sharedMemory(4));
  const random = new Random(training.seed);
  const width = padded(dimensions);
  const subwords = training.subwords ? subwordRows(words) : undefined;
  const inputs = space.floats((subwords?.size ?? words.length) * width);
  for (let at = 0; at < inputs.length; at += width)
    for (let j = 0; j < dimensions; j++) inputs[at + j] = (2 * random.uniform() - 1) / dimensions;
  const often = SAMPLE * sum(counts);
  const wordsOfPhrases = phrases.map((phrase) => phrase.words);
  const shared = {
    memory: space.memory,
    descriptor: text.descriptor,
    epochs,
    window,
    rate: subwords ? 2 * RATE : RATE,
    width,
    inputs,
    outputs: space.floats(words.length * width),
    aliases: space.integers(aliasTable(counts.map((count) => count ** 0.75))),
    keep: space.floats(counts.map((count) => Math.sqrt(often / count) + often / count)),
    rows: space.integers(vocabulary.rows),
    phrases: listsIn(space, wordsOfPhrases),
    grams: subwords && listsIn(space, subwords.lists),
  };
  const jobs = range(threads).map((i): Job => ({
    ...shared,
    from: Math.floor((text.length * i) / threads),
    to: Math.floor((text.length * (i + 1)) / threads),
    seed: random.below(2 ** 31),
    room: space.integers(16 + 20 * window),
    before: space.floats(6 * width),
    gradients: space.floats(2 * width),
    done: space.floats(1),
  }));
  const workers = jobs.map(
    (workerData) =>
      new Worker(join(__dirname, "worker.js"), { workerData, resourceLimits: SMALL_THREAD }),
  );
  const timer = setInterval(() => onProgress(mean(jobs.map(({ done }) => done[0]))), 500);
  try {
    await Promise.all(workers.map((worker) => once(worker, "exit")));
  } finally {
    clearInterval(timer);
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
  const matrix = new Float32Array(words.length * dimensions);
  words.forEach((_, row) => {
    const pieces = subwords?.lists[row] ?? [row];
    for (const piece of pieces)
      for (let j = 0; j < dimensions; j++)
        matrix[row * dimensions + j] += inputs[piece * width + j] / pieces.length;
  });
  return matrix;
}
