// What the user has, cut into the tagger's words.
import { count, InputError } from "../../lib/errors.js";
import { warn } from "../../lib/host.js";
import { limits } from "../../lib/limits.js";
import { addTo } from "../../lib/numeric/groups.js";
import { checkedCorrections, type Correction } from "../../lib/tagging/corrections/format.js";
import { inWords } from "../../lib/tagging/linear/linear-tagger.js";
import type { ListedName } from "../../lib/tagging/linear/listed-names.js";
import { type Usage, usageOf, usualCase, withListedNames } from "../../lib/tagging/linear/usage.js";
import { wordsOfToken } from "../../lib/tagging/linear/word-form.js";
import {
  commonType,
  type Corpus,
  requireSoundSpans,
  type Sentence,
  type Span,
  tally,
} from "../../lib/text/corpus.js";
import type { Gazetteer } from "../../lib/text/gazetteer.js";
import { sentencesOf } from "../../lib/text/prose.js";
import { checkedPairs } from "../io/parallel/check.js";
import type { TextPair } from "../io/parallel/pair.js";
import { NAME_TYPES, typesIn } from "./labels.js";

/** What `learn` learns from. Any mix will do. */
export interface LearnInputs {
  /** Sentences and their translations, as from `openParallel` or `openBible`. */
  translations?: readonly TextPair[];
  /** Untagged sentences, as from `openSentences`. They should be like those that will be tagged. */
  text?: readonly (readonly string[])[];
  names?: Gazetteer;
  /** Sentences whose tags are right. */
  train?: Corpus;
  corrections?: readonly Correction[];
}

/** The same in words, without repeats, and with PER, LOC and ORG under those names. */
export interface Inputs {
  /** The codes of the languages that were translated from. */
  sourceLanguages: string[];
  sources: string[][];
  targets: string[][];
  text: string[][];
  names: ListedName[];
  /** The same by type, with their capitals as they were given. */
  lists: Map<string, string[][]>;
  train: Corpus;
  /** The types that `train` has enough examples of. */
  taggedTypes: string[];
  corrections: Correction[];
  typeNames: TypeNames;
  /** Of all the sentences in the user's language. */
  usage: Usage;
}

/** A type of the user's own with fewer tagged mentions is learned as a list of those names. */
const FEWEST_MENTIONS = 20;

const tokensOf = (text: string): string[] =>
  sentencesOf(text).flatMap((sentence) => sentence.map(({ token }) => token));

function distinctBy<T>(items: readonly T[], keyOf: (item: T) => string): T[] {
  const seen = new Set<string>();
  return items.filter((item) => !seen.has(keyOf(item)) && seen.add(keyOf(item)));
}

/** The place after an elided word, as in "l'ONU", where it would hide a name. "N'Djamena" has none. */
const AFTER_ELISION = /(?<=^(?:[cdjlmnstDL]|\p{L}*[qQ]u)['’])(?=\p{L})/u;

function pairsOf(
  translations: readonly TextPair[],
): Pick<Inputs, "sourceLanguages" | "sources" | "targets"> {
  const { pairs: checked, languages } = checkedPairs(translations);
  const cutSource = (token: string): string[] =>
    languages.includes("fr") ? token.split(AFTER_ELISION) : [token];
  const all = distinctBy(checked, ({ target }) => target).map(({ source, target }) => [
    tokensOf(source).flatMap(cutSource),
    tokensOf(target).flatMap(wordsOfToken),
  ]);
  const short = all.filter((sides) => sides.every(({ length }) => length <= limits.alignedTokens));
  if (short.length < all.length)
    warn(
      `${count(all.length - short.length)} translations are past the limit of ${count(limits.alignedTokens)} tokens, and are left out`,
    );
  const pairs = short.filter((sides) => sides.every(({ length }) => length > 0));
  return {
    sourceLanguages: languages,
    sources: pairs.map((sides) => sides[0]),
    targets: pairs.map((sides) => sides[1]),
  };
}

/**
 * A type's names, in small letters where their capitals mean nothing: in a list that is mostly of common
 * words, such as diseases, and in a name that the text shows to be no common word. People, places,
 * organisations and acronyms keep them.
 */
function listedNames(type: string, list: readonly string[][], usage: Usage): ListedName[] {
  const isSmall = (word: string): boolean => word === word.toLowerCase();
  const casesOf = (words: string[]): (string | undefined)[] =>
    words.map((word) => (isSmall(word) ? "small" : usualCase(usage, word)));
  const known = list.map(casesOf).filter((cases) => !cases.includes(undefined));
  const isTerms = known.filter((cases) => !cases.includes("capital")).length > known.length / 2;
  return list.map((words) => {
    const isProper = NAME_TYPES.includes(type) || /^\p{Lu}+$/u.test(words.join(""));
    const inAnyCase = !isProper && (isTerms || casesOf(words).includes("capital"));
    return { words: inAnyCase ? words.map((word) => word.toLowerCase()) : words, type };
  });
}

export function inputsOf(given: LearnInputs): Inputs {
  requireSoundSpans(given.train ?? [], "the tagged sentences");
  const corrections = checkedCorrections(given.corrections ?? []);
  const listed = [...(given.names ?? [])];
  const typeNames = new TypeNames();
  for (const types of [
    typesIn(given.train ?? []),
    listed.map(([type]) => type),
    typesIn(corrections),
  ])
    typeNames.add(types);
  const { toInner } = typeNames;
  const pairs = pairsOf(given.translations ?? []);
  const translated = new Set(pairs.targets.map((words) => words.join(" ")));
  // The sentence of a corrected mention is learned from, even if its text is no longer given.
  const corrected = corrections.flatMap(({ mention }) => (mention ? [mention.sentence] : []));
  const raw = [...(given.text ?? []), ...corrected].map((tokens) => inWords({ tokens }).tokens);
  const text = distinctBy(raw, (words) => words.join(" ")).filter(
    (words) => words.length > 0 && !translated.has(words.join(" ")),
  );
  const train = (given.train ?? [])
    .filter(({ tokens }) => tokens.length > 0)
    .map((sentence) => renamed(inWords(sentence), toInner));
  const sentences = [...pairs.targets, ...text, ...train.map(({ tokens }) => tokens)];
  if (sentences.length + listed.length + corrections.length === 0)
    throw new InputError(
      "there is nothing to learn from; give translations, text, names, tagged sentences or corrections",
    );

  const taggedTypes = [...tally(typesIn(train))]
    .filter(([type, mentions]) => mentions >= FEWEST_MENTIONS || NAME_TYPES.includes(type))
    .map(([type]) => type);
  const lists = new Map<string, string[][]>();
  for (const [type, list] of listed) {
    for (const words of list.map((name) => tokensOf(name).flatMap(wordsOfToken)))
      if (words.length > 0) addTo(lists, toInner(type), words);
  }
  for (const { tokens, spans } of train) {
    for (const { start, end, type } of spans)
      if (!taggedTypes.includes(type)) addTo(lists, type, tokens.slice(start, end));
  }
  const usage = usageOf(sentences);
  const names = [...lists].flatMap(([type, list]) => listedNames(type, list, usage));
  return {
    ...pairs,
    text,
    names,
    lists,
    train,
    taggedTypes,
    corrections: corrections.map((correction) => renamed(correction, toInner)),
    typeNames,
    usage: withListedNames(usage, names),
  };
}

/** Whether the raw text is too short to hold many of a domain's names. */
export const lacksText = ({ text }: Inputs): boolean =>
  text.reduce((words, { length }) => words + length, 0) < 20_000;

/** The text whose tags are known to be right. */
export const knownText = ({ train, corrections }: Inputs): Sentence[] => [
  ...train,
  ...corrections.map(inWords),
];

// A user's lists, corpora and corrections may each call a person something else than the teacher does.

/** Gives each entity type one inner name, and remembers how the user writes it. */
export class TypeNames {
  private readonly inner = new Map<string, string>();
  private readonly written = new Map<string, string>();

  /** Takes in the types of one source. Two that it tells apart, such as GPE and LOC, stay apart. */
  add(types: Iterable<string>): void {
    const given = new Set(types);
    const taken = new Set([...given].flatMap((type) => this.inner.get(type) ?? []));
    for (const type of given) {
      if (this.inner.has(type)) continue;
      const common = commonType(type);
      const name = taken.has(common) || given.has(common) ? type : common;
      taken.add(name);
      this.inner.set(type, name);
      if (!this.written.has(name)) this.written.set(name, type);
    }
  }

  readonly toInner = (type: string): string => this.inner.get(type) ?? type;

  readonly toWritten = (type: string): string => this.written.get(type) ?? type;
}

/** Renames the types of a sentence or a correction. */
export const renamed = <T extends { spans: Span[] }>(
  tagged: T,
  rename: (type: string) => string,
): T => ({
  ...tagged,
  spans: tagged.spans.map((span) => ({ ...span, type: rename(span.type) })),
});
