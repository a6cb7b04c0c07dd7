// Saving and reading taggers of either kind.
import { rm, stat } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { InputError } from "../../../lib/errors.js";
import type { SequenceTagger } from "../../../lib/tagging/tagger.js";
import { isOurs } from "../../io/files/outputs.js";
import { requireOutputFolder } from "../../io/files/write.js";
import { TaggerFolder } from "./folder.js";
import { type OpenTaggerOptions, taggerFromJson, taggerJson } from "./format.js";
import { resources } from "./train.js";

/** Refuses, before any training, a place where no tagger can be saved. */
export async function requireTaggerFolder(folder: string): Promise<void> {
  if ((await stat(folder).catch(() => undefined))?.isDirectory() === false)
    throw new InputError(`${folder}: this is a file, and a tagger is a folder`);
  await requireOutputFolder(folder);
}

/** The files that quote a tagger's text. They lie beside its folder, which is what gets sent on. */
export function filesBeside(folder: string): Record<"report" | "review" | "corrections", string> {
  const stem = join(folder, "..", basename(resolve(folder)));
  return {
    report: `${stem}-report.html`,
    review: `${stem}-review.html`,
    corrections: `${stem}-corrections.json`,
  };
}

/**
 * Saves a tagger with its vectors and pretrained models, all but those of Hugging Face. An earlier
 * one there is replaced, and its report and review page are removed.
 */
export async function saveTagger(folder: string, tagger: SequenceTagger): Promise<void> {
  const files = new TaggerFolder(folder);
  await files.write(await taggerJson(tagger, files));
  const { report, review } = filesBeside(folder);
  // Taggers of version 2 have their pages inside the folder.
  for (const path of [report, review, join(folder, "report.html"), join(folder, "review.html")])
    if ((await isOurs(path, "a report")) || (await isOurs(path, "a review page"))) await rm(path);
}

/** Reads what `saveTagger` wrote. */
export async function readTagger(
  folder: string,
  options: OpenTaggerOptions = {},
): Promise<SequenceTagger> {
  const files = new TaggerFolder(folder);
  return taggerFromJson(await files.readJson(), files, { ...options, resources });
}
