// Saving and reading taggers of either kind.
import { stat } from "node:fs/promises";
import { z } from "zod";
import { InputError } from "../io/errors.js";
import { type Format, readStored, storedText } from "../io/json.js";
import { requireOutputFolder } from "../io/write.js";
import { biLstmFields, readBiLstm } from "./bilstm-store.js";
import { asBiLstm } from "./bilstm-tagger.js";
import { TaggerFolder } from "./folder.js";
import { LinearTagger } from "./linear/linear-tagger.js";
import { linearFields, readLinear } from "./linear/store.js";
import type { Tagger } from "./tagger.js";

/** Version 2 adds the linear kind. A BiLSTM is written as version 1, which every release opens. */
const taggerFile: Format<object> = {
  format: "namesphere-tagger",
  version: 2,
  what: "a tagger",
  schema: z.looseObject({}),
};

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
  await files.write(
    tagger instanceof LinearTagger
      ? storedText(taggerFile, linearFields(tagger, files))
      : storedText({ ...taggerFile, version: 1 }, biLstmFields(asBiLstm(tagger), files)),
  );
}

/** Reads what `saveTagger` wrote. */
export async function readTagger(folder: string): Promise<Tagger> {
  const files = new TaggerFolder(folder);
  const fields = await readStored(files.jsonPath, taggerFile);
  return "kind" in fields ? readLinear(fields, files) : readBiLstm(fields, files);
}
