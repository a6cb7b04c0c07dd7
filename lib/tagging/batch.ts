import { mix, type Random } from "../numeric/random.js";
import type { Encoded } from "./encode.js";

/** What the network takes. It has one input row for each token, unless `rows` shares them. */
export interface Batch {
  lengths: number[];
  tags: number[];
  rows?: number[];
  /** By input row: its features, the number of its spelling, and in training its dropout's seed. */
  features: Float32Array[];
  words: number[];
  seeds?: number[];
  /** The distinct words, as sequences of places in `letters`. */
  spellings: { lengths: number[]; rows: number[] };
  letters: number[];
}

/** The probability that a token's features are all hidden, so that spelling and context must do. */
const WORD_DROPOUT = 0.1;
const NOTHING = new Float32Array(0);

/** Gathers some sentences. With a seed it is for training, and a token's dropout depends on nothing else. */
export function batchOf(text: Encoded, sentences: Iterable<number>, seed?: number): Batch {
  const { starts, spelled, width, contextual } = text;
  const words = new Map<number, number>();
  const letters = new Map<number, number>();
  const batch: Batch = {
    lengths: [],
    tags: [],
    features: [],
    words: [],
    spellings: { lengths: [], rows: [] },
    letters: [],
  };
  if (seed !== undefined) batch.seeds = [];
  else if (!contextual) batch.rows = [];
  for (const s of sentences) {
    batch.lengths.push(starts[s + 1] - starts[s]);
    for (let token = starts[s]; token < starts[s + 1]; token++) {
      const word = text.words[token];
      const known = words.get(word);
      const number = known ?? words.set(word, words.size).size - 1;
      if (known === undefined) {
        batch.spellings.lengths.push(spelled[word + 1] - spelled[word]);
        for (let at = spelled[word]; at < spelled[word + 1]; at++) {
          batch.spellings.rows.push(
            letters.get(text.letters[at]) ?? letters.set(text.letters[at], letters.size).size - 1,
          );
        }
      }
      batch.tags.push(text.tags[token]);
      if (batch.rows?.push(number) && known !== undefined) continue;
      const tokenSeed = mix((seed ?? 0) + mix(token));
      const row = contextual ? token : word;
      const hidden = batch.seeds?.push(tokenSeed) && (tokenSeed >>> 0) / 2 ** 32 < WORD_DROPOUT;
      batch.features.push(
        hidden ? NOTHING : text.features.subarray(row * width, (row + 1) * width),
      );
      batch.words.push(number);
    }
  }
  return { ...batch, letters: [...letters.keys()] };
}

/** A batch ends once it has this many tokens. */
export const BATCH_TOKENS = 3000;

export const sentenceLength = ({ starts }: Encoded, sentence: number): number =>
  starts[sentence + 1] - starts[sentence];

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
