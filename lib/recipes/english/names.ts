// Stocks of names and words, from which new sentences are made.
import { centroid, dot, range } from "../../numeric/arrays.js";
import type { ScoredSentence } from "../../tagging/bert/classifier.js";
import { tally } from "../../text/corpus.js";
import type { WordVectors } from "../../vectors/word-vectors.js";
import { acronymShare, capitalLeaning, type Casing } from "./lexicon.js";
import { isCapitalised } from "./text.js";

/** Each entry is a name or a phrase, with spaces between its tokens. Repeats make it likelier. */
export type Stocks = Record<string, string[]>;

export const capitalised = (word: string): string => word[0].toUpperCase() + word.slice(1);

function asName(casing: Casing, word: string): string {
  return acronymShare(casing, word) > 0.4 ? word.toUpperCase() : capitalised(word);
}

/** GloVe's words that Wikipedia capitalises or lacks, the commonest first. */
function nameWords(glove: WordVectors, casing: Casing): string[] {
  return glove
    .head(100_000)
    .words.filter((word) => /^[a-z]{3,}$/.test(word) && capitalLeaning(casing, word) >= 0);
}

/** Short sentences that ask the teacher about the commonest names that the text lacks. */
export function framedNames(
  glove: WordVectors,
  casing: Casing,
  text: readonly string[][],
  size: number,
): string[][] {
  const seen = new Set(text.flat().map((token) => token.toLowerCase()));
  return nameWords(glove, casing)
    .filter((word) => !seen.has(word))
    .slice(0, size)
    .map((word) => ["They", "like", asName(casing, word), "."]);
}

/** The names that the teacher is sure of, by type, each about the square root of its count times. */
function taughtNames(corpus: readonly ScoredSentence[], wanted: string): string[] {
  const mentions = corpus.flatMap(({ tokens, spans }) =>
    spans
      .filter(({ type, confidence }) => type === wanted && confidence > 0.95)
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

export function stocksOf(
  corpus: readonly ScoredSentence[],
  glove: WordVectors,
  casing: Casing,
): Stocks {
  const [people, places, organisations, others] = ["PER", "LOC", "ORG", "MISC"].map((type) =>
    taughtNames(corpus, type),
  );
  const lengths = glove.lengths();
  /** The names whose last words lie nearest in GloVe to some examples. */
  function like(examples: string, names: readonly string[], size: number): string[] {
    const centre = centroid(examples.split(" ").map((word) => glove.vector(glove.find(word))));
    return [...new Set(names)]
      .map((name) => ({ name, row: glove.find(name.slice(name.lastIndexOf(" ") + 1)) }))
      .filter(({ row }) => row >= 0)
      .map(({ name, row }) => ({ name, nearness: dot(glove.vector(row), centre) / lengths[row] }))
      .sort((a, b) => b.nearness - a.nearness)
      .slice(0, size)
      .map(({ name }) => name);
  }
  const isSingle = (name: string): boolean => !name.includes(" ");
  const placeCounts = tally(places);
  const country = countries().flatMap((name) => range(placeCounts.get(name) ?? 0).map(() => name));
  const local = places.filter((name) => !country.includes(name) && name.split(" ").length <= 2);
  const fullNames = people.map((name) => name.split(" ")).filter(({ length }) => length === 2);
  const words = glove.head(12_000).words.filter((word) => /^[a-z]{3,}$/.test(word));
  const teams = [...organisations, ...local.filter(isSingle)].filter((name) => name.length < 25);
  const town = [
    ...like("london paris moscow cairo tokyo nairobi madrid", local.filter(isSingle), 250),
    ...like("chicago denver seattle angeles francisco diego", local, 120),
    ...like("leeds bristol dundee swansea norwich", local.filter(isSingle), 200),
    ...like("bremen lyon turin utrecht porto graz", local.filter(isSingle), 350),
  ];
  return {
    PER: people,
    LOC: places,
    ORG: organisations,
    MISC: others,
    given: fullNames.map(([given]) => given),
    surname: [...fullNames.map(([, surname]) => surname), ...people.filter(isSingle)],
    country,
    town,
    village: local.filter(isSingle),
    club: [
      ...like("juventus ajax benfica schalke auxerre anderlecht", teams, 250),
      ...like("everton sunderland middlesbrough wigan rovers", teams, 150),
    ],
    franchise: like("yankees dodgers lakers steelers bruins", organisations, 150),
    company: like("motorola siemens citigroup nestle exxon corp inc", organisations, 1200),
    nationality: like("french polish kenyan brazilian iraqi korean", others.filter(isSingle), 120),
    word: words.filter((word) => capitalLeaning(casing, word) < -0.6),
  };
}
