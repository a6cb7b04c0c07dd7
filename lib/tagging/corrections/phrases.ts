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

interface TrieNode<T> {
  next: Map<number, TrieNode<T>>;
  value?: T;
}

/**
 * Finds spelled phrases that start and end with a token, from left to right. Of equal phrases the
 * last one counts. The time that a sentence takes does not depend on how many phrases there are.
 */
export function phraseFinder<T>(
  phrases: Iterable<readonly [text: string, value: T]>,
): (sentence: Spelling) => (Stretch & { value: T })[] {
  const root: TrieNode<T> = { next: new Map() };
  for (const [text, value] of phrases) {
    let node = root;
    for (let i = 0; i < text.length; i++) {
      const child = node.next.get(text.charCodeAt(i)) ?? { next: new Map() };
      node.next.set(text.charCodeAt(i), child);
      node = child;
    }
    node.value = value;
  }
  return ({ text, offsets }) => {
    const found: (Stretch & { value: T })[] = [];
    const isBlank = (token: number): boolean => offsets[token] === offsets[token + 1];
    for (let start = 0; start < offsets.length - 1; start++) {
      let node = isBlank(start) ? undefined : root;
      for (let last = start; node && last < offsets.length - 1; last++) {
        for (let i = offsets[last]; node && i < offsets[last + 1]; i++)
          node = node.next.get(text.charCodeAt(i));
        if (node?.value !== undefined && !isBlank(last))
          found.push({ start, end: last + 1, value: node.value });
      }
    }
    return found;
  };
}
