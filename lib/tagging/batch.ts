import { padded } from "../numeric/layers/parameters.js";
import { mix } from "../numeric/random.js";
import { type Sentence, tally } from "../text/corpus.js";
import { tagsOf } from "./crf.js";
import type { Feature } from "./features.js";

/** Sentences as numbers, end to end. */
export interface Encoded {
  /** Where each sentence starts. */
  starts: Int32Array;
  /** By token: the number of its word, and its tag. */
  words: Int32Array;
  tags: Int32Array;
  /** The characters of word w are `letters` from `spelled[w]` up to `spelled[w + 1]`. */
  spelled: Int32Array;
  letters: Int32Array;
  /** A row of `width` features for each word, or for each token if they are `contextual`. */
  features: Float32Array;
  width: number;
  contextual: boolean;
}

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

/** The chance that a token's features are all hidden, so that spelling and context must do. */
const WORD_DROPOUT = 0.1;
const NOTHING = new Float32Array(0);

/** A word's characters, with every digit as 0, and of a long one only both ends. */
function lettersOf(word: string): string[] {
  const letters = Array.from(word.normalize().replace(/\d/g, "0") || " ");
  return letters.length > 24 ? [...letters.slice(0, 12), ...letters.slice(-12)] : letters;
}

/** The characters that get a vector. The rarest do not, so that "any other" is trained too. */
export function alphabetOf(corpus: readonly Sentence[]): string[] {
  const counts = new Map<string, number>();
  for (const [word, count] of tally(corpus.flatMap(({ tokens }) => tokens))) {
    for (const letter of lettersOf(word)) counts.set(letter, (counts.get(letter) ?? 0) + count);
  }
  return [...counts].flatMap(([letter, count]) => (count > 1 ? letter : []));
}

export const featureWidth = (features: readonly Feature[]): number =>
  padded(features.reduce((sum, { size }) => sum + size, 0));

/** Turns sentences into numbers. With `shared`, threads can read the features without a copy. */
export function encode(
  sentences: readonly Sentence[],
  alphabet: ReadonlyMap<string, number>,
  features: readonly Feature[],
  types: readonly string[],
  shared = false,
): Encoded {
  const numbers = new Map<string, number>();
  const words = sentences.flatMap(({ tokens }) =>
    tokens.map((token) => numbers.get(token) ?? numbers.set(token, numbers.size).size - 1),
  );
  const spellings = [...numbers.keys()].map((word) =>
    lettersOf(word).map((letter) => alphabet.get(letter) ?? 0),
  );
  const [width, contextual] = [
    featureWidth(features),
    features.some((feature) => feature.contextual),
  ];
  const bytes = 4 * width * (contextual ? words.length : numbers.size);
  const values = new Float32Array(shared ? new SharedArrayBuffer(bytes) : new ArrayBuffer(bytes));
  let row = 0;
  for (const tokens of contextual
    ? sentences.map((sentence) => sentence.tokens)
    : [[...numbers.keys()]]) {
    let column = 0;
    for (const feature of features) {
      feature.of(tokens).forEach((own, i) => values.set(own, (row + i) * width + column));
      column += feature.size;
    }
    row += tokens.length;
  }
  const offsets = (lengths: number[]): Int32Array => {
    let end = 0;
    return Int32Array.from([0, ...lengths], (length) => (end += length));
  };
  return {
    starts: offsets(sentences.map(({ tokens }) => tokens.length)),
    words: Int32Array.from(words),
    tags: Int32Array.from(sentences.flatMap((sentence) => tagsOf(sentence, types))),
    spelled: offsets(spellings.map(({ length }) => length)),
    letters: Int32Array.from(spellings.flat()),
    features: values,
    width,
    contextual,
  };
}

/** Gathers some sentences. With a seed it is for training, and a token's dropout depends on nothing else. */
export function batchOf(text: Encoded, sentences: Iterable<number>, seed?: number): Batch {
  const { starts, spelled, width, contextual } = text;
  const [words, letters] = [new Map<number, number>(), new Map<number, number>()];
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
      const [own, row] = [mix((seed ?? 0) + mix(token)), contextual ? token : word];
      const hidden = batch.seeds?.push(own) && (own >>> 0) / 2 ** 32 < WORD_DROPOUT;
      batch.features.push(
        hidden ? NOTHING : text.features.subarray(row * width, (row + 1) * width),
      );
      batch.words.push(number);
    }
  }
  return { ...batch, letters: [...letters.keys()] };
}

/** Cuts a list of sentences into runs of at most `most` sentences and about `tokens` tokens. */
export function runsOf(
  { starts }: Encoded,
  sentences: readonly number[],
  most: number,
  tokens = 3000,
): number[][] {
  const runs: number[][] = [];
  let size = Infinity;
  for (const s of sentences) {
    if (size >= tokens || runs[runs.length - 1].length >= most) {
      runs.push([]);
      size = 0;
    }
    runs[runs.length - 1].push(s);
    size += starts[s + 1] - starts[s];
  }
  return runs;
}
