// What `project` is measured against: plain ways to project, and ways to take one kind of evidence
// out of a parallel text while its entities stay what they were.
import unidecode from "unidecode";
import { range } from "../../lib/numeric/arrays.js";
import { Random } from "../../lib/numeric/random.js";
import { sum } from "../../lib/numeric/statistics.js";
import type { Corpus, Sentence } from "../../lib/text/corpus.js";

/** A pair's links, with a row for each target token and a column for each source token. */
type LinkRows = number[][];

const ROUNDS = 5;

/** IBM Model 1 on lower-case words, with no empty word: each target token's shares after EM. */
export function model1Links(source: Corpus, target: Corpus): LinkRows[] {
  const [sources, targets] = [source, target].map((side) =>
    side.map(({ tokens }) => tokens.map((token) => token.toLowerCase())),
  );
  const linksBy = (probability: (e: string, f: string) => number): LinkRows[] =>
    targets.map((words, s) =>
      words.map((f) => {
        const odds = sources[s].map((e) => probability(e, f));
        const total = sum(odds);
        return odds.map((value) => value / total);
      }),
    );
  let links = linksBy(() => 1);
  for (let round = 0; round < ROUNDS; round++) {
    const counts = new Map<string, number>();
    for (const [s, rows] of links.entries())
      for (const [j, f] of targets[s].entries())
        for (const [i, e] of sources[s].entries())
          for (const key of [`${e}\t${f}`, e]) counts.set(key, (counts.get(key) ?? 0) + rows[j][i]);
    links = linksBy((e, f) => (counts.get(`${e}\t${f}`) ?? 0) / (counts.get(e) ?? 1));
  }
  return links;
}

/**
 * Each target token follows its strongest link, if that weighs at least `least`. An entity becomes
 * the first unbroken run of the tokens that lead to it.
 */
export function followLinks(
  source: Corpus,
  target: Corpus,
  links: readonly LinkRows[],
  least = 0,
): Corpus {
  return target.map(({ tokens }, s) => {
    const partners = links[s].map((row) => row.indexOf(Math.max(least, ...row)));
    const spans = source[s].spans.flatMap(({ start, end, type }) => {
      const linked = range(tokens.length).filter((j) => start <= partners[j] && partners[j] < end);
      const last = linked.find((j) => !linked.includes(j + 1));
      return last === undefined ? [] : [{ start: linked[0], end: last + 1, type }];
    });
    return { tokens, spans };
  });
}

const respelled = (corpus: Corpus, respell: (token: string) => string): Corpus =>
  corpus.map(({ tokens, spans }) => ({ tokens: tokens.map(respell), spans }));

export const lowerCased = (corpus: Corpus): Corpus =>
  respelled(corpus, (token) => token.toLowerCase());

/** Writes each letter in Latin, and 13 places on (ROT13). Words still recur, and keep their capitals. */
export function enciphered(corpus: Corpus): Corpus {
  const shifted = (letter: string): string =>
    String.fromCharCode(letter.charCodeAt(0) + (/[a-m]/i.test(letter) ? 13 : -13));
  return respelled(corpus, (token) =>
    token.replace(/\p{L}/gu, (letter) => unidecode(letter).replace(/[a-z]/gi, shifted) || letter),
  );
}

/** Puts each sentence in random order. An entity moves as one piece. */
export function shuffled(corpus: Corpus): Corpus {
  const random = new Random(1);
  return corpus.map(({ tokens, spans }) => {
    const others = range(tokens.length)
      .filter((i) => !spans.some(({ start, end }) => start <= i && i < end))
      .map((i) => ({ start: i, end: i + 1, type: undefined }));
    const sentence: Sentence = { tokens: [], spans: [] };
    for (const { start, end, type } of random.sample([...spans, ...others])) {
      const place = sentence.tokens.length;
      sentence.tokens.push(...tokens.slice(start, end));
      if (type !== undefined) sentence.spans.push({ start: place, end: place + end - start, type });
    }
    return sentence;
  });
}
