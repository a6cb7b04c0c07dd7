// The sentences that the teacher tags. It is slow, so they are chosen to hold many different names.
import { Random } from "../../../lib/numeric/random.js";
import { sum } from "../../../lib/numeric/statistics.js";
import { sentencesOf } from "../../../lib/text/prose.js";
import type { WordVectors } from "../../../lib/vectors/word-vectors.js";
import { readWebBook } from "../../../tools/io/bible/read.js";
import { openCorpus, pathOf } from "../../../tools/io/datasets/open.js";
import { openText } from "../../../tools/io/datasets/texts.js";
import { capitalLeaning, type Casing } from "./lexicon.js";

export const isCapitalised = (token: string): boolean => /^\p{Lu}/u.test(token);

const tokensOf = (text: string): string[] =>
  sentencesOf(text).flatMap((sentence) => sentence.map(({ token }) => token));

/** Wikipedia, cut roughly into sentences. Only the chosen ones are worth tokenising. */
export async function wikipediaSentences(): Promise<string[]> {
  const sentences: string[] = [];
  for await (const lines of openText(["text-en"]))
    for (const line of lines)
      if (line.length > 40) sentences.push(...line.split(/(?<=(?:[a-z\d]{4}|\)|")\.) (?=[A-Z])/));
  return sentences;
}

/** Signs that a sentence is about what news is about, and of organisations, which are scarce. */
const NEWS_SIGNS = [
  /\b(19[7-9]\d|20[01]\d)\b/,
  /\b(said|told|announced|reported|spokesman|chairman|Minister|President|talks|police|rebels)\b/,
  /\b(Inc|Corp|Corporation|Ltd|Co|Group|Bank|Party|Agency|Airlines|Association|Commission|Ministry|company|shares|acquired)\b/,
  /\b(beat|scored|defeated|coach|match|season|club|team|champion|League|Cup|innings|signed)\b/,
];
/** A sentence is credited with at most so many new names, or lists would win. */
const MOST_NAMES = 4;

/** Short sentences with names that earlier ones lack, the richest first, up to about `words`. */
export function richInNames(
  sentences: readonly string[],
  glove: WordVectors,
  words: number,
): string[][] {
  const worth = (name: string): number => {
    const rank = glove.find(name);
    return rank < 0 ? 0.2 : rank < 60_000 ? 1 : 0.5;
  };
  let candidates = new Random(1).sample(sentences).flatMap((text) => {
    if (text.length < 25 || text.length > 190 || !/^[A-Z"].*[."]$/.test(text)) return [];
    if (/\(\)|\([;,]|[^ -ɏ–—’]/.test(text)) return [];
    const names = [...new Set(text.match(/(?<= )\p{Lu}\p{L}+/gu))];
    const signs = NEWS_SIGNS.filter((sign) => sign.test(text)).length;
    return { text, names, weight: (1 + signs) / (text.length + 60) };
  });
  const uses = new Map<string, number>();
  const chosen: string[][] = [];
  let size = 0;
  for (let threshold = 0.05; size < words && candidates.length > 0; threshold *= 0.75) {
    candidates = candidates.filter(({ text, names, weight }) => {
      if (size >= words || MOST_NAMES * weight < threshold) return true;
      const novelty = sum(names.map((name) => worth(name) / (1 + (uses.get(name) ?? 0))));
      if (Math.min(novelty, MOST_NAMES) * weight < threshold) return novelty > 0;
      for (const name of names) uses.set(name, (uses.get(name) ?? 0) + 1);
      const tokens = tokensOf(text);
      chosen.push(tokens);
      size += tokens.length;
      return false;
    });
  }
  return chosen;
}

/** PUD begins with so many sentences of news. */
const PUD_NEWS = 500;
const WEB_WITH_NAMES = 1300;
const WEB_WITHOUT_NAMES = 1500;

const hasCapitalInside = (tokens: readonly string[]): boolean =>
  tokens.slice(1).some((token) => token !== "I" && /\p{Lu}/u.test(token));

/** Blogs, mail and reviews without their tags, in random order. */
async function webSentences(): Promise<string[][]> {
  const corpus = await openCorpus("ewt/en_ewt-ud-train.iob2");
  const fitting = corpus.filter(
    ({ tokens }) => tokens.length <= 30 && !tokens.some((token) => /^https?:|@/.test(token)),
  );
  return new Random(1).sample(fitting).map(({ tokens }) => [...tokens]);
}

/** News and text of the web that may hold names. */
export async function everydaySentences(): Promise<string[][]> {
  const news = (await openCorpus("pud/en_pud-ud-test.iob2")).slice(0, PUD_NEWS);
  return [
    ...news.map(({ tokens }) => [...tokens]),
    ...(await webSentences()).filter(hasCapitalInside).slice(0, WEB_WITH_NAMES),
  ];
}

/** Sentences that need no teacher: their only capitals are "I" and the start of an ordinary word. */
export async function namelessSentences(casing: Casing): Promise<string[][]> {
  const isOrdinary = (word: string): boolean =>
    word === "I" || !isCapitalised(word) || capitalLeaning(casing, word.toLowerCase()) < -0.6;
  return (await webSentences())
    .filter((tokens) => isOrdinary(tokens[0]) && !hasCapitalInside(tokens))
    .slice(0, WEB_WITHOUT_NAMES);
}

const BIBLE_BOOKS = { LUK: "luke", ACT: "acts", ROM: "romans" };
const VERSES_PER_BOOK = 50;

/** Some verses with names, since a Bible is the only parallel text that many languages have. */
export async function bibleSentences(): Promise<string[][]> {
  const chosen: string[][] = [];
  for (const [code, name] of Object.entries(BIBLE_BOOKS)) {
    const verses = await readWebBook(await pathOf(`bible-en/${name}.json`), code);
    const named = verses.filter(({ text }) => /[a-z] [A-Z][a-z]/.test(text));
    const sample = new Random(1).sample(named).slice(0, VERSES_PER_BOOK);
    chosen.push(...sample.map(({ text }) => tokensOf(text)));
  }
  return chosen;
}
