import { count, InputError } from "../errors.js";
import { limits } from "../limits.js";
import { sum } from "../numeric/statistics.js";
import type { Tokens } from "../text/corpus.js";
import { romanise, spellingLevel } from "./spelling.js";

const STEM = 6;

/** One side of a parallel text, with its words as numbers. */
export interface Side {
  /** Each sentence's words, in lower case. */
  sentences: Int32Array[];
  /** By word: itself, how often it occurs, its Latin form, and its stem. */
  words: string[];
  counts: number[];
  roman: string[];
  stems: number[];
  /** By stem: its share of all tokens. */
  shares: number[];
}

export function sideOf(sentences: readonly Tokens[]): Side {
  const words = new Map<string, number>();
  const stems = new Map<string, number>();
  const side: Side = { sentences: [], words: [], counts: [], roman: [], stems: [], shares: [] };
  const numberOf = (token: string): number => {
    const word = token.normalize().toLowerCase();
    let id = words.get(word);
    if (id === undefined) {
      // A word's first letters stand for its stem, which pools the forms of a small corpus.
      const stem = /\d/.test(word) ? word : word.slice(0, STEM);
      words.set(word, (id = words.size));
      if (!stems.has(stem)) stems.set(stem, side.shares.push(0) - 1);
      side.words.push(word);
      side.counts.push(0);
      side.roman.push(romanise(word));
      side.stems.push(stems.get(stem) ?? 0);
    }
    side.counts[id]++;
    side.shares[side.stems[id]]++;
    return id;
  };
  side.sentences = sentences.map((tokens) => Int32Array.from(tokens, numberOf));
  const tokens = sum(side.counts);
  side.shares = side.shares.map((n) => n / tokens);
  return side;
}

/** A cell for each source token with each token of its translation, sentence by sentence. */
interface WordPairs {
  /** Where each sentence's cells start. They are row-major, with a row for each source token. */
  starts: number[];
  /** By cell: the number of its pair of stems, and the likeness of its spellings out of 255. */
  pairs: Int32Array;
  spelling: Uint8Array;
  size: number;
}

/** Numbers the pairs. Going by source word needs no hash table, and compares each spelling once. */
export function wordPairs(source: Side, target: Side): WordPairs {
  const starts = [0];
  /** By source word: the sentence and the first cell of each occurrence. */
  const places: number[][] = source.counts.map(() => []);
  source.sentences.forEach((words, s) => {
    words.forEach((word, i) => places[word].push(s, starts[s] + i * target.sentences[s].length));
    starts.push(starts[s] + words.length * target.sentences[s].length);
  });
  const cells = starts[starts.length - 1];
  if (cells > limits.alignedPairs) {
    throw new InputError(
      `this text has ${count(cells)} pairs of tokens to compare, past the limit of ${count(limits.alignedPairs)}; project it in parts`,
    );
  }
  const pairs = new Int32Array(cells);
  const spelling = new Uint8Array(cells);
  const pairOfStem = new Int32Array(target.shares.length).fill(-1);
  const comparedWith = new Int32Array(target.counts.length).fill(-1);
  const likeness = new Uint8Array(target.counts.length);
  let size = 0;
  let firstOfStem = 0;
  let stem = -1;
  for (const word of [...places.keys()].sort((a, b) => source.stems[a] - source.stems[b])) {
    if (source.stems[word] !== stem) [stem, firstOfStem] = [source.stems[word], size];
    const sourceRoman = source.roman[word];
    for (let p = 0; p < places[word].length; p += 2) {
      const others = target.sentences[places[word][p]];
      for (let j = 0, cell = places[word][p + 1]; j < others.length; j++, cell++) {
        const other = others[j];
        if (comparedWith[other] !== word) {
          comparedWith[other] = word;
          likeness[other] = spellingLevel(sourceRoman, target.roman[other]);
          if (pairOfStem[target.stems[other]] < firstOfStem)
            pairOfStem[target.stems[other]] = size++;
        }
        pairs[cell] = pairOfStem[target.stems[other]];
        spelling[cell] = likeness[other];
      }
    }
  }
  return { starts, pairs, spelling, size };
}
