import { range } from "../../../lib/numeric/arrays.js";
import { isChinese } from "../../../lib/text/tokenise.js";
import { MARK } from "./id-file.js";
import type { Lexicon } from "./lexicon.js";
import type { Phrase } from "./phrases.js";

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
