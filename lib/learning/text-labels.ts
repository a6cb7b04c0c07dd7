// Labels for raw text: from a student, from a name list, or from the English teacher alone.
import { stateCount } from "../tagging/crf.js";
import { candidatesOf } from "../tagging/linear/spans.js";
import { TUNE } from "../tagging/linear/train.js";
import { likelyNames, type Usage } from "../tagging/linear/usage.js";
import { formOf } from "../tagging/linear/word-form.js";
import type { Match } from "../text/match.js";
import { ANY_TYPE, overruled, type PartialLabel } from "./labels.js";
import type { TaughtSentence } from "./teacher.js";

/** What a student is sure of. A likely name is called no name only if that is almost certain. */
export function selfLabel(
  tokens: string[],
  marginals: Float32Array,
  types: readonly string[],
  usage: Usage,
): PartialLabel {
  const columns = stateCount(types.length);
  const likely = likelyNames(tokens, usage);
  const spans = candidatesOf(marginals, types)
    .filter(({ nameChance }) => nameChance > (TUNE.minp ?? 0.4))
    .map(({ start, end, type, confidence, nameChance }) => ({
      start,
      end,
      type: confidence > (TUNE.hi ?? 0.7) * nameChance ? type : ANY_TYPE,
    }));
  const unknown = tokens.map(
    (_, i) => marginals[i * columns] < (likely[i] ? (TUNE.sure ?? 0.97) : 0.85),
  );
  return { tokens, spans, unknown };
}

/** A label with nothing but what capitals tell: a small word is no name, and a likely name is open. */
export const openLabel = (tokens: string[], usage: Usage): PartialLabel => ({
  tokens,
  spans: [],
  unknown: likelyNames(tokens, usage),
});

/**
 * Adds a list's matches. One that is only part of a longer name, or of a run of words in doubt, says
 * nothing about where that name ends, and is passed over.
 */
export function withMatches(label: PartialLabel, matches: readonly Match[]): PartialLabel {
  const { tokens, spans, unknown } = label;
  const isOpenName = (i: number): boolean => unknown[i] && formOf(tokens[i]).capitalised;
  const whole = matches
    .filter(
      ({ start, end }) =>
        !spans.some(
          (span) => span.start <= start && end <= span.end && span.end - span.start > end - start,
        ) &&
        !isOpenName(start - 1) &&
        !isOpenName(end),
    )
    .map(({ start, end, types }) => ({ start, end, type: types.length > 1 ? ANY_TYPE : types[0] }));
  return overruled(label, whole, whole);
}

/** The English teacher's tags on another language, where they are sure and agree with its capitals. */
export function directLabel({ tokens, spans }: TaughtSentence, usage: Usage): PartialLabel {
  const label = openLabel(tokens, usage);
  const trusted = spans.filter(
    ({ start, end, type, confidence }) =>
      type !== "MISC" && confidence > 0.9 && label.unknown[start] && label.unknown[end - 1],
  );
  return overruled(label, trusted, trusted);
}
