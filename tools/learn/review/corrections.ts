import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { InputError } from "../../../lib/errors.js";
import {
  checkedCorrections,
  type Correction,
  correctionsText,
  parseCorrections,
} from "../../../lib/tagging/corrections/format.js";
import { isOurs } from "../../io/files/outputs.js";
import { readText } from "../../io/files/read.js";
import { writeAtomic } from "../../io/files/write.js";
import { parseJson } from "../../io/formats/json.js";
import { filesBeside } from "../../models/taggers/store.js";

/** Opens a file that the review page or `saveCorrections` wrote. */
export async function openCorrections(path: string): Promise<Correction[]> {
  return parseCorrections(path, await readText(path));
}

/** Saves corrections in the form that `--corrections` and the review page take. */
export const saveCorrections = (path: string, corrections: readonly Correction[]): Promise<void> =>
  writeAtomic(path, correctionsText(corrections));

/** The corrections that the tagger in a folder learned from: beside it or, in version 2, inside it. */
export async function earlierCorrections(folder: string): Promise<Correction[]> {
  const kept = filesBeside(folder).corrections;
  if (existsSync(kept)) return openCorrections(kept);
  const path = join(folder, "tagger.json");
  if (!(await isOurs(path, "a tagger"))) return [];
  const schema = z.object({ corrections: z.array(z.looseObject({})).default([]) });
  const { corrections } = parseJson(path, await readText(path), "a tagger", schema);
  if (corrections.some((correction) => "hash" in correction))
    throw new InputError(
      `${kept}: this file, with the corrections of the tagger in ${folder}, is missing; put it back, or add --afresh`,
    );
  return checkedCorrections(corrections, path);
}
