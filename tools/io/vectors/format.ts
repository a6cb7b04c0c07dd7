import { InputError, quote, requireFinite, requireWhole } from "../../../lib/errors.js";
import type { WordVectors } from "../../../lib/vectors/word-vectors.js";

/** Vectors in word2vec's text format, about a megabyte at a time. `name` is for messages. */
export function vectorPieces(vectors: WordVectors, name: string, decimals = 5): Generator<string> {
  const { words, dimensions } = vectors;
  const broken = words.find((word) => word === "" || /[\r\n]/.test(word));
  if (broken !== undefined)
    throw new InputError(`${name}: the word ${quote(broken)} cannot be written on one line`);
  requireFinite(`${name}: not written, since the vectors`, vectors.matrix);
  requireWhole("the number of decimals", decimals, 0, 100);
  const power = 10 ** decimals;
  function* pieces(): Generator<string> {
    let text = `${words.length} ${dimensions}\n`;
    for (const [row, word] of words.entries()) {
      const values = Array.from(vectors.vector(row), (value) => Math.round(value * power) / power);
      text += `${word} ${values.join(" ")}\n`;
      if (text.length < 2 ** 20 && row < words.length - 1) continue;
      yield text;
      text = "";
    }
  }
  return pieces();
}

/** Vectors in word2vec's text format, by default with 5 decimals. */
export function formatVectors(vectors: WordVectors, options: { decimals?: number } = {}): string {
  return [...vectorPieces(vectors, "the vectors", options.decimals)].join("");
}
