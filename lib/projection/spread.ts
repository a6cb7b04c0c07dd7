import { addTo } from "../numeric/groups.js";
import { commonest, type Span } from "../text/corpus.js";
import { phraseKey } from "./corpus-statistics.js";

/** A projected entity. */
export interface ProjectedSpan extends Span {
  /** From 0 to 1. */
  confidence: number;
  /** The source entity that it translates. There is none where a name was only recognised. */
  source?: Span;
}

/** How much of a phrase's occurrences, counting one more as unprojected, must have been projected. */
const SHARE = 0.6;

/**
 * Adds the mentions that have no partner in the source, as where a translator put a name for a
 * pronoun: a phrase that was projected in most of its occurrences is tagged in the others too.
 */
export function spreadNames(
  sentences: readonly Int32Array[],
  projected: readonly ProjectedSpan[][],
): void {
  const types = new Map<number, string[]>();
  /** By first word: the lengths of the projected phrases that start with it. */
  const lengths = new Map<number, Set<number>>();
  projected.forEach((spans, s) => {
    for (const { start, end, type } of spans) {
      const key = phraseKey(sentences[s], start, end);
      const first = sentences[s][start];
      addTo(types, key, type);
      lengths.set(first, (lengths.get(first) ?? new Set<number>()).add(end - start));
    }
  });
  const isFree = (s: number, start: number, end: number): boolean =>
    projected[s].every((span) => span.end <= start || span.start >= end);
  const untagged = new Map<number, { s: number; start: number; end: number }[]>();
  sentences.forEach((words, s) => {
    words.forEach((word, start) => {
      for (const length of lengths.get(word) ?? []) {
        const end = start + length;
        const key = end <= words.length ? phraseKey(words, start, end) : -1;
        if (types.has(key) && isFree(s, start, end)) addTo(untagged, key, { s, start, end });
      }
    });
  });
  const longestFirst = [...untagged].sort(
    ([, [a]], [, [b]]) => b.end - b.start - (a.end - a.start),
  );
  for (const [key, places] of longestFirst) {
    const seen = types.get(key) ?? [];
    const share = seen.length / (seen.length + places.length + 1);
    if (share < SHARE) continue;
    const type = commonest(seen);
    for (const { s, start, end } of places)
      if (isFree(s, start, end)) projected[s].push({ start, end, type, confidence: share });
  }
}
