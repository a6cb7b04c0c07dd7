// Names of news that the tagged text is too small to hold, found in GloVe beside a few examples.
import { centroid, dot } from "../../../lib/numeric/arrays.js";
import type { WordVectors } from "../../../lib/vectors/word-vectors.js";
import { acronymShare, capitalLeaning, type Casing } from "./lexicon.js";

/** A kind of name: each group of examples brings its `size` nearest words. */
const nearest = (size: number, groups: string[]): { size: number; examples: string }[] =>
  groups.map((examples) => ({ size, examples }));

const KINDS = {
  given: nearest(120, [
    "john peter david kevin",
    "maria susan emma julie",
    "carlos luis giovanni paolo",
    "sergei andrei viktor jan",
    "ahmed abdul hassan ibrahim",
  ]),
  surname: nearest(300, [
    "smith johnson wilson harris robinson",
    "rodriguez fernandez gomez ramirez",
    "schmidt mueller hoffmann jansen",
    "ivanov petrov kovalenko novak",
    "tanaka suzuki nakamura zhang",
    "zidane shearer maldini bergkamp mourinho",
    "sampras agassi hingis kafelnikov",
    "tendulkar ponting inzamam atherton",
    "yeltsin chirac netanyahu mubarak mugabe",
  ]),
  town: nearest(55, [
    "london paris moscow madrid vienna",
    "cairo nairobi tehran jakarta caracas",
    "chicago denver seattle baltimore cincinnati",
    "leeds bristol dundee swansea norwich",
    "bremen lyon turin utrecht graz",
  ]),
  village: nearest(130, [
    "kandahar mosul tuzla grozny goma",
    "sichuan gujarat oaxaca aceh",
    "rostov gdansk plovdiv timisoara",
  ]),
  club: nearest(65, [
    "juventus ajax benfica schalke auxerre anderlecht",
    "everton sunderland middlesbrough wigan rovers",
    "flamengo partizan steaua besiktas",
  ]),
  county: nearest(22, ["somerset glamorgan surrey warwickshire"]),
  franchise: nearest(80, ["yankees dodgers lakers steelers bruins"]),
  company: nearest(120, [
    "motorola siemens ibm toshiba",
    "citigroup barclays hsbc ubs",
    "exxon chevron gazprom alcoa",
    "nestle unilever pfizer renault lufthansa",
  ]),
  acronym: nearest(60, ["unhcr osce wto iaea", "anc spd bjp pkk"]),
  nationality: nearest(90, ["french polish kenyan brazilian iraqi korean"]),
  /** These only keep their neighbours out of the other kinds. */
  other: nearest(0, [
    "germany kenya brazil thailand romania",
    "texas ohio oregon",
    "bundesliga uefa wimbledon nba",
    "corp inc ltd plc",
    "monday january",
    "ministry federation government bank",
    "museum theatre opera",
    "serbs kurds muslims",
  ]),
};
const SEARCHED_WORDS = 80_000;

export const capitalised = (word: string): string => word[0].toUpperCase() + word.slice(1);

/** Each word that may be a name goes to the nearest group of examples, which keeps the nearest. */
export function neighbourNames(
  glove: WordVectors,
  casing: Casing,
): Record<keyof typeof KINDS, string[]> {
  const groups = Object.entries(KINDS).flatMap(([kind, seeds]) =>
    seeds.map(({ size, examples }) => {
      const centre = centroid(examples.split(" ").map((word) => glove.vector(glove.find(word))));
      const members: { word: string; nearness: number }[] = [];
      return { kind, size, centre, length: Math.sqrt(dot(centre, centre)), members };
    }),
  );
  glove.head(SEARCHED_WORDS).words.forEach((word, row) => {
    if (!/^[a-z]{3,}$/.test(word) || capitalLeaning(casing, word) < 0) return;
    const vector = glove.vector(row);
    const nearness = groups.map(({ centre, length }) => dot(vector, centre) / length);
    const most = Math.max(...nearness);
    const { members } = groups[nearness.indexOf(most)];
    members.push({ word, nearness: most / Math.sqrt(dot(vector, vector)) });
  });
  const written = (word: string): string =>
    acronymShare(casing, word) > 0.4 ? word.toUpperCase() : capitalised(word);
  const names: Record<string, string[]> = {};
  for (const { kind, size, members } of groups) {
    members.sort((a, b) => b.nearness - a.nearness);
    (names[kind] ??= []).push(...members.slice(0, size).map(({ word }) => written(word)));
  }
  return names;
}
