// The teacher and the encoder are the slow steps, so they read the sentences that have most to teach.
import { mix } from "../../lib/numeric/random.js";
import { likelyNames, type Usage } from "../../lib/tagging/linear/usage.js";
import { formOf } from "../../lib/tagging/linear/word-form.js";
import type { Sentence } from "../../lib/text/corpus.js";

/** What is learned from without an encoder, as a multiple of what an encoder reads. */
export const PLAIN_SHARE = 5;

interface Choice {
  tokens: string[];
  /** The names that it seems to hold. */
  names: readonly string[];
}

/** A sentence with the names that its tags give. */
export const byTags = ({ tokens, spans }: Sentence): Choice & Sentence => ({
  tokens,
  spans,
  names: spans.flatMap(({ start, end, type }) =>
    type === "MISC" ? [] : tokens.slice(start, end).join(" "),
  ),
});

/** A sentence with the names that its capitals hint at. */
export function byCapitals(tokens: string[], usage: Usage): Choice {
  const likely = likelyNames(tokens, usage);
  return { tokens, names: tokens.flatMap((word, i) => (likely[i] ? formOf(word).stem : [])) };
}

/**
 * The sentences to read, up to about `words` words. Those with a name that has not
 * been met come first, then those with one that was met once, and so on; those without any come last.
 */
export function mostVaried<T extends Choice>(choices: readonly T[], words: number): T[] {
  const met = new Map<string, number>();
  const shuffled = [...choices.keys()].sort((a, b) => mix(a) - mix(b));
  const ranked = shuffled.map((s) => {
    const { names } = choices[s];
    const rank = names.reduce((least, name) => Math.min(least, met.get(name) ?? 0), 2 ** 30);
    for (const name of names) met.set(name, (met.get(name) ?? 0) + 1);
    return { s, rank };
  });
  let left = words;
  const chosen: T[] = [];
  for (const { s } of ranked.sort((a, b) => a.rank - b.rank)) {
    if (left <= 0) break;
    left -= choices[s].tokens.length;
    chosen.push(choices[s]);
  }
  return chosen;
}
