// Where a name starts. Titles stay outside it; and some corpora take in a head word, as in "jihar
// Kano" (Kano state), which no English tag can tell.
import { casingIn, likelyNames, type Usage } from "../tagging/linear/usage.js";
import { TUNE } from "../tagging/linear/train.js";
import { formOf, isHeadline } from "../tagging/linear/word-form.js";
import { commonest, type Sentence, tally, type Tokens, tokenTypes } from "../text/corpus.js";
import { nameKey, type PartialLabel } from "./labels.js";

export interface Boundaries {
  /** The stems of words that are no part of the person's name after them. */
  titles: ReadonlySet<string>;
  /** Words that belong to the name after them, each with the type that they give it. */
  heads: ReadonlyMap<string, string>;
}

const LONGEST_HEAD = 3;

/** The stems of each run of likely names. */
function runsOf(tokens: Tokens, usage: Usage): string[][] {
  const likely = likelyNames(tokens, usage);
  const runs: string[][] = [];
  tokens.map(formOf).forEach(({ stem, prefix, capitalised }, i) => {
    if (likely[i] && !prefix && i > 0 && formOf(tokens[i - 1]).capitalised)
      runs[runs.length - 1].push(stem);
    else if (capitalised) runs.push([stem]);
  });
  return runs;
}

/**
 * A title opens its run, many different names follow it, and these are mostly full names, where
 * after a first name one word is enough.
 */
export function titlesIn(sentences: readonly Tokens[], usage: Usage): Set<string> {
  const runs = sentences.flatMap((tokens) => (isHeadline(tokens) ? [] : runsOf(tokens, usage)));
  const distinct = [...new Map(runs.map((run) => [run.join(" "), run])).values()];
  const long = distinct.filter(({ length }) => length > 1);
  const opening = tally(long.map((run) => run[0]));
  const beforeFullName = tally(long.filter(({ length }) => length > 2).map((run) => run[0]));
  const closing = tally(long.map((run) => run[run.length - 1]));
  const wholeRuns = new Set(long.map((run) => run.join(" ")));
  const restAlone = tally(
    long.filter((run) => wholeRuns.has(run.slice(1).join(" "))).map((run) => run[0]),
  );
  if (TUNE.show)
    console.log(
      [...opening]
        .filter(([s, n]) => n >= 5 && (beforeFullName.get(s) ?? 0) > 0.4 * n)
        .sort((a, b) => b[1] - a[1])
        .slice(0, 60)
        .map(
          ([s, n]) =>
            `${s} ${n}/${beforeFullName.get(s)}/${restAlone.get(s) ?? 0}/c${closing.get(s) ?? 0}/${casingIn(usage, s).slice(0, 3)}`,
        )
        .join("; "),
    );
  return new Set(
    [...opening]
      .filter(
        ([stem, names]) =>
          names >= 5 &&
          (beforeFullName.get(stem) ?? 0) >= (TUNE.full ?? 0.55) * names &&
          (restAlone.get(stem) ?? 0) >= (TUNE.rest ?? 0.1) * names &&
          (closing.get(stem) ?? 0) <= (TUNE.closing ?? 0.15) * names,
      )
      .map(([stem]) => stem),
  );
}

/** The guessed titles, mended and extended by stretches of text whose tags are known to be right. */
export function boundariesFrom(
  known: readonly Sentence[],
  guessed: ReadonlySet<string>,
  usage: Usage,
): Boundaries {
  const isCommon = (word: string): boolean =>
    !formOf(word).capitalised || /small|[012]\/4/.test(casingIn(usage, formOf(word).stem));
  const inside = new Map<string, string[]>();
  const outside: string[] = [];
  const titles = new Set(guessed);
  const personOpeners: string[] = [];
  const titleVotes: string[] = [];
  for (const sentence of known) {
    const { tokens, spans } = sentence;
    const types = tokenTypes(sentence);
    for (const { start, end, type } of spans) {
      let name = start;
      while (name < end && isCommon(tokens[name])) name++;
      if (type === "PER") personOpeners.push(formOf(tokens[start]).stem);
      else if (name > start && name < end && name - start <= LONGEST_HEAD) {
        const head = nameKey(tokens, { start, end: name });
        if (!inside.get(head)?.push(type)) inside.set(head, [type]);
      }
      for (let first = start - 1; first >= start - LONGEST_HEAD && types[first] === "O"; first--)
        outside.push(nameKey(tokens, { start: first, end: start }));
      if (type === "PER" && types[start - 1] === "O" && formOf(tokens[start - 1]).capitalised)
        titleVotes.push(formOf(tokens[start - 1]).stem);
    }
  }
  const asTitle = tally(titleVotes);
  const asName = tally(personOpeners);
  for (const stem of [...asTitle.keys(), ...asName.keys()]) {
    if ((asTitle.get(stem) ?? 0) > (asName.get(stem) ?? 0)) titles.add(stem);
    else titles.delete(stem);
  }
  const against = tally(outside);
  const heads = [...inside]
    .filter(([head, types]) => types.length > (against.get(head) ?? 0))
    .map(([head, types]) => [head, commonest(types)] as const);
  return { titles, heads: new Map(heads) };
}

/** Cuts titles off people's names, and joins head words to other names. */
export function withBoundaries(label: PartialLabel, { titles, heads }: Boundaries): PartialLabel {
  const { tokens } = label;
  const unknown = [...label.unknown];
  let reached = 0;
  const spans = label.spans.map((span) => {
    let { start, type } = span;
    const { end } = span;
    for (let first = Math.max(reached, start - LONGEST_HEAD); first < span.start; first++) {
      const headType = heads.get(nameKey(tokens, { start: first, end: span.start }));
      if (headType === undefined) continue;
      start = first;
      type = headType;
      break;
    }
    if (type === "PER") {
      while (end - start > 1 && titles.has(formOf(tokens[start]).stem)) unknown[start++] = false;
    }
    reached = end;
    return { start, end, type };
  });
  return { tokens, spans, unknown };
}
