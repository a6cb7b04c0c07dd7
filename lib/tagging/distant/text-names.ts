// From spheres, which know single words, to a dictionary of whole names. See docs/methods.md.
import { InputError } from "../../errors.js";
import { range } from "../../numeric/arrays.js";
import { discover } from "../../spheres/discover.js";
import { sphereScores } from "../../spheres/sphere.js";
import { sharesSpace, type SphereSet } from "../../spheres/sphere-set.js";
import { type CapitalCounts, capitalCounts, capitalRuns } from "../../text/capitals.js";
import { commonType, type Tokens } from "../../text/corpus.js";
import { type Gazetteer, gazetteerOf } from "../../text/gazetteer.js";
import type { WordVectors } from "../../vectors/word-vectors.js";

/** AutoNER's two dictionaries: names with their types, and phrases that may be names. */
export interface Dictionary {
  names: Gazetteer;
  phrases: string[];
}

/** A word's nearest type, and its rank there in units of the sphere's size: 1 is the surface. */
interface Reading {
  type: string;
  rank: number;
  /** Whether the text often writes it small. */
  common: boolean;
}

/** Up to the first rank a word has its type. Past the second it is no name by itself. */
const NEAR = 2;
const FAR = 3;

function reader(
  countsOf: CapitalCounts,
  vectors: WordVectors,
  { spheres }: SphereSet,
): (word: string) => Reading | undefined {
  const ranks = spheres.map((sphere) => {
    const scores = sphereScores(sphere, vectors);
    const inside = scores.filter((score) => score >= 0).length || 1;
    const placeOf = new Float32Array(scores.length);
    range(scores.length)
      .sort((a, b) => scores[b] - scores[a])
      .forEach((row, place) => (placeOf[row] = place / inside));
    return placeOf;
  });
  return (word) => {
    const row = vectors.find(word);
    const [big, small] = countsOf(word);
    if (row < 0) return undefined;
    const best = range(ranks.length).reduce((a, b) => (ranks[b][row] < ranks[a][row] ? b : a));
    return { type: spheres[best].type, rank: ranks[best][row], common: small > 0.1 * big };
  };
}

/** Cuts a run of capitalised words into names, and stretches that may be names. Titles are dropped. */
function* partsOf(
  words: Tokens,
  read: (word: string) => Reading | undefined,
): Generator<[Tokens, string?], void, void> {
  const readings = words.map(read);
  const isPerson = (reading?: Reading): boolean =>
    reading !== undefined && commonType(reading.type) === "PER";
  const isNamed = (reading?: Reading): boolean => reading !== undefined && reading.rank <= NEAR;
  // A person's name ends the run. It holds no common word, and may start with unknown ones.
  const plain = 1 + readings.findLastIndex((reading) => reading?.common);
  const first = readings.findIndex(
    (reading, i) => i >= plain && isPerson(reading) && isNamed(reading),
  );
  const end = 1 + readings.slice(0, first < 0 ? undefined : first).findLastIndex(Boolean);
  if (first >= 0) yield [words.slice(end), readings[first]?.type];
  else if (end < words.length) {
    yield [words];
    return;
  }
  // Any other name starts at the first word that has a type, and takes that type.
  const start = readings
    .slice(0, end)
    .findIndex((reading) => isNamed(reading) && !isPerson(reading));
  const before = readings.slice(0, start < 0 ? end : start);
  const doubt = before.findIndex((reading) => !reading || (!reading.common && reading.rank <= FAR));
  if (doubt >= 0) yield [words.slice(doubt, end)];
  else if (start >= 0) {
    const alone = readings[start]?.common && start + 1 === end;
    if (!alone) yield [words.slice(start, end), readings[start]?.type];
  } else if (end > 2) yield [words.slice(0, end)];
}

/**
 * Finds whole names in raw text, by their capitals and by the spheres that their words lie in. In
 * a script without capitals, the names are the words inside the spheres.
 */
export function namesInText(
  sentences: readonly Tokens[],
  vectors: WordVectors,
  spheres: SphereSet,
): Dictionary {
  if (!sharesSpace(spheres, vectors))
    throw new InputError("the spheres were fitted on other vectors; fit or map them for these");
  const countsOf = capitalCounts(sentences);
  const runsOf = capitalRuns(countsOf);
  const head = vectors.head(50_000);
  const runs = sentences.flatMap((tokens) =>
    runsOf(tokens).map(({ start, end }) => tokens.slice(start, end).join(" ")),
  );
  const caseless =
    head.words.filter((word) => /^\p{Lo}/u.test(word)).length > head.words.length / 2;
  if (caseless || runs.length < sentences.length / 20) {
    const inside = discover(head, spheres).map(({ word, type }) => [word, type] as const);
    const near = discover(head, spheres, { top: Math.max(1, inside.length) });
    return { names: gazetteerOf(inside), phrases: near.map(({ word }) => word) };
  }
  const read = reader(countsOf, head, spheres);
  const parts = [...new Set(runs)].flatMap((run) => [...partsOf(run.split(" "), read)]);
  return {
    names: gazetteerOf(parts.flatMap(([words, type]) => (type ? [[words.join(" "), type]] : []))),
    phrases: [...new Set(parts.flatMap(([words, type]) => (type ? [] : words.join(" "))))],
  };
}
