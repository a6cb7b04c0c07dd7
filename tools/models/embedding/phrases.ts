import { END, type IdFile } from "./id-file.js";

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
