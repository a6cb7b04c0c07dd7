import { existsSync, statSync } from "node:fs";
import { InputError, requireWhole } from "../io/errors.js";
import { packagePath } from "../io/paths.js";
import { readText } from "../io/read.js";
import type { Corpus } from "../text/corpus.js";
import { type Gazetteer, readNames } from "../text/gazetteer.js";
import { readCorpus } from "../text/read-corpus.js";
import { readVectors } from "../vectors/read.js";
import type { WordVectors } from "../vectors/word-vectors.js";
import { openCedict } from "./cedict.js";
import { openGlove } from "./glove.js";
import { locate } from "./locate.js";
import { manifest } from "./manifest.js";
import { openWordNet } from "./wordnet.js";

/** Every source that this thread has opened, with its path unless it is built in. */
export const opened = new Map<string, string | undefined>();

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
  if (source !== "glove") return readVectors(await pathOf(source), limit);
  opened.set(source, undefined);
  return openGlove(limit);
}

/**
 * Opens a list of names and types, `"wordnet"` for English, or `"cedict"` for Chinese. Types are put
 * in capitals, unless they are wanted `asWritten`.
 */
export async function openNames(
  source: string,
  options: { asWritten?: boolean } = {},
): Promise<Gazetteer> {
  if (source !== "wordnet" && source !== "cedict")
    return readNames(await pathOf(source), options.asWritten);
  opened.set(source, undefined);
  return source === "wordnet" ? openWordNet() : openCedict();
}

/** Opens a list of terms without types, one on each line. */
export async function openPhrases(source: string): Promise<string[]> {
  const lines = (await readText(await pathOf(source))).split("\n");
  const phrases = lines.map((line) => line.trim()).filter(Boolean);
  if (phrases.length === 0) throw new InputError(`${source}: the file is empty`);
  return phrases;
}

/** Opens a tagged corpus: a file, or a data set such as `"ewt/en_ewt-ud-test.iob2"`. */
export async function openCorpus(source: string): Promise<Corpus> {
  return readCorpus(await pathOf(source));
}
