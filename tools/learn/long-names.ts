// Projection often finds only a part of a name that is translated word by word: "Mataifa" for
// "United Nations", which is "Umoja wa Mataifa" in Swahili.
import { formOf } from "../../lib/tagging/linear/word-form.js";
import { type Sentence, tally, type Tokens } from "../../lib/text/corpus.js";
import { mended, type PartialLabel } from "./labels.js";
import type { Stage } from "./stage.js";

const capitalsIn = (words: Tokens): number =>
  words.filter((word) => formOf(word).capitalised).length;

/** The small words that stand inside at least two different names, as "wa" does. */
function linkersIn(projected: readonly Sentence[]): Set<string> {
  const names = projected.flatMap(({ tokens, spans }) =>
    spans.map(({ start, end }) => tokens.slice(start, end).join(" ")),
  );
  const inner = [...new Set(names)].flatMap((name) => name.split(" ").slice(1, -1));
  return new Set(
    [...tally(inner)]
      .filter(([word, times]) => times > 1 && formOf(word).kind === "small")
      .map(([word]) => word),
  );
}

/** How many capitalised words the translation of an English name may have. An acronym may be spelled out. */
function roomFor(name: Tokens, projection: Tokens): number {
  const isAcronym = name.length === 1 && formOf(name[0]).kind === "capitals";
  return isAcronym && !projection.join(" ").includes(name[0]) ? name[0].length : capitalsIn(name);
}

/** Lets each name take in untagged capitalised words next to it, or beyond a linker, while its source has more. */
function withWholeNames(label: PartialLabel, linkers: ReadonlySet<string>): PartialLabel {
  const { tokens, source } = label;
  const spans = label.spans.map((span) => ({ ...span }));
  const isFree = (i: number): boolean =>
    i >= 0 && i < tokens.length && spans.every(({ start, end }) => i < start || i >= end);
  /** The nearest word to take in, from `edge` on in one direction. */
  function next(edge: number, step: number): number | undefined {
    const at = isFree(edge) && linkers.has(tokens[edge]) ? edge + step : edge;
    return isFree(at) && formOf(tokens[at]).capitalised ? at : undefined;
  }
  for (const span of spans) {
    if (!source || !span.source || (span.type !== "ORG" && span.type !== "LOC")) continue;
    const words = (): string[] => tokens.slice(span.start, span.end);
    const room = roomFor(source.tokens.slice(span.source.start, span.source.end), words());
    while (capitalsIn(words()) < room) {
      const after = next(span.end, 1);
      const before = next(span.start - 1, -1);
      if (before !== undefined) span.start = before;
      else if (after !== undefined) span.end = after + 1;
      else break;
    }
  }
  return { ...label, spans };
}

export const longNames: Stage = (labels) => {
  const linkers = linkersIn(labels.translations);
  return mended(labels, (label) => withWholeNames(label, linkers));
};
