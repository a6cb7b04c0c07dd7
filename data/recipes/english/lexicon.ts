// The tagger's word vectors: part of GloVe, coarsely rounded, and how Wikipedia writes each word.
import { centroid } from "../../../lib/numeric/arrays.js";
import { tally } from "../../../lib/text/corpus.js";
import { WordVectors } from "../../../lib/vectors/word-vectors.js";
import { LARGEST_LEVEL } from "./pack.js";

/** About two and a half bits for each of GloVe's values. */
const STEP = 0.4;
/** Past this rank in GloVe, only words that may be names get a vector. */
const COMMON_WORDS = 30_000;
/** GloVe has no capitals, so it would take these for "us". */
const UNITED_STATES = ["US", "U.S.", "U.S"];

/** How often a word is written in each way, where it follows a word in lower case or a name. */
interface Writings {
  small: number;
  capitalised: number;
  allCapitals: number;
}

/** By word in lower case. */
export type Casing = ReadonlyMap<string, Writings>;

function* innerWords(sentences: readonly string[]): Generator<string> {
  for (const sentence of sentences) yield* sentence.match(/(?<=[a-z,] )[\p{L}-]+/gu) ?? [];
}

export function casingOf(sentences: readonly string[]): Casing {
  const casing = new Map<string, Writings>();
  for (const [word, times] of tally(innerWords(sentences))) {
    const small = word.toLowerCase();
    const writings = casing.get(small) ?? { small: 0, capitalised: 0, allCapitals: 0 };
    if (word === small) writings.small += times;
    else if (word === word.toUpperCase()) writings.allCapitals += times;
    else writings.capitalised += times;
    casing.set(small, writings);
  }
  return casing;
}

/** From −1 for a word that is always small, to 1 for one that never is. Rare words lie near 0. */
export function capitalLeaning(casing: Casing, word: string): number {
  const { small = 0, capitalised = 0, allCapitals = 0 } = casing.get(word) ?? {};
  return (capitalised + allCapitals - small) / (capitalised + allCapitals + small + 1);
}

/** The share of a word's uses that are all in capitals. */
export function acronymShare(casing: Casing, word: string): number {
  const { small = 0, capitalised = 0, allCapitals = 0 } = casing.get(word) ?? {};
  return allCapitals / (capitalised + allCapitals + small + 1);
}

export function packedVectors(glove: WordVectors, casing: Casing, size: number): WordVectors {
  const mayBeName = (word: string): boolean =>
    /^\p{L}+$/u.test(word) && capitalLeaning(casing, word) >= 0;
  const chosen = glove.words.filter((word, rank) => rank < COMMON_WORDS || mayBeName(word));
  const words = [...chosen.slice(0, size), ...UNITED_STATES];
  const dimensions = glove.dimensions + 2;
  const matrix = new Float32Array(words.length * dimensions);
  words.forEach((word, row) => {
    const meanings = UNITED_STATES.includes(word) ? ["usa", "america"] : [word];
    const vector = centroid(meanings.map((meaning) => glove.vector(glove.find(meaning))));
    const levels = [
      ...vector.map((value) => value / STEP),
      5 * capitalLeaning(casing, meanings[0]),
      5 * acronymShare(casing, meanings[0]),
    ];
    const clamped = levels.map((level) => Math.max(-LARGEST_LEVEL, Math.min(LARGEST_LEVEL, level)));
    matrix.set(clamped.map(Math.round), row * dimensions);
  });
  return new WordVectors(words, dimensions, matrix);
}
