// The sentences that the teacher tags. It is slow, so they are chosen to hold many different names.
import { openCorpus } from "../../datasets/open.js";
import { openText } from "../../datasets/texts.js";
import { Random } from "../../numeric/random.js";
import { sentencesOf } from "../../text/prose.js";
import type { WordVectors } from "../../vectors/word-vectors.js";

export const isCapitalised = (token: string): boolean => /^\p{Lu}/u.test(token);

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
      const novelty = names.reduce(
        (sum, name) => sum + worth(name) / (1 + (uses.get(name) ?? 0)),
        0,
      );
      if (Math.min(novelty, MOST_NAMES) * weight < threshold) return novelty > 0;
      for (const name of names) uses.set(name, (uses.get(name) ?? 0) + 1);
      const tokens = sentencesOf(text).flatMap((part) => part.map(({ token }) => token));
      chosen.push(tokens);
      size += tokens.length;
      return false;
    });
  }
  return chosen;
}

/** Blogs, mail, reviews, news and tweets, without their tags: most sentences with a name, and some without. */
export async function everydaySentences(): Promise<string[][]> {
  const random = new Random(1);
  const sources = [
    { name: "pud/en_pud-ud-test.iob2", withName: 1, without: 1 },
    { name: "ewt/en_ewt-ud-train.iob2", withName: 0.8, without: 0.2 },
    { name: "wnut17/wnut17train.conll", withName: 0.15, without: 0.05 },
  ];
  const chosen: string[][] = [];
  for (const { name, withName, without } of sources) {
    for (const sentence of await openCorpus(name)) {
      const tokens = sentence.tokens.filter((token) => !/^(https?:|@\w)/.test(token));
      const hasName = tokens.slice(1).some((token) => token !== "I" && isCapitalised(token));
      const fits = tokens.length > 0 && tokens.length <= 45;
      if (random.uniform() < (hasName ? withName : without) && fits) chosen.push(tokens);
    }
  }
  return chosen;
}
