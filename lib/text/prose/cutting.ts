// Corpora differ in where they cut: l'ONU or l' ONU, KwaZulu-Natal or KwaZulu - Natal. A tagger
// keeps a record of its corpus's conventions, and cuts prose by it.
import { z } from "zod";
import { commonest, groupBy, tally, type Tokens } from "../corpus.js";

/** Where tokens part at a mark between two words: nowhere, before it, after it, or on both sides. */
const splitSchema = z.enum(["none", "before", "after", "both"]);
type Split = z.infer<typeof splitSchema>;

const exceptionsSchema = z.array(z.tuple([z.string(), splitSchema]));
const markRuleSchema = z.object({
  usual: splitSchema,
  /** Short words to the left or right of the mark, such as clitics, that are cut otherwise. */
  left: exceptionsSchema,
  right: exceptionsSchema,
});
type MarkRule = z.infer<typeof markRuleSchema>;

export const cuttingSchema = z.object({
  hyphen: markRuleSchema.optional(),
  apostrophe: markRuleSchema.optional(),
  /** Whether "n't" is a token, as in the Penn Treebank. */
  negation: z.boolean(),
  /** Whether a run of one mark, such as "..." or "--", is one token. */
  runs: z.boolean(),
  /** Which of @ and # stay on the word that follows. */
  handles: z.array(z.string()),
  /** Words that keep their stop. */
  abbreviations: z.array(z.string()),
  /** Whether the stop of an abbreviation is a token by itself. */
  stopsApart: z.boolean(),
});
export type Cutting = z.infer<typeof cuttingSchema>;

export const HYPHEN = "[-‐‑]";
export const APOSTROPHE = "['’]";
const WORD = String.raw`[\p{L}\p{M}\p{N}]+`;
const LONGEST_CLITIC = 6;
const MOST_LISTED = 100;

/** A mark between two words, and how the corpus cut there. */
interface Junction {
  left: string;
  right: string;
  split: Split;
}

function junctionsOf(sentences: readonly Tokens[], mark: string): Junction[] {
  const marked = new RegExp(mark);
  // In a sentence's tokens joined by spaces, the spaces show the cuts.
  const junction = new RegExp(`(?<![^ ])(${WORD})( ?)${mark}( ?)(?=(${WORD}))`, "gu");
  return sentences
    .filter((tokens) => tokens.some((token) => marked.test(token)))
    .flatMap((tokens) => [...tokens.join(" ").toLowerCase().matchAll(junction)])
    .map(([, left, before, after, right]) => ({
      left,
      right,
      split: before && after ? "both" : before ? "before" : after ? "after" : "none",
    }));
}

function exceptions(junctions: Junction[], side: "left" | "right", usual: Split): MarkRule["left"] {
  const short = junctions.filter((junction) => junction[side].length <= LONGEST_CLITIC);
  return [...groupBy(short, (junction) => junction[side])]
    .sort(([, a], [, b]) => b.length - a.length)
    .flatMap(([word, own]): MarkRule["left"] => {
      const split = commonest(own.map((junction) => junction.split));
      const times = own.filter((other) => other.split === split).length;
      // A mark that stands alone may be a dash or a quote, which says nothing of the word beside it.
      const telling = split !== usual && split !== "both";
      return telling && times >= 2 && times >= 0.8 * own.length ? [[word, split]] : [];
    })
    .slice(0, MOST_LISTED);
}

function markRule(sentences: readonly Tokens[], mark: string): MarkRule | undefined {
  const junctions = junctionsOf(sentences, mark);
  if (junctions.length === 0) return undefined;
  const splits = junctions.map(({ split }) => split);
  const attached = splits.filter((split) => split !== "both");
  // Dashes and quotes stand alone in any corpus, so that counts only if the mark nearly always does.
  const usual = attached.length < splits.length / 4 ? "both" : commonest(attached);
  return {
    usual,
    left: exceptions(junctions, "left", usual),
    right: exceptions(junctions, "right", usual),
  };
}

const repeatsMark = (tokens: Tokens): boolean =>
  tokens.some((token, i) => token === tokens[i + 1] && /^[.!?-]$/.test(token));

/** How these sentences were cut into tokens. */
export function learnCutting(sentences: readonly Tokens[]): Cutting {
  const counts = tally(sentences.flatMap((tokens) => tokens.slice(0, -1)));
  const total = (pattern: RegExp): number =>
    [...counts].reduce((sum, [token, times]) => sum + (pattern.test(token) ? times : 0), 0);
  const abbreviations = [...counts]
    .filter(([token]) => /^\p{L}[\p{L}\p{M}]+\.$/u.test(token))
    .filter(([token, times]) => times > (counts.get(token.slice(0, -1)) ?? 0))
    // Once is too little for a long word, whose stop may have been left on by mistake.
    .filter(([token, times]) => times > 1 || token.length <= 4)
    .sort(([, a], [, b]) => b - a)
    .map(([token]) => token.slice(0, -1));
  return {
    hyphen: markRule(sentences, HYPHEN),
    apostrophe: markRule(sentences, APOSTROPHE),
    negation: total(/^n['’]t$/i) > total(/.n['’]t$/i),
    runs: total(/^([.!?-])\1+$/) > sentences.filter(repeatsMark).length,
    handles: ["@", "#"].filter(
      (mark) => total(new RegExp(`^${mark}\\p{L}`, "u")) > (counts.get(mark) ?? 0),
    ),
    abbreviations: abbreviations.slice(0, MOST_LISTED),
    stopsApart: (counts.get(".") ?? 0) > 10 * total(/\p{L}\.$/u),
  };
}

/** How to cut at a mark between these two words. */
export function splitBetween(rule: MarkRule, left: string, right: string): Split {
  const listed = (words: MarkRule["left"], word: string): Split | undefined =>
    words.find(([other]) => other.normalize() === word.normalize())?.[1];
  return (
    listed(rule.left, left.toLowerCase()) ?? listed(rule.right, right.toLowerCase()) ?? rule.usual
  );
}
