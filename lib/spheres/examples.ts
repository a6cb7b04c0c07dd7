import { count, InputError, quote, requireWhole } from "../errors.js";
import { warn } from "../host.js";
import { requireSeed } from "../limits.js";
import { addTo } from "../numeric/groups.js";
import { Random } from "../numeric/random.js";
import { commonest, commonType, type Corpus, tokenTypes } from "../text/corpus.js";
import type { Gazetteer } from "../text/gazetteer.js";
import type { WordVectors } from "../vectors/word-vectors.js";

/** Words sorted into the names of one type and the others, as rows of `vectors`. */
export interface Examples {
  type: string;
  vectors: WordVectors;
  names: Int32Array;
  others: Int32Array;
  /**
   * Mean vectors of the multi-word names that have no row. They shape the paper's centre but are
   * never judged: no other word is a mean, so means are too easy to tell apart.
   */
  phrases: Float32Array[];
}

const FEWEST_NAMES = 3;

/** The rows of those names that have a vector of their own. */
export function rowsOf(vectors: WordVectors, names: Iterable<string>): Set<number> {
  const rows = new Set(Array.from(names, (name) => vectors.find(name)));
  rows.delete(-1);
  return rows;
}

/** Some rows as the names of a type, against all other words. */
export function examplesOfRows(
  type: string,
  vectors: WordVectors,
  rows: Iterable<number>,
): Examples {
  const names = Int32Array.from(rows);
  const isName = new Uint8Array(vectors.words.length);
  for (const row of names) isName[row] = 1;
  const others = new Int32Array(isName.length).map((_, row) => row).filter((row) => !isName[row]);
  return { type, vectors, names, others, phrases: [] };
}

/** The examples among the rows that `keep` accepts. */
export function onlyRows(examples: Examples, keep: (row: number) => boolean): Examples {
  const [names, others] = [examples.names, examples.others].map((rows) => rows.filter(keep));
  return { ...examples, names, others, phrases: [] };
}

function examplesOf(vectors: WordVectors, type: string, listed: string[]): Examples {
  const rows = rowsOf(vectors, listed);
  const phrases = listed.flatMap((name) => {
    const vector = vectors.find(name) < 0 ? vectors.embed(name) : undefined;
    return vector ? [{ name, vector }] : [];
  });
  if (rows.size < 10 && phrases.length > 2 * rows.size) {
    // Vector files list frequent words first, so the last row is the rarest word.
    for (const { name } of phrases) rows.add(Math.max(...rowsOf(vectors, name.split(" "))));
    warn(
      `few names of type ${quote(type)} have a vector of their own, so the rarest word of each longer name stands for it`,
    );
  }
  const examples = examplesOfRows(type, vectors, Int32Array.from(rows).sort());
  return { ...examples, phrases: phrases.map(({ vector }) => vector) };
}

/** For each type of a dictionary: its names, against every other word of the vocabulary. */
export function dictionaryExamples(vectors: WordVectors, gazetteer: Gazetteer): Examples[] {
  const all = [...gazetteer].map(([type, listed]) => examplesOf(vectors, type, listed));
  if (all.every(({ names }) => names.length === 0)) {
    const listed = [...gazetteer.values()].flat();
    const first = (words: readonly string[]): string => words.slice(0, 3).map(quote).join(", ");
    throw new InputError(
      `none of the ${count(listed.length)} names (${first(listed)}, …) is in the vocabulary (${first(vectors.words)}, …); are the names and the vectors in one language?`,
    );
  }
  for (const { type, names, others } of all) {
    if (names.length < FEWEST_NAMES) {
      throw new InputError(
        `type ${quote(type)} has too few names: ${names.length} of its ${gazetteer.get(type)?.length ?? 0} are in the vocabulary, and a sphere needs at least ${FEWEST_NAMES}`,
      );
    }
    if (others.length < 2)
      throw new InputError(
        `nearly every word of the vocabulary is a name of type ${quote(type)}; a radius needs other words to keep out`,
      );
  }
  return all;
}

/**
 * The word types of a tagged corpus, labelled by their commonest tag. Words without a vector, and
 * words that `without` lists under any type, are left out.
 */
export function corpusExamples(
  vectors: WordVectors,
  corpus: Corpus,
  type: string,
  options: { without?: Gazetteer } = {},
): Examples {
  const listed = rowsOf(vectors, [...(options.without?.values() ?? [])].flat());
  const tags = new Map<number, string[]>();
  for (const sentence of corpus) {
    tokenTypes(sentence).forEach((tag, i) => {
      const row = vectors.find(sentence.tokens[i]);
      if (row >= 0 && !listed.has(row)) addTo(tags, row, tag);
    });
  }
  const wanted = commonType(type);
  const isName = (row: number): boolean => commonType(commonest(tags.get(row) ?? [])) === wanted;
  const rows = Int32Array.from(tags.keys());
  const others = rows.filter((row) => !isName(row));
  return { type, vectors, names: rows.filter(isName), others, phrases: [] };
}

/** How many different held-out folds the examples give: ten, unless there are fewer words. */
export function splitCount({ names, others }: Examples): number {
  return Math.min(10, names.length, others.length);
}

/**
 * Splits names and other words alike, 9:1. Splits 0 to 9 of one seed hold out different tenths,
 * and so make a cross-validation; later splits shuffle again.
 */
export function splitExamples(
  examples: Examples,
  options: { split?: number; seed?: number } = {},
): { train: Examples; test: Examples } {
  const { split = 0, seed = 1 } = options;
  requireWhole("the split", split, 0);
  requireSeed(seed);
  const folds = splitCount(examples);
  const fold = split % folds;
  const random = new Random(seed + 2 ** 20 * Math.floor(split / folds));
  const held = new Uint8Array(examples.vectors.words.length);
  for (const rows of [examples.names, examples.others]) {
    const [from, to] = [fold, fold + 1].map((end) => Math.floor((rows.length * end) / folds));
    for (const row of random.sample(rows).slice(from, to)) held[row] = 1;
  }
  const train = { ...onlyRows(examples, (row) => !held[row]), phrases: examples.phrases };
  return { train, test: onlyRows(examples, (row) => held[row] > 0) };
}
