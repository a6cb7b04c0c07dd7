// Where `--full --store` keeps results, and the files of verdicts that earlier releases kept there.
import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { z } from "zod";
import { packagePath } from "../../io/files/paths.js";
import { readStored } from "../../io/files/read.js";
import type { Format } from "../../io/formats/json.js";
import {
  type ClaimSet,
  claimSetSchema,
  type Notebook,
  type RunRecord,
  runRecord,
} from "../notebook.js";
import { shortHash } from "./script.js";

/** The places of a result for the notebooks of a folder. The first is the one that is written. */
export function resultPaths(name: string, folder = "."): string[] {
  const ours = packagePath("data", "results", `${name}.json`);
  return resolve(folder) === packagePath("notebooks")
    ? [ours]
    : [join(folder, "results", `${name}.json`), ours];
}

/** @internal */
export const verdictsFile: Format<{ code: string; run: RunRecord; verdicts: ClaimSet }> = {
  format: "namesphere-verdicts",
  version: 1,
  what: "a notebook's verdicts",
  schema: z.object({ code: z.string(), run: runRecord, verdicts: claimSetSchema }),
};

/** The verdicts of a full run of just these code cells, settings included. */
export async function keptVerdicts(
  basePath: string,
  { cells }: Notebook,
): Promise<ClaimSet | undefined> {
  const sources = cells.flatMap(({ kind, source }) => (kind === "code" ? source.trim() : []));
  const paths = resultPaths(`${basename(basePath).split("-")[0]}-verdicts`, dirname(basePath));
  for (const path of paths.filter(existsSync)) {
    const { code, verdicts } = await readStored(path, verdictsFile);
    if (code === shortHash(sources.join("\n"))) return { ...verdicts, size: "stored full run" };
  }
  return undefined;
}
