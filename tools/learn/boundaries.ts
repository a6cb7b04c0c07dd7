// Where a name starts. Titles stay outside it; and some corpora take in a head word, as in "jihar
// Kano" (Kano state).
import { counted } from "../../lib/errors.js";
import { addTo } from "../../lib/numeric/groups.js";
import { inWords } from "../../lib/tagging/linear/linear-tagger.js";
import { likelyNames, type Usage, usualCase } from "../../lib/tagging/linear/usage.js";
import { formOf, isHeadline } from "../../lib/tagging/linear/word-form.js";
import { commonest, type Sentence, tally, type Tokens, tokenTypes } from "../../lib/text/corpus.js";
import type { Inputs } from "./inputs.js";
import { type Labels, mended, nameKey } from "./labels.js";
import { record, type Stage } from "./stage.js";

export const LONGEST_HEAD = 3;

/** The text whose tags are known to be right. */
const knownText = ({ train, corrections }: Inputs): Sentence[] => [
  ...train,
  ...corrections.map(inWords),
];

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
 * A title opens its run and seldom closes one, many different names follow it, and these are often
 * full names, where after a first name one word is enough.
 */
export function titlesIn(sentences: readonly Tokens[], usage: Usage): Set<string> {
  const runs = sentences.flatMap((tokens) => (isHeadline(tokens) ? [] : runsOf(tokens, usage)));
  const distinct = [...new Map(runs.map((run) => [run.join(" "), run])).values()];
  const long = distinct.filter(({ length }) => length > 1);
  const opening = tally(long.map((run) => run[0]));
  const beforeFullName = tally(long.filter(({ length }) => length > 2).map((run) => run[0]));
  const closing = tally(long.map((run) => run[run.length - 1]));
  function isTitle([stem, names]: [string, number]): boolean {
    const fullShare = (beforeFullName.get(stem) ?? 0) / names;
    const opensMany = (names >= 5 && fullShare >= 0.6) || (names >= 20 && fullShare >= 0.4);
    return opensMany && (closing.get(stem) ?? 0) <= 0.1 * names;
  }
  return new Set([...opening].filter(isTitle).map(([stem]) => stem));
}

/** The guessed titles, mended and extended by true tags. */
function titlesFrom(known: readonly Sentence[], guessed: ReadonlySet<string>): Set<string> {
  const balance = new Map<string, number>();
  const vote = (word: string, weight: number): unknown =>
    balance.set(formOf(word).stem, (balance.get(formOf(word).stem) ?? 0) + weight);
  for (const sentence of known) {
    const { tokens, spans } = sentence;
    const types = tokenTypes(sentence);
    for (const { start } of spans.filter(({ type }) => type === "PER")) {
      vote(tokens[start], -1);
      if (types[start - 1] === "O" && formOf(tokens[start - 1]).capitalised)
        vote(tokens[start - 1], 1);
    }
  }
  const stems = [...guessed, ...balance.keys()];
  return new Set(stems.filter((stem) => (balance.get(stem) ?? 1) > 0));
}

/** The same for head words: common words with which a name starts more often than not. */
function headsFrom(
  known: readonly Sentence[],
  guessed: Labels["heads"],
  usage: Usage,
): Map<string, string> {
  const isCommon = (word: string): boolean =>
    !formOf(word).capitalised || usualCase(usage, word) === "small";
  const inside = new Map<string, string[]>();
  const outside: string[] = [];
  for (const sentence of known) {
    const { tokens, spans } = sentence;
    const types = tokenTypes(sentence);
    for (const { start, end, type } of spans) {
      const common = tokens.slice(start, end).findIndex((word) => !isCommon(word));
      if (type !== "PER" && common > 0 && common <= LONGEST_HEAD) {
        const head = nameKey(tokens, { start, end: start + common });
        addTo(inside, head, type);
      }
      for (let first = start - 1; first >= start - LONGEST_HEAD && types[first] === "O"; first--)
        outside.push(nameKey(tokens, { start: first, end: start }));
    }
  }
  const against = tally(outside);
  const heads = new Map([...guessed].filter(([head]) => !against.has(head)));
  for (const [head, types] of inside)
    if (types.length > (against.get(head) ?? 0)) heads.set(head, commonest(types));
  return heads;
}

export const titles: Stage = {
  name: "titles",
  run(labels, context) {
    const { inputs } = context;
    const guessed = titlesIn([...inputs.targets, ...inputs.text], inputs.usage);
    const stems = titlesFrom(knownText(inputs), guessed);
    const summary = `Cut off the start of a person's name: ${counted(stems.size, "word")}.`;
    record(context, "titles", summary, [], [...stems]);
    return mended(labels, (label) => {
      const unlabelled = [...label.unlabelled];
      const spans = label.spans.map(({ start, end, type }) => {
        while (type === "PER" && end - start > 1 && stems.has(formOf(label.tokens[start]).stem))
          unlabelled[start++] = false;
        return { start, end, type };
      });
      return { ...label, spans, unlabelled };
    });
  },
};

export const joinHeads: Stage = {
  name: "join-heads",
  run(labels, context) {
    const heads = headsFrom(knownText(context.inputs), labels.heads, context.inputs.usage);
    const summary = `Joined to the name that follows: ${counted(heads.size, "word")}.`;
    record(context, "head words", summary, [], [...heads.keys()]);
    return mended(labels, (label) => ({
      ...label,
      spans: label.spans.map((span, i) => {
        const reached = i > 0 ? label.spans[i - 1].end : 0;
        for (
          let start = Math.max(reached, span.start - LONGEST_HEAD);
          start < span.start;
          start++
        ) {
          const type = heads.get(nameKey(label.tokens, { start, end: span.start }));
          if (type !== undefined) return { start, end: span.end, type };
        }
        return span;
      }),
    }));
  },
};
