import { existsSync, readdirSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { InputError, requireWhole } from "../../../lib/errors.js";
import type { Pair } from "../../../lib/mapping/seeds.js";
import type { Corpus } from "../../../lib/text/corpus.js";
import type { Gazetteer } from "../../../lib/text/gazetteer.js";
import type { WordVectors } from "../../../lib/vectors/word-vectors.js";
import { corpusFile } from "../corpora/files.js";
import { corpusOf, readTagged } from "../corpora/read.js";
import type { CorpusOptions, TaggedSentence } from "../corpora/sentence.js";
import { packagePath } from "../files/paths.js";
import { fileSource, isFolder, readText } from "../files/read.js";
import { readNames } from "../formats/name-list.js";
import { opened } from "../formats/opened.js";
import { readPairs } from "../formats/seed-pairs.js";
import { parseList } from "../formats/sheet.js";
import { readVectorFile } from "../vectors/files.js";
import { openCedict } from "./cedict.js";
import { openGlove } from "./glove.js";
import { locate, manifest } from "./manifest.js";
import { SENNA_LICENCE, SENNA_LISTS, sennaNames } from "./senna.js";
import { openWordNet } from "./wordnet.js";

/** The path of a source: the user's own file, or else a data set of the manifest. */
export async function pathOf(source: string): Promise<string> {
  const file = existsSync(source) && statSync(source).isFile() ? undefined : manifest.get(source);
  const path = file?.source.startsWith("github:")
    ? await locate(file)
    : file?.source.startsWith("data:")
      ? packagePath("data", file.source.slice("data:".length))
      : source;
  opened.set(source, path);
  return path;
}

/**
 * Opens a vector file, `"glove"`, or our own `"english"`, `"chinese"` or `"indonesian"`. With
 * `limit`, only that many words from the top are read.
 */
export async function openVectors(
  source: string,
  options: { limit?: number } = {},
): Promise<WordVectors> {
  const { limit = Infinity } = options;
  if (limit !== Infinity) requireWhole("the limit on words", limit);
  if (source !== "glove") return readVectorFile(await pathOf(source), limit);
  opened.set(source, undefined);
  return openGlove(limit);
}

async function openSenna(): Promise<Gazetteer> {
  await pathOf(SENNA_LICENCE);
  const lists = new Map<string, Buffer>();
  for (const [type, file] of Object.entries(SENNA_LISTS))
    lists.set(type, await readFile(await pathOf(file)));
  return sennaNames(lists, (await openVectors("english-16")).words);
}

/**
 * Opens a list of names and types, `"wordnet"` for English, or `"cedict"` for Chinese. `"senna"` is
 * a far larger English list, which is downloaded, and licensed for research only. Types are put in
 * capitals, unless they are wanted `asWritten`.
 */
export async function openNames(
  source: string,
  options: { asWritten?: boolean } = {},
): Promise<Gazetteer> {
  if (source === "senna") return openSenna();
  if (source !== "wordnet" && source !== "cedict")
    return readNames(fileSource(await pathOf(source)), options.asWritten);
  opened.set(source, undefined);
  return source === "wordnet" ? openWordNet() : openCedict();
}

/** Opens `source⇥target` lines, with the entity type as an optional third column. */
export async function openPairs(source: string): Promise<Pair[]> {
  return readPairs(fileSource(await pathOf(source)));
}

/** Opens a list of terms without types, one on each line. */
export async function openPhrases(source: string): Promise<string[]> {
  const phrases = parseList(await readText(await pathOf(source)));
  if (phrases.length === 0) throw new InputError(`${source}: the file is empty`);
  return phrases;
}

/** The tagged sentences of a file or a data set, or of a folder of brat's documents. */
export async function openTagged(
  source: string,
  options?: CorpusOptions,
): Promise<TaggedSentence[]> {
  const path = await pathOf(source);
  const documents = isFolder(path) ? readdirSync(path).filter((name) => name.endsWith(".ann")) : [];
  if (documents.length === 0) return readTagged(corpusFile(path), options);
  const parts: TaggedSentence[][] = [];
  for (const name of documents.sort()) parts.push(await readTagged(corpusFile(join(path, name))));
  return parts.flat();
}

/** Opens a tagged corpus: a file, or a data set such as `"ewt/en_ewt-ud-test.iob2"`. */
export function openCorpus(source: string): Promise<Corpus>;
/** The same, with the column of the tags or the names of numbered ones. */
// eslint-disable-next-line @typescript-eslint/unified-signatures -- so that files.map(openCorpus) compiles
export function openCorpus(source: string, options: CorpusOptions): Promise<Corpus>;
export async function openCorpus(source: string, options?: CorpusOptions): Promise<Corpus> {
  return corpusOf(await openTagged(source, options));
}
