import { type Corpus, Random, range } from "../../../tools/index.js";

const CYRILLIC = new Map(
  Array.from("abdeiklmnorstu", (letter, i) => [letter, "абдеиклмнорсту"[i]]),
);

/**
 * A made-up text and its translation, with the right tags on both. The translation is in another
 * script, has no capitals, reverses the order of phrases and adds particles.
 */
export function parallelText(size: number, vocabulary = 60, length = 6): [Corpus, Corpus] {
  const random = new Random(size);
  const word = () =>
    range(3)
      .map(() => "bdklmnrst"[random.below(9)] + "aeiou"[random.below(5)])
      .join("");
  const written = (text: string) => Array.from(text, (letter) => CYRILLIC.get(letter)).join("");
  const common = range(vocabulary).map(() => ({ type: "O", sides: [[word()], [written(word())]] }));
  const names = range(vocabulary / 4).map((i) => {
    const parts = range(1 + Number(i % 3 === 0)).map(word);
    return {
      type: i % 2 ? "PER" : "LOC",
      sides: [parts.map((part) => part[0].toUpperCase() + part.slice(1)), parts.map(written)],
    };
  });
  const frequent = <T>(items: T[]) => items[Math.floor(items.length ** random.uniform()) - 1];
  const sides: [Corpus, Corpus] = [[], []];
  while (sides[0].length < size) {
    const phrases = range(length + random.below(length)).map((i) =>
      i % 16 === 2 ? frequent(names) : frequent(common),
    );
    sides.forEach((side, s) => {
      const sentence: Corpus[0] = { tokens: [], spans: [] };
      for (const { type, sides: forms } of s ? phrases.toReversed() : phrases) {
        const start = sentence.tokens.length;
        const end = sentence.tokens.push(...forms[s]);
        if (type !== "O") sentence.spans.push({ start, end, type });
        if (s && random.uniform() < 0.15) sentence.tokens.push("же");
      }
      side.push(sentence);
    });
  }
  return sides;
}
