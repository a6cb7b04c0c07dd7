import { count, InputError } from "../errors.js";
import { host } from "../host.js";
import { limits } from "../limits.js";
import { padded } from "../numeric/layers/parameters.js";
import { type Sentence, tally, type Tokens } from "../text/corpus.js";
import type { CachedRows, FeatureColumns } from "./feature.js";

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

/** A word's characters, with every digit as 0, and of a long one only both ends. */
function lettersOf(word: string): string[] {
  const letters = Array.from(word.normalize().replace(/\d/g, "0") || " ");
  return letters.length > 24 ? [...letters.slice(0, 12), ...letters.slice(-12)] : letters;
}

/** The characters that get a vector. The rarest do not, so that "any other" is trained too. */
export function alphabetOf(corpus: readonly Pick<Sentence, "tokens">[]): string[] {
  const counts = new Map<string, number>();
  for (const [word, times] of tally(corpus.flatMap(({ tokens }) => tokens))) {
    for (const letter of lettersOf(word)) counts.set(letter, (counts.get(letter) ?? 0) + times);
  }
  return [...counts].flatMap(([letter, times]) => (times > 1 ? letter : []));
}

export const featureWidth = (features: readonly FeatureColumns[]): number =>
  padded(features.reduce((sum, { size }) => sum + size, 0));

export interface EncodeOptions {
  /** By token. Default: those of the sentences' spans. */
  tags?: readonly number[];
  /** For sentences that are trained or judged on: this cache keeps them, and threads share them. */
  cachedRows?: CachedRows;
  onProgress?: (text: string) => void;
}

/** Writes each feature's columns: in a row for each word, or with `words` in one for each token. */
async function stack(
  features: readonly FeatureColumns[],
  sentences: readonly Tokens[],
  vocabulary: Tokens,
  words: readonly number[] | undefined,
  { cachedRows, onProgress }: EncodeOptions,
): Promise<Float32Array> {
  const width = featureWidth(features);
  const rows = (words ?? vocabulary).length;
  if (width * rows > limits.featureValues)
    throw new InputError(
      `${count(rows)} tokens with ${count(width)} features each are past the limit of ${count(limits.featureValues)} values; use fewer sentences`,
    );
  const bytes = 4 * width * rows;
  const values = new Float32Array(cachedRows ? host.buffer(bytes) : new ArrayBuffer(bytes));
  let column = 0;
  for (const feature of features) {
    const { size, standardisation } = feature;
    const put = (row: number, from: Float32Array, at: number): void => {
      const start = row * width + column;
      values.set(from.subarray(at * size, (at + 1) * size), start);
      if (!standardisation) return;
      const { means, scales } = standardisation;
      for (let i = 0; i < size; i++) values[start + i] = (values[start + i] - means[i]) * scales[i];
    };
    if (feature.contextual) {
      for (let first = 0, row = 0; first < sentences.length; first += 1000) {
        onProgress?.(`features: ${count(first)} of ${count(sentences.length)} sentences`);
        const chunk = sentences.slice(first, first + 1000);
        for (const ofSentence of await (cachedRows?.(feature, chunk) ?? feature.of(chunk)))
          for (let at = 0; at < ofSentence.length / size; at++) put(row++, ofSentence, at);
      }
    } else {
      const [ofVocabulary] = await feature.of([vocabulary]);
      for (let row = 0; row < rows; row++) put(row, ofVocabulary, words ? words[row] : row);
    }
    column += size;
  }
  return values;
}

/** Turns sentences into numbers. */
export async function encode(
  sentences: readonly Tokens[],
  alphabet: ReadonlyMap<string, number>,
  features: readonly FeatureColumns[],
  options: EncodeOptions & { tags: readonly number[] },
): Promise<Encoded> {
  const numbers = new Map<string, number>();
  const words = sentences.flatMap((tokens) =>
    tokens.map((token) => numbers.get(token) ?? numbers.set(token, numbers.size).size - 1),
  );
  const vocabulary = [...numbers.keys()];
  const spellings = vocabulary.map((word) =>
    lettersOf(word).map((letter) => alphabet.get(letter) ?? 0),
  );
  const contextual = features.some((feature) => feature.contextual);
  const offsets = (lengths: number[]): Int32Array => {
    let end = 0;
    return Int32Array.from([0, ...lengths], (length) => (end += length));
  };
  return {
    starts: offsets(sentences.map(({ length }) => length)),
    words: Int32Array.from(words),
    tags: Int32Array.from(options.tags),
    spelled: offsets(spellings.map(({ length }) => length)),
    letters: Int32Array.from(spellings.flat()),
    features: await stack(features, sentences, vocabulary, contextual ? words : undefined, options),
    width: featureWidth(features),
    contextual,
  };
}
