// A tagger's folder. The JSON is written last, so whenever a save stops, it holds one whole tagger.
import { createHash } from "node:crypto";
import { createReadStream, existsSync } from "node:fs";
import { open, readdir, readFile, rm, stat } from "node:fs/promises";
import { basename, isAbsolute, join, resolve } from "node:path";
import { InputError } from "../../../lib/errors.js";
import type { SequenceTagger } from "../../../lib/tagging/tagger.js";
import { fileError } from "../../io/files/file-error.js";
import { piecesOf } from "../../io/files/floats.js";
import { withFolderLock } from "../../io/files/lock.js";
import { isOurs } from "../../io/files/outputs.js";
import { readText } from "../../io/files/read.js";
import { requireOutputFolder, writeAtomic } from "../../io/files/write.js";
import { SETTINGS, WEIGHTS } from "../hub/hub.js";
import { identifyModel } from "../transformers/config.js";
import * as format from "./format.js";
import { resources } from "./train.js";

/** A transformer's name in the JSON: one on the hub, a path, or that of a copy in this folder. */
const MODEL_FIELD = /(?<="model":)"(?:[^"\\]|\\.)*"/g;
const MODEL_COPY = /^model-[0-9a-f]{16}$/;

/** Copies what a transformer needs to run. Its settings say where it was saved, which is left out. */
async function copyModel(from: string, to: string): Promise<void> {
  const withoutPaths = (key: string, value: unknown): unknown =>
    /name_or_path$|_file$/.test(key) ? undefined : value;
  for (const name of [...SETTINGS, WEIGHTS]) {
    const path = join(from, name);
    if (!existsSync(path)) continue;
    const content = name.endsWith("config.json")
      ? JSON.stringify(JSON.parse(await readFile(path, "utf8"), withoutPaths))
      : createReadStream(path);
    await writeAtomic(join(to, name), content);
  }
}

/** Vectors can outgrow what Node reads or hashes at once, so they go in pieces. */
const folderStore = (folder: string): format.Store => ({
  pathOf: (name) => join(folder, name),
  sha256: (values) =>
    piecesOf(values)
      .reduce((hash, piece) => hash.update(piece), createHash("sha256"))
      .digest("hex"),
  async read(name, size) {
    const file = await open(join(folder, name)).catch((error: unknown) => {
      throw fileError(join(folder, name), error);
    });
    try {
      if ((await file.stat()).size !== 4 * size) return undefined;
      const values = new Float32Array(size);
      for (const piece of piecesOf(values)) await file.read(piece, 0, piece.length);
      return values;
    } finally {
      await file.close();
    }
  },
});

/** Refuses, before any training, a place where no tagger can be saved. */
export async function requireTaggerFolder(folder: string): Promise<void> {
  if ((await stat(folder).catch(() => undefined))?.isDirectory() === false)
    throw new InputError(`${folder}: this is a file, and a tagger is a folder`);
  await requireOutputFolder(folder);
}

/** The files that quote a tagger's text. They lie beside its folder, which is what gets sent on. */
export function filesBeside(folder: string): Record<"report" | "review" | "corrections", string> {
  const prefix = join(folder, "..", basename(resolve(folder)));
  return {
    report: `${prefix}-report.html`,
    review: `${prefix}-review.html`,
    corrections: `${prefix}-corrections.json`,
  };
}

/**
 * Saves a tagger with its vectors and pretrained models, all but those named on the hub. An earlier
 * one there is replaced, and its report and review page are removed.
 */
export async function saveTagger(folder: string, tagger: SequenceTagger): Promise<void> {
  const [json, floats] = await format.taggerFiles(tagger, folderStore(folder));
  await withFolderLock(folder, async () => {
    for (const [name, values] of floats) await writeAtomic(join(folder, name), piecesOf(values));
    const copies = new Map<string, string>();
    for (const field of json.match(MODEL_FIELD) ?? []) {
      const model = JSON.parse(field) as string;
      if (!isAbsolute(model)) continue;
      const copy = `model-${(await identifyModel(model, {})).fingerprint}`;
      await copyModel(model, join(folder, copy));
      copies.set(field, copy);
    }
    const renamed = (field: string): string =>
      JSON.stringify(copies.get(field) ?? JSON.parse(field));
    await writeAtomic(join(folder, format.JSON_NAME), json.replace(MODEL_FIELD, renamed));
    const kept = [...floats.keys(), ...copies.values()];
    for (const name of await readdir(folder))
      if ((format.FLOATS_NAME.test(name) || MODEL_COPY.test(name)) && !kept.includes(name))
        await rm(join(folder, name), { recursive: true });
  });
  const { report, review } = filesBeside(folder);
  // Taggers of version 2 have their pages inside the folder.
  for (const path of [report, review, join(folder, "report.html"), join(folder, "review.html")])
    if ((await isOurs(path, "a report")) || (await isOurs(path, "a review page"))) await rm(path);
}

/** Reads what `saveTagger` wrote. */
export async function readTagger(
  folder: string,
  options: format.OpenTaggerOptions = {},
): Promise<SequenceTagger> {
  const json = (await readText(join(folder, format.JSON_NAME))).replace(MODEL_FIELD, (field) => {
    const name = field.slice(1, -1);
    return MODEL_COPY.test(name) ? JSON.stringify(resolve(folder, name)) : field;
  });
  return format.taggerFromJson(json, folderStore(folder), { ...options, resources });
}
