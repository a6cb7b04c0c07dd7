// A thread of skip-gram training: it makes every pass over its own stretch of the text.
import { workerData } from "node:worker_threads";
import { Random } from "../../../lib/numeric/random.js";
import { Workspace } from "../../../lib/numeric/workspace.js";
import { END, readIds } from "./id-file.js";

/** Lists of numbers, one after another: list i is `items` from `starts[i]` up to `starts[i + 1]`. */
export interface Lists {
  starts: Int32Array;
  items: Int32Array;
}

/** The arrays lie in `memory`. */
export interface Job {
  memory: WebAssembly.Memory;
  descriptor: number;
  from: number;
  to: number;
  epochs: number;
  window: number;
  rate: number;
  seed: number;
  /** The floats in a row of `inputs` and `outputs`. */
  width: number;
  inputs: Float32Array;
  outputs: Float32Array;
  aliases: Int32Array;
  /** The probability that a row's occurrence is trained on. */
  keep: Float32Array;
  rows: Int32Array;
  /** The words of each phrase. Phrases have the last of the numbers in `rows`. */
  phrases: Lists;
  grams?: Lists;
  /** This thread's own: the kernel's two arrays, two vectors, and its share of work done. */
  room: Int32Array;
  before: Float32Array;
  gradients: Float32Array;
  done: Float32Array;
}

const job = workerData as Job;
const { inputs, outputs, aliases, keep, rows, phrases, grams, room, gradients, width, window } =
  job;
const line = new Int32Array(4096);
const bytes = 4 * width;
const { skipGram, seedSkipGram, axpy } = new Workspace(job.memory).kernels;
const random = new Random(job.seed);
const firstPhrase = rows.length - phrases.starts.length + 1;
const [roomAt, ownAt, beforeAt] = [room, gradients, job.before].map((own) => own.byteOffset);
const [inputsAt, outputsAt, aliasesAt] = [inputs, outputs, aliases].map((all) => all.byteOffset);
let size = 0;

/** Trains the `count` rows whose addresses are in `room` to predict a word. */
function predict(count: number, word: number, rate: number): void {
  skipGram(roomAt, beforeAt, count, word, outputsAt, bytes, aliasesAt, keep.length, rate);
}

/** With n-grams a word's vector is a mean, which is made once and predicts each context in turn. */
function trainComposed(lists: Lists, at: number, first: number, end: number, rate: number): void {
  const { starts, items } = lists;
  const from = starts[line[at]];
  const to = starts[line[at] + 1];
  gradients.fill(0);
  for (let g = from; g < to; g++) axpy(ownAt, inputsAt + bytes * items[g], 1 / (to - from), width);
  gradients.copyWithin(width, 0, width);
  room[16] = ownAt;
  for (let j = first; j < end; j++) if (j !== at) predict(1, line[j], rate);
  axpy(ownAt, ownAt + bytes, -1, width);
  for (let g = from; g < to; g++) axpy(inputsAt + bytes * items[g], ownAt, 1, width);
}

/** Trains on the rows gathered in `line`, and empties it. */
function train(rate: number): void {
  for (let i = 0; i < size && size > 1; i++) {
    const reach = 1 + random.below(window);
    const first = Math.max(0, i - reach);
    const end = Math.min(size, i + reach + 1);
    if (grams) trainComposed(grams, i, first, end, rate);
    else {
      for (let j = first, to = 16; j < end; j++)
        if (j !== i) room[(to += 2) - 2] = inputsAt + bytes * line[j];
      predict(end - first - 1, line[i], rate);
    }
  }
  size = 0;
}

const wordsOf = (phrase: number): Int32Array =>
  phrases.items.subarray(phrases.starts[phrase], phrases.starts[phrase + 1]);

function gather(id: number, rate: number): void {
  if (id < 0 || rows[id] < 0 || (keep[rows[id]] < 1 && random.uniform() > keep[rows[id]])) return;
  line[size++] = rows[id];
  if (size === line.length) train(rate);
}

seedSkipGram(random.below(2 ** 31));
let read = 0;
for (let epoch = 0; epoch < job.epochs; epoch++) {
  for (const block of readIds(job.descriptor, job.from, job.to, line.length)) {
    const rate = job.rate * Math.max(1e-3, 1 - job.done[0]);
    for (const id of block) {
      if (id === END) train(rate);
      // A phrase is joined half of the time, so that its words get vectors too.
      else if (id < firstPhrase || (rows[id] >= 0 && random.uniform() < 0.5)) gather(id, rate);
      else for (const word of wordsOf(id - firstPhrase)) gather(word, rate);
    }
    job.done[0] = (read += block.length) / (job.epochs * (job.to - job.from));
  }
}
train(job.rate * 1e-3);
