// Stocks of names and words, from which new sentences are made.
import { range } from "../../../lib/numeric/arrays.js";
import { type Corpus, type Sentence, tally } from "../../../lib/text/corpus.js";
import type { Gazetteer } from "../../../lib/text/gazetteer.js";
import type { WordVectors } from "../../../lib/vectors/word-vectors.js";
import { capitalLeaning, type Casing } from "./lexicon.js";
import { neighbourNames } from "./neighbours.js";
import { isCapitalised } from "./text.js";

/** Each entry is a name or a phrase, with spaces between its tokens. Repeats make it likelier. */
export type Stocks = Record<string, string[]>;

/** GloVe has single words only. */
const LONG_TOWNS =
  "New York,Los Angeles,San Francisco,San Diego,St. Louis,Kansas City,New Orleans,Hong Kong,New Delhi,Buenos Aires,Sao Paulo,Cape Town,Tel Aviv,Mexico City,Kuala Lumpur,Addis Ababa".split(
    ",",
  );

/** The names that the teacher is sure of, by type, each about the square root of its count times. */
function taughtNames(corpus: Corpus, wanted: string): string[] {
  const mentions = corpus.flatMap(({ tokens, spans }) =>
    spans
      .filter(({ type, confidence = 1 }) => type === wanted && confidence > 0.95)
      .map(({ start, end }) => tokens.slice(start, end).join(" ")),
  );
  return [...tally(mentions)]
    .filter(([name]) => isCapitalised(name) && /\p{L}{2}/u.test(name))
    .flatMap(([name, times]) => range(Math.round(Math.sqrt(times))).map(() => name));
}

function countries(): string[] {
  const regions = new Intl.DisplayNames("en", { type: "region", fallback: "none" });
  const letters = range(26).map((i) => String.fromCharCode(65 + i));
  const names = letters.flatMap((first) =>
    letters.map((second) => regions.of(first + second) ?? ""),
  );
  const others = ["England", "Scotland", "Wales", "Northern Ireland", "Britain", "U.S.", "USA"];
  const past = ["Czech Republic", "Ivory Coast", "Turkey", "Yugoslavia", "Zaire", "Bosnia"];
  return [...new Set([...names.filter((name) => /^[A-Za-z ]+$/.test(name)), ...others, ...past])];
}

/** A sentence's tokens from `first` on, with its entities in brackets as templates have them. */
function bracketedFrom({ tokens, spans }: Sentence, first: number): string[] {
  const marked = [...tokens];
  for (const { start, end, type } of spans) {
    marked[start] = `[${type} ${marked[start]}`;
    marked[end - 1] += " ]";
  }
  return marked.slice(first);
}

/** Short sentences without their stop, and the ends of sentences from the verb after their first name. */
function fragmentsOf(corpus: Corpus): { clause: string[]; rest: string[] } {
  const plain = corpus.filter(
    ({ tokens, spans }) =>
      tokens.length > 5 &&
      tokens.at(-1) === "." &&
      !tokens.some((token) => /["[\]]/.test(token)) &&
      spans.every(({ confidence = 1 }) => confidence > 0.9),
  );
  return {
    clause: plain
      .filter(({ tokens }) => tokens.length <= 16)
      .map((sentence) => bracketedFrom(sentence, 0).slice(0, -1).join(" ")),
    rest: plain.flatMap((sentence) => {
      const subject = sentence.spans.at(0);
      if (!subject || subject.type === "MISC") return [];
      const isVerbNext = /^([a-z]+ed|was|ha[sd]|will)$/.test(sentence.tokens[subject.end]);
      return isVerbNext ? bracketedFrom(sentence, subject.end).join(" ") : [];
    }),
  };
}

export function stocksOf(
  corpus: Corpus,
  listed: Gazetteer,
  glove: WordVectors,
  casing: Casing,
): Stocks {
  const [people, places, organisations, others] = ["PER", "LOC", "ORG", "MISC"].map((type) =>
    taughtNames(corpus, type),
  );
  const near = neighbourNames(glove, casing);
  const isSingle = (name: string): boolean => !name.includes(" ");
  const placeCounts = tally(places);
  const notLocal = new Set([...countries(), ...others]);
  const fullNames = people.map((name) => name.split(" ")).filter(({ length }) => length === 2);
  const words = glove.head(12_000).words.filter((word) => /^[a-z]{3,}$/.test(word));
  return {
    ...fragmentsOf(corpus),
    PER: people,
    LOC: [...places, ...near.town, ...near.village],
    ORG: [...organisations, ...near.company, ...(listed.get("ORG") ?? [])],
    given: [...fullNames.map(([given]) => given), ...near.given],
    surname: [
      ...fullNames.map(([, surname]) => surname),
      ...people.filter(isSingle),
      ...near.surname,
    ],
    country: countries().flatMap((name) => range(1 + (placeCounts.get(name) ?? 0)).map(() => name)),
    town: [
      ...near.town.filter(
        (name) => !notLocal.has(name) && !LONG_TOWNS.some((long) => long.endsWith(` ${name}`)),
      ),
      ...LONG_TOWNS,
      ...LONG_TOWNS,
    ],
    village: [...places, ...near.village, ...(listed.get("LOC") ?? [])].filter(
      (name) => isSingle(name) && !notLocal.has(name),
    ),
    // Names that GloVe lacks stand for any type, so that only their context can tell it.
    stranger: [...people, ...places, ...organisations, ...[...listed.values()].flat()]
      .flatMap((name) => name.split(" "))
      .filter((word) => /^\p{Lu}\p{Ll}{3,}$/u.test(word) && glove.find(word) < 0),
    club: [...near.club, ...near.county],
    franchise: near.franchise,
    company: near.company,
    acronym: [...organisations, ...near.acronym].filter((name) => /^[A-Z]{2,5}$/.test(name)),
    nationality: near.nationality.filter((name) => !places.includes(name)),
    word: words.filter((word) => capitalLeaning(casing, word) < -0.6),
  };
}
