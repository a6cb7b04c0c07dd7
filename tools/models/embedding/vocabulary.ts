import { range } from "../../../lib/numeric/arrays.js";
import { tally } from "../../../lib/text/corpus.js";
import { isChinese } from "../../../lib/text/tokenise.js";
import { END, type IdFile, MARK } from "./id-file.js";
import type { Lexicon } from "./lexicon.js";

/** Words that are joined into one token, with the text that it is given if it is a listed name. */
export interface Phrase {
  words: number[];
  name?: string;
  count: number;
}

/** Two words are a phrase if their normalised pointwise mutual information reaches this. */
const BOND = 0.6;

/** The pairs of words that occur together at least `least` times, and far more than by chance. */
export function frequentPairs(
  file: IdFile,
  counts: readonly number[],
  tokens: number,
  least: number,
): Phrase[] {
  const pairs = new Map<number, number>();
  const size = counts.length;
  const bond = (a: number, b: number, together: number): number =>
    Math.log((together * tokens) / (counts[a] * counts[b])) / Math.log(tokens / together);
  // A word can bond only with one of like frequency, which spares counting most pairs.
  const widest = Float64Array.from(counts, (times) =>
    times < least ? 0 : tokens * (times / tokens) ** BOND,
  );
  const room = Math.min(2 ** 23, 2 ** 16 + 4 * size);
  let last = END;

  for (const block of file.blocks()) {
    for (const id of block) {
      const areWords = id >= 0 && last >= 0 && id !== last;
      if (areWords && counts[id] <= widest[last] && counts[last] <= widest[id])
        pairs.set(last * size + id, (pairs.get(last * size + id) ?? 0) + 1);
      last = id;
    }
    // Memory follows the vocabulary: when the table is full, the rarest pairs are forgotten.
    for (let floor = 1; pairs.size > room; floor++)
      for (const [key, together] of pairs) if (together <= floor) pairs.delete(key);
  }
  return [...pairs].flatMap(([key, together]) => {
    const a = Math.floor(key / size);
    const b = key % size;
    return together >= least && bond(a, b, together) >= BOND ? [{ words: [a, b], count: 0 }] : [];
  });
}

/**
 * Copies a text with the longest phrase at each place joined, and counts the phrases. Phrase i
 * becomes the number `first` + i.
 */
export function joinPhrases(
  from: IdFile,
  to: IdFile,
  phrases: readonly Phrase[],
  first: number,
): void {
  const starting = new Array<number[] | undefined>(first).fill(undefined);
  phrases.forEach(({ words }, i) => (starting[words[0]] ??= []).push(i));
  for (const list of starting)
    list?.sort((a, b) => phrases[b].words.length - phrases[a].words.length);
  const longest = phrases.reduce((most, { words }) => Math.max(most, words.length), 1);
  function join(ids: Int32Array, until: number): Int32Array {
    let at = 0;
    while (at < until) {
      const standsHere = (i: number): boolean =>
        phrases[i].words.every((word, k) => ids[at + k] === word);
      const found = ids[at] < 0 ? undefined : starting[ids[at]]?.find(standsHere);
      to.push(found === undefined ? ids[at] : first + found);
      if (found !== undefined) phrases[found].count++;
      at += found === undefined ? 1 : phrases[found].words.length;
    }
    return ids.subarray(at);
  }
  let rest: Int32Array = new Int32Array(0);
  for (const block of from.blocks()) {
    const ids = new Int32Array(rest.length + block.length);
    ids.set(rest);
    ids.set(block, rest.length);
    rest = join(ids, ids.length - longest);
  }
  join(rest, rest.length);
  to.flush();
}

/** The words and phrases that get a vector, most frequent first. */
export interface Vocabulary {
  words: string[];
  counts: number[];
  /** The row of each word's number and then of each phrase's, or −1. */
  rows: Int32Array;
}

/** The names that are cut into several tokens, all of which the text has. */
export function namePhrases(lexicon: Lexicon, names: readonly string[]): Phrase[] {
  return names.flatMap((name) => {
    const chunks = name.split(" ").map((chunk) => lexicon.cut(chunk));
    const words = chunks
      .flat()
      .map((token) => (lexicon.isWord(token) ? lexicon.idOf(token) : MARK));
    if (words.length < 2 || words[0] === MARK || !words.every((id) => id !== undefined)) return [];
    return [{ words, name: chunks.map((tokens) => tokens.join("")).join("_"), count: 0 }];
  });
}

export function vocabularyOf(
  lexicon: Lexicon,
  phrases: readonly Phrase[],
  options: { minCount: number; lowerCase: boolean },
): Vocabulary {
  const forms = lexicon.usualForms();
  const joined = phrases.map(({ words, name }) => {
    const written = name === undefined ? words.map((id) => forms[id]) : [name];
    return written.join(written.every(isChinese) ? "" : "_");
  });
  const texts = forms.concat(joined);
  const counts = lexicon.counts.concat(phrases.map(({ count }) => count));
  const rows = new Int32Array(texts.length).fill(-1);
  const vocabulary: Vocabulary = { words: [], counts: [], rows };
  // A phrase may be spelled like a word, and then shares its row.
  const taken = new Map<string, number>();
  const frequent = range(texts.length).filter((id) => counts[id] >= options.minCount);
  for (const id of frequent.sort((a, b) => counts[b] - counts[a])) {
    const lower = texts[id].toLowerCase();
    if (!taken.has(lower)) {
      taken.set(lower, vocabulary.words.push(options.lowerCase ? lower : texts[id]) - 1);
      vocabulary.counts.push(counts[id]);
    }
    rows[id] = taken.get(lower) ?? -1;
  }
  return vocabulary;
}

/** A word's character n-grams, with its edges marked: of 3 to 5 characters, or 1 and 2 in Chinese. */
function gramsOf(word: string): string[] {
  const characters = ["<", ...Array.from(word.toLowerCase()), ">"];
  const grams = (isChinese(word) ? [1, 2] : [3, 4, 5]).flatMap((size) =>
    characters.slice(size - 1).map((_, i) => characters.slice(i, i + size).join("")),
  );
  return [...new Set(grams)].filter((gram) => gram !== "<" && gram !== ">");
}

/**
 * For each word, the rows whose mean is its vector: its own, and one after the words' for each
 * n-gram that it shares with another word. `size` counts the rows of both kinds.
 */
export function subwordRows(words: readonly string[]): { lists: number[][]; size: number } {
  function* all(): Generator<string> {
    for (const word of words) yield* gramsOf(word);
  }
  const shared = [...tally(all())].filter(([, count]) => count > 1);
  const rows = new Map(shared.map(([gram], i) => [gram, words.length + i]));
  const lists = words.map((word, row) => [
    row,
    ...gramsOf(word).flatMap((gram) => rows.get(gram) ?? []),
  ]);
  return { lists, size: words.length + rows.size };
}
