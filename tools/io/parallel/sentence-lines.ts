import { InputError } from "../../../lib/errors.js";
import { sentencesOf } from "../../../lib/text/prose.js";
import type { TokenStyle } from "../../../lib/text/prose/tokens.js";
import { readLines } from "../files/read.js";
import { plainText } from "./pair.js";

/** The tokens of one line, each with that line's number. */
export interface LineSentence {
  tokens: string[];
  lines: number[];
}

/** Reads a file with a sentence on each line. An empty line gives a sentence without tokens. */
export async function readSentenceLines(
  path: string,
  style: TokenStyle = {},
): Promise<LineSentence[]> {
  const sentences: LineSentence[] = [];
  for await (const lines of readLines(path)) {
    for (const line of lines) {
      const tokens = sentencesOf(plainText(line), style)
        .flat()
        .map(({ token }) => token);
      sentences.push({ tokens, lines: tokens.map(() => sentences.length + 1) });
    }
  }
  if (sentences.every(({ tokens }) => tokens.length === 0))
    throw new InputError(`${path}: the file is empty: it holds no tokens`);
  return sentences;
}

/**
 * Drops empty lines. If both sides have as many lines, an empty one on one side is a missing
 * translation, and so the line opposite goes too.
 */
export function withoutEmptyLines(sides: LineSentence[][]): LineSentence[][] {
  const filled = sides.map((side) => side.filter(({ tokens }) => tokens.length > 0));
  const [source, target] = sides.map((side) =>
    side.slice(0, 1 + side.findLastIndex(({ tokens }) => tokens.length > 0)),
  );
  if (source.length !== target.length) return filled;
  const whole = (_: LineSentence, i: number): boolean =>
    source[i].tokens.length > 0 && target[i].tokens.length > 0;
  return [source.filter(whole), target.filter(whole)];
}
