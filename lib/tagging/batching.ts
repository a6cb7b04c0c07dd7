import type { Random } from "../numeric/random.js";

/** A run ends once it has so many tokens, or so many sentences. */
export interface RunLimits {
  tokens: number;
  sentences?: number;
}

/** Cuts a list of sentences into runs, in order. */
export function inRuns<T>(
  all: readonly T[],
  lengthOf: (sentence: T) => number,
  { tokens, sentences = Infinity }: RunLimits,
): T[][] {
  const runs: T[][] = [];
  let size = Infinity;
  for (const sentence of all) {
    if (size >= tokens || runs[runs.length - 1].length >= sentences) {
      runs.push([]);
      size = 0;
    }
    runs[runs.length - 1].push(sentence);
    size += lengthOf(sentence);
  }
  return runs;
}

/**
 * Shuffled batches, within which the lengths are alike: that keeps an LSTM's steps full. `noise` on
 * the logarithms of the lengths gives a sentence other company in each epoch.
 */
export function batchesByLength<T>(
  all: readonly T[],
  lengthOf: (sentence: T) => number,
  limits: RunLimits & { noise: number },
  random: Random,
): T[][] {
  const ordered = all
    .map((sentence) => ({
      sentence,
      key: Math.log(lengthOf(sentence) + 2) + limits.noise * random.normal(),
    }))
    .sort((a, b) => a.key - b.key)
    .map(({ sentence }) => sentence);
  return random.sample(inRuns(ordered, lengthOf, limits));
}
