import { type Corpus, Random, range, type Sentence } from "../../../tools/index.js";
import { planted } from "../../support.js";

export const { vectors, names } = planted();

/** Ordinary words round people, of one word or two, and places. Only the vectors tell them apart. */
export function toyCorpus(size: number, seed: number): Corpus {
  const random = new Random(seed);
  const draw = (from: number, among: number) => vectors.words[from + random.below(among)];
  return range(size).map(() => {
    const sentence: Sentence = { tokens: [], spans: [] };
    for (let parts = 1 + random.below(3); parts > 0; parts--) {
      const start = sentence.tokens.push(...range(1 + random.below(3)).map(() => draw(160, 840)));
      const type = random.below(2) ? "PER" : "LOC";
      const name =
        type === "LOC" ? [draw(80, 80)] : range(1 + random.below(2)).map(() => draw(0, 80));
      sentence.spans.push({ start, end: sentence.tokens.push(...name), type });
    }
    return sentence;
  });
}
