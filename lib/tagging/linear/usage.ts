// How a whole text uses each word. One mention says little; all of them say whether it is a name.
import { tally, type Tokens } from "../../text/corpus.js";
import { formOf, isHeadline, opensSentence } from "./word-form.js";

/**
 * By stem: how it is written inside sentences, and then the traits of its capitalised mentions.
 * It is saved with a tagger.
 */
export type Usage = ReadonlyMap<string, readonly [casing: string, ...traits: string[]]>;

interface Mentions {
  capitalised: number;
  small: number;
  /** Of the capitalised mentions: the word or prefix before, the word after, and the place in a run. */
  before: string[];
  after: string[];
  places: { first: number; last: number; alone: number };
}

/** Starts the trait of a word in a name list. */
export const LISTED = "listed";
const UNSEEN = "unseen";
const NAME_LIKE = new Set(["capital", "always capital", "3/4"]);

function casingOf({ capitalised, small }: Mentions): string {
  if (small === 0) return capitalised > 2 ? "always capital" : "capital";
  if (capitalised === 0) return small > 2 ? "always small" : "small";
  return `${Math.floor((4 * capitalised) / (capitalised + small))}/4`;
}

const commonestFew = (words: readonly string[], size: number): string[] =>
  [...tally(words)]
    .sort(([, a], [, b]) => b - a)
    .slice(0, size)
    .map(([word]) => word);

function traitsOf({ before, after, places, capitalised }: Mentions): string[] {
  const traits = [
    ...commonestFew(before, 3).map((word) => `often after ${word}`),
    ...commonestFew(after, 2).map((word) => `often before ${word}`),
  ];
  if (before.length < 2) return traits;
  const halves = (mentions: number): number => Math.round((2 * mentions) / capitalised);
  // A title stands first in its run, and many different names follow it.
  const variety = Math.round(Math.log2(new Set(after).size + 1));
  return [
    ...traits,
    `places ${Object.values(places).map(halves).join()}`,
    `followers ${variety},${halves(places.first)}`,
  ];
}

export function usageOf(sentences: Iterable<Tokens>): Usage {
  const byStem = new Map<string, Mentions>();
  function mentionsOf(stem: string): Mentions {
    let mentions = byStem.get(stem);
    if (mentions) return mentions;
    const places = { first: 0, last: 0, alone: 0 };
    mentions = { capitalised: 0, small: 0, before: [], after: [], places };
    byStem.set(stem, mentions);
    return mentions;
  }
  for (const tokens of sentences) {
    if (isHeadline(tokens)) continue;
    const forms = tokens.map(formOf);
    forms.forEach(({ stem, accentedStem, prefix, capitalised }, i) => {
      if (!prefix && opensSentence(tokens, i)) return;
      for (const spelling of new Set([stem, accentedStem]))
        mentionsOf(spelling)[capitalised ? "capitalised" : "small"]++;
      if (!capitalised) return;
      const { before, after, places } = mentionsOf(stem);
      const next = forms.at(i + 1);
      before.push(prefix ? `${prefix}-` : forms[i - 1].stem);
      if (next) after.push(next.stem);
      const continuesRun = !prefix && forms[i - 1].capitalised;
      const runGoesOn = next !== undefined && next.capitalised && !next.prefix;
      if (!continuesRun) places[runGoesOn ? "first" : "alone"]++;
      else if (!runGoesOn) places.last++;
    });
  }
  return new Map(
    Array.from(byStem, ([stem, mentions]) => [stem, [casingOf(mentions), ...traitsOf(mentions)]]),
  );
}

/** The usage with one more trait for each word of a listed name. */
export function withListedNames(
  usage: Usage,
  names: readonly { words: Tokens; type: string }[],
): Usage {
  const extended = new Map(usage);
  for (const { words, type } of names) {
    const trait = `${LISTED} ${type} ${words.length > 1 ? "part" : "whole"}`;
    for (const { stem } of words.map(formOf)) {
      const traits = extended.get(stem) ?? [UNSEEN];
      if (!traits.includes(trait)) extended.set(stem, [...traits, trait]);
    }
  }
  return extended;
}

export const casingIn = (usage: Usage, stem: string): string => usage.get(stem)?.[0] ?? UNSEEN;

/** How a text mostly writes a word inside its sentences, if it has that word. */
export function usualCase(usage: Usage, word: string): "capital" | "small" | undefined {
  const casing = casingIn(usage, formOf(word).stem);
  if (casing === UNSEEN) return undefined;
  return NAME_LIKE.has(casing) ? "capital" : "small";
}

/** By word: whether it has a capital that its place does not explain. */
export function likelyNames(tokens: Tokens, usage: Usage): boolean[] {
  const headline = isHeadline(tokens);
  return tokens.map((token, i) => {
    const { capitalised, prefix } = formOf(token);
    const explained = !prefix && (headline || opensSentence(tokens, i));
    return capitalised && (!explained || usualCase(usage, token) !== "small");
  });
}
