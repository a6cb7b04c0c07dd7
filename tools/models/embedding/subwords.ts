import { tally } from "../../../lib/text/corpus.js";
import { isChinese } from "../../../lib/text/tokenise.js";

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
