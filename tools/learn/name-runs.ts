// A teacher cannot read the user's language, but it knows many of the names in it. So it is shown each
// run of capitalised words alone, without its prefix, in a sentence that it can read.
import { likelyNames, type Usage } from "../../lib/tagging/linear/usage.js";
import { formOf, withoutAccents } from "../../lib/tagging/linear/word-form.js";
import type { Stretch } from "../../lib/tagging/corrections/phrases.js";
import { type Span, tally, type Tokens } from "../../lib/text/corpus.js";
import type { PartialLabel } from "./labels.js";
import { type Teacher, teachAll } from "./teacher.js";

const BEFORE = ["They", "mentioned"];
const LEAST_CONFIDENCE = 0.95;
/** A common word is in small letters in more than this share of its mentions. */
const SMALL_SHARE = 0.1;
/** A word that may join the parts of one name. */
const LINKER = /^(\p{Ll}\p{M}*){1,3}$/u;

/** The runs of likely names. A hyphen joins two, and a prefix starts a new one. */
export function runsOf(tokens: Tokens, usage: Usage): Stretch[] {
  const runs: Stretch[] = [];
  likelyNames(tokens, usage).forEach((isLikely, i) => {
    if (!isLikely) return;
    const last = runs.at(-1);
    const touches = last?.end === i || (last?.end === i - 1 && tokens[i - 1] === "-");
    if (touches && !formOf(tokens[i]).prefix) last.end = i + 1;
    else runs.push({ start: i, end: i + 1 });
  });
  return runs;
}

const bare = (word: string): string => withoutAccents(word).slice(formOf(word).prefix.length);

/** The words that are often enough written without a capital, by their stems with accents. */
function commonWords(sentences: readonly Tokens[]): Set<string> {
  const forms = sentences.flatMap((tokens) => tokens.slice(1).map(formOf));
  const mentions = tally(forms.map(({ accentedStem }) => accentedStem));
  const small = tally(forms.flatMap((form) => (form.capitalised ? [] : form.accentedStem)));
  const isCommon = ([stem, times]: [string, number]): boolean =>
    times > SMALL_SHARE * ((mentions.get(stem) ?? 0) + 1);
  return new Set([...small].filter(isCommon).map(([stem]) => stem));
}

/**
 * The part of a teacher's answer to trust. It takes whatever it does not know for a person: a lone
 * word, even a month, and a title before a name. So it is not heard on the language's common words.
 */
function trusted(span: Span, isCommon: readonly boolean[]): Span[] {
  const { end, type, confidence = 1 } = span;
  const firstRare = isCommon.indexOf(false, span.start);
  if (confidence <= LEAST_CONFIDENCE || type === "MISC" || firstRare < 0 || firstRare >= end)
    return [];
  if (type !== "PER") return [{ start: span.start, end, type }];
  return end - firstRare > 1 ? [{ start: firstRare, end, type }] : [];
}

/** The runs' words are unlabelled, but for the trusted names. So is a linker, as in "Umoja wa Mataifa", and the names beside it. */
function labelOf(
  tokens: string[],
  runs: Stretch[],
  answers: Span[],
  common: ReadonlySet<string>,
): PartialLabel {
  const isCommon = tokens.map((word) => common.has(formOf(word).accentedStem));
  const names = answers.flatMap((span) => trusted(span, isCommon));
  const unlabelled = tokens.map(() => false);
  for (const { start, end } of runs) unlabelled.fill(true, start, end);
  const linkers = runs
    .map(({ end }) => end)
    .filter((at) => unlabelled[at + 1] && !unlabelled[at] && LINKER.test(tokens[at]))
    .filter((at) => isCommon[at - 1] || !names.some(({ end }) => end === at));
  for (const at of linkers) unlabelled[at] = true;
  const spans = names.filter(
    ({ start, end }) => !linkers.some((at) => at === end || at === start - 1),
  );
  return { tokens, spans, unlabelled };
}

/** Labels the names that the teacher is sure of, and leaves the other runs unlabelled. */
export async function labelledRuns(
  teacher: Teacher,
  sentences: readonly string[][],
  usage: Usage,
): Promise<PartialLabel[]> {
  const runs = sentences.map((tokens) =>
    runsOf(tokens, usage).map(({ start, end }) => ({
      start,
      end,
      name: tokens.slice(start, end).map(bare).join(" "),
    })),
  );
  const names = [...new Set(runs.flat().map(({ name }) => name))];
  const answers = await teachAll(
    teacher,
    names.map((name) => [...BEFORE, ...name.split(" "), "."]),
  );
  const common = commonWords(sentences);
  const found = new Map(names.map((name, i) => [name, answers[i].spans]));
  return sentences.map((tokens, s) => {
    const inPlace = runs[s].flatMap((run) => {
      const shift = run.start - BEFORE.length;
      return (found.get(run.name) ?? [])
        .map((span) => ({ ...span, start: span.start + shift, end: span.end + shift }))
        .filter(({ start, end }) => start >= run.start && end <= run.end);
    });
    return labelOf(tokens, runs[s], inPlace, common);
  });
}
