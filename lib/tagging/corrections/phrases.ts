// The review page runs this file too, so it imports no package.
import type { Span, Tokens } from "../../text/corpus.js";

/** Tokens `start` up to, but not including, `end`. */
export type Stretch = Omit<Span, "type">;

export const overlap = (a: Stretch, b: Stretch): boolean => a.start < b.end && b.start < a.end;

export const contains = (outer: Stretch, inner: Stretch): boolean =>
  outer.start <= inner.start && inner.end <= outer.end;

/** Tokens as one text that is the same however they are cut, or their accents composed. */
export interface Spelling {
  text: string;
  /** Where each token starts in the text, and then the text's length. */
  offsets: number[];
}

export function spell(tokens: Tokens): Spelling {
  const offsets = [0];
  let text = "";
  for (const token of tokens) {
    text += token.normalize("NFD").replace(/\s/g, "");
    offsets.push(text.length);
  }
  return { text, offsets };
}
