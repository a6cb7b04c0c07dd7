// Head words from the translations. "Kano State" is "jihar Kano" in Hausa, but projection leaves out
// "jihar", which has no capital. Over many names, the English word that is left over gives it away.
import { addTo } from "../../lib/numeric/groups.js";
import { formOf } from "../../lib/tagging/linear/word-form.js";
import { commonest, tally, tokenTypes } from "../../lib/text/corpus.js";
import { LONGEST_HEAD } from "./boundaries.js";
import { nameKey, type PartialLabel } from "./labels.js";
import type { Stage } from "./stage.js";

/** A head is seen with so many different names, and stands for one English word in this share of its uses. */
const FEWEST_NAMES = 3;
const LEAST_SHARE = 0.3;

interface Use {
  name: string;
  type: string;
  /** The words of the English name that its projection does not have. */
  leftOver: string[];
}

/** By phrase: the projected names of places and organisations that it stands before. */
function usesOfPhrases(projected: readonly PartialLabel[]): Map<string, Use[]> {
  const uses = new Map<string, Use[]>();
  for (const sentence of projected) {
    const { tokens, spans } = sentence;
    const types = tokenTypes(sentence);
    for (const span of spans) {
      const { start, end, type, source } = span;
      if (!source || !sentence.source || (type !== "LOC" && type !== "ORG")) continue;
      const name = nameKey(tokens, span);
      const isLonger = source.end - source.start > end - start;
      const sourceWords = isLonger ? nameKey(sentence.source.tokens, source).split(" ") : [];
      const use = {
        name,
        type,
        leftOver: sourceWords.filter((word) => !name.split(" ").includes(word)),
      };
      for (let first = start - 1; first >= start - LONGEST_HEAD; first--) {
        if (types[first] !== "O" || !formOf(tokens[first]).isWord) break;
        const phrase = nameKey(tokens, { start: first, end: start });
        addTo(uses, phrase, use);
      }
    }
  }
  return uses;
}

/** The phrases that translate a part of the name after them, each with that name's usual type. */
function headsIn(projected: readonly PartialLabel[]): Map<string, string> {
  const mentions = tally(
    projected.flatMap(({ tokens }) => tokens.map((word) => formOf(word).stem)),
  );
  const heads = new Map<string, string>();
  for (const [phrase, uses] of usesOfPhrases(projected)) {
    const leftOver = uses.flatMap((use) => use.leftOver);
    if (leftOver.length === 0) continue;
    const translation = commonest(leftOver);
    const fitting = uses.filter((use) => use.leftOver.includes(translation));
    // A preposition before a head word goes with the same names, but with much else too.
    const isBoundToNames = uses.length >= 0.2 * (mentions.get(phrase.split(" ")[0]) ?? 0);
    const names = new Set(fitting.map(({ name }) => name)).size;
    if (isBoundToNames && names >= FEWEST_NAMES && fitting.length >= LEAST_SHARE * uses.length)
      heads.set(phrase, commonest(fitting.map(({ type }) => type)));
  }
  return heads;
}

export const headWords: Stage = {
  name: "head-words",
  run: (labels) => ({ ...labels, heads: headsIn(labels.translations) }),
};
