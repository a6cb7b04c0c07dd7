// Saving and reading taggers of either kind.
import { stat } from "node:fs/promises";
import { InputError } from "../../core/io/errors.js";
import type { Tagger } from "../../core/tagging/tagger.js";
import {
  type OpenTaggerOptions,
  taggerFromJson,
  taggerJson,
} from "../../core/tagging/tagger-format.js";
import { readText } from "../files/read.js";
import { requireOutputFolder } from "../files/write.js";
import { TaggerFolder } from "./folder.js";
import { resources } from "./train.js";

/** Refuses, before any training, a place where no tagger can be saved. */
export async function requireTaggerFolder(folder: string): Promise<void> {
  if ((await stat(folder).catch(() => undefined))?.isDirectory() === false)
    throw new InputError(`${folder}: this is a file, and a tagger is a folder`);
  await requireOutputFolder(folder);
}

/**
 * Saves a tagger with its vectors and pretrained models, all but those of Hugging Face. An earlier
 * one there is replaced.
 */
export async function saveTagger(folder: string, tagger: Tagger): Promise<void> {
  const files = new TaggerFolder(folder);
  await files.write(await taggerJson(tagger, files));
}

/** Reads what `saveTagger` wrote. */
export async function readTagger(folder: string, options: OpenTaggerOptions = {}): Promise<Tagger> {
  const files = new TaggerFolder(folder);
  return taggerFromJson(await readText(files.jsonPath), files, { ...options, resources });
}
