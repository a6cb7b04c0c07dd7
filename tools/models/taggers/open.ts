import { existsSync } from "node:fs";
import { stat } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { InputError } from "../../../lib/errors.js";
import type { SequenceTagger } from "../../../lib/tagging/tagger.js";
import { requireSoundSpans, type Sentence, withSpans } from "../../../lib/text/corpus.js";
import { packagePath } from "../../io/files/paths.js";
import { fileSource } from "../../io/files/read.js";
import { isHubName } from "../hub/hub.js";
import { openClassifier } from "../transformers/classifier.js";
import type { OpenTaggerOptions } from "./format.js";
import { parsePacked } from "./packed.js";
import { readTagger } from "./store.js";

/** Whether this is a folder in Hugging Face's layout, or a name such as "dslim/bert-base-NER". */
export function isHubModel(source: string): boolean {
  if (existsSync(source))
    return existsSync(join(source, "config.json")) && !existsSync(join(source, "tagger.json"));
  return isHubName(source);
}

/** A user's tagger, which fails by `name` if what it gives does not fit what it was given. */
export function checkedTagger(candidate: unknown, name: string): SequenceTagger {
  const { types, tag } = (candidate ?? {}) as Partial<SequenceTagger>;
  if (!Array.isArray(types) || typeof tag !== "function")
    throw new InputError(`${name} is no tagger: it needs a list "types" and a function "tag"`);
  const tagger = candidate as SequenceTagger;
  return {
    types: tagger.types,
    async tag(sentences, options) {
      const result: unknown = await tagger.tag(sentences, options);
      const given = (Array.isArray(result) ? result : []) as (Partial<Sentence> | undefined)[];
      if (given.length !== sentences.length || !given.every((item) => Array.isArray(item?.spans)))
        throw new InputError(
          `${name} must give a list of "spans" for each of the ${sentences.length} sentences`,
        );
      const tagged = sentences.map((sentence, s) => withSpans(sentence, given[s]?.spans ?? []));
      requireSoundSpans(tagged, `the output of ${name}`);
      return tagged;
    },
  };
}

/** Runs a user's module, whose default export is a tagger. */
async function importTagger(path: string): Promise<SequenceTagger> {
  const { default: exported } = (await import(pathToFileURL(path).href).catch((cause: unknown) => {
    throw new InputError(`${path}: ${String(cause)}`, { cause });
  })) as { default?: { default?: unknown } };
  // TypeScript's CommonJS output has the default export one level down.
  return checkedTagger(exported?.default ?? exported, `the default export of ${path}`);
}

/**
 * Opens a folder that `saveTagger` wrote; a token classifier of Hugging Face, by its name or from a
 * folder; or `"english"`, our small English tagger, unless a folder has that name. A `.js`, `.mjs` or
 * `.cjs` file is run, and its default export is the tagger.
 */
export function openTagger(folder: string): Promise<SequenceTagger>;
/** The same, for a tagger that learned from features of your own. */
// eslint-disable-next-line @typescript-eslint/unified-signatures -- so that folders.map(openTagger) compiles
export function openTagger(folder: string, options: OpenTaggerOptions): Promise<SequenceTagger>;
export async function openTagger(
  folder: string,
  options?: OpenTaggerOptions,
): Promise<SequenceTagger> {
  const found = await stat(folder).catch(() => undefined);
  if (folder === "english" && !found?.isDirectory())
    return parsePacked(fileSource(packagePath("data", "models", "english.json.gz")));
  if (found?.isFile() && /\.[cm]?js$/.test(folder)) return importTagger(folder);
  return isHubModel(folder) ? openClassifier(folder) : readTagger(folder, options);
}
