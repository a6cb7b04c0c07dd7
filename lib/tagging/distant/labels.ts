import { capitalCounts, capitalRuns } from "../../text/capitals.js";
import type { Tokens } from "../../text/corpus.js";
import type { Gazetteer } from "../../text/gazetteer.js";
import { type Match, matcher } from "../../text/match.js";
import { BREAK, TIE, tieTag, UNKNOWN } from "./ties.js";

/**
 * What a dictionary says of each sentence: its names, and with no types, the stretches that may be
 * names. Those are the `phrases`, or if there are none the runs of capitalised words. A name that
 * is only part of such a stretch may be part of a longer name, so nothing is known of it.
 */
export function distantLabels(
  sentences: readonly Tokens[],
  names: Gazetteer,
  phrases?: readonly string[],
): Match[][] {
  const known = matcher(names);
  const doubtful = phrases
    ? matcher(new Map([["", [...phrases]]]))
    : capitalRuns(capitalCounts(sentences));
  return sentences.map((tokens) => {
    const found = known(tokens);
    const unlisted = doubtful(tokens).filter(
      ({ start, end }) => !found.some((name) => name.start <= start && end <= name.end),
    );
    const sure = found.filter(
      ({ start, end }) => !unlisted.some((other) => other.start < end && start < other.end),
    );
    const lost = found.filter((name) => !sure.includes(name));
    const unknown = [...unlisted, ...lost].map(({ start, end }): Match => ({
      start,
      end,
      types: [],
    }));
    return [...sure, ...unknown].sort((a, b) => a.start - b.start);
  });
}

/** Tie inside a name, Unknown beside any token that may be in one, and Break elsewhere. */
export function tieTags(
  length: number,
  labels: readonly Match[],
  types: readonly string[],
): number[] {
  const gaps = new Array<number>(length + 1).fill(BREAK);
  const kinds = new Array<number[]>(length).fill([0]);
  for (const { start, end } of labels.filter((label) => label.types.length === 0)) {
    gaps.fill(UNKNOWN, start, end + 1);
    kinds.fill([], start, end);
  }
  for (const { start, end, types: spanTypes } of labels.filter((label) => label.types.length > 0)) {
    gaps.fill(TIE, start + 1, end);
    kinds.fill(
      spanTypes.map((type) => types.indexOf(type) + 1),
      start,
      end,
    );
  }
  return kinds.map((possible, i) => tieTag(gaps[i], possible));
}
