// Each of the field's files from its text or bytes. `name` is what messages call it.
import { requireWhole } from "../../../lib/errors.js";
import type { Pair } from "../../../lib/mapping/seeds.js";
import type { SphereSet } from "../../../lib/spheres/sphere-set.js";
import type { Corpus } from "../../../lib/text/corpus.js";
import type { Gazetteer } from "../../../lib/text/gazetteer.js";
import { WordVectors } from "../../../lib/vectors/word-vectors.js";
import { corpusOf, readTagged } from "../corpora/read.js";
import type { CorpusOptions } from "../corpora/sentence.js";
import { readVectors } from "../vectors/parse.js";
import { parseStored } from "./json.js";
import { wholeText } from "./lines.js";
import { readNames } from "./name-list.js";
import { readPairs } from "./seed-pairs.js";
import { type Content, sourceOf } from "./source.js";
import { sphereFile } from "./spheres.js";

export interface ParseOptions {
  /** What messages call the input, such as its file's name. */
  name?: string;
}

/** Parses word2vec (text or binary), GloVe or fastText `.vec`. With `limit`, only that many words. */
export async function parseVectors(
  content: Content,
  options: ParseOptions & { limit?: number } = {},
): Promise<WordVectors> {
  const { name = "the vectors", limit = Infinity } = options;
  if (limit !== Infinity) requireWhole("the limit on words", limit);
  return readVectors(sourceOf(content, name), limit, content.length);
}

/** Parses lines of a name and its type. Types are put in capitals, unless they are wanted `asWritten`. */
export function parseNames(
  content: Content,
  options: ParseOptions & { asWritten?: boolean } = {},
): Promise<Gazetteer> {
  return readNames(sourceOf(content, options.name ?? "the names"), options.asWritten);
}

/** Parses lines of a name, its translation, and perhaps its type. */
export function parsePairs(content: Content, options: ParseOptions = {}): Promise<Pair[]> {
  return readPairs(sourceOf(content, options.name ?? "the pairs"));
}

/** Parses a tagged corpus in any format of one file, which is told by its content. */
export async function parseCorpus(
  content: Content,
  options: ParseOptions & CorpusOptions = {},
): Promise<Corpus> {
  return corpusOf(await readTagged(sourceOf(content, options.name ?? "the corpus"), options));
}

/** Parses what `formatSpheres` or `namesphere fit` wrote. */
export async function parseSpheres(
  content: Content,
  options: ParseOptions = {},
): Promise<SphereSet> {
  const source = sourceOf(content, options.name ?? "the spheres");
  return parseStored(source.name, await wholeText(source), sphereFile);
}
