import { existsSync, statSync } from "node:fs";
import { basename } from "node:path";
import { InputError } from "../../../lib/errors.js";
import { readText } from "../../io/files/read.js";
import { writeAtomic } from "../../io/files/write.js";
import { EXTRAS, extrasOf, ipynbText, type Notebook, type Output, PLOTLY } from "../notebook.js";
import { otherLanguage, readIpynb } from "./ipynb.js";
import { mergeCells } from "./merge.js";
import { withExecuted } from "./provenance.js";
import { fingerprint, parseScript, type Script, scriptText } from "./script.js";
import { forgetStamps, laterStamp, noteStamp } from "./stamps.js";

export type Form = ".ts" | ".ipynb";

/** A notebook's two forms, given its path without an extension, and the one that is behind. */
export interface Pair {
  basePath: string;
  notebook: Notebook;
  script?: Script;
  stale?: Form;
}

export const readScript = async (path: string): Promise<Script> =>
  parseScript(await readText(path), path);

/** Of two forms that differ, the one that was edited since they last agreed. */
async function editedForm(basePath: string, script: Script, notebook: Notebook): Promise<Form> {
  const agreed = [notebook.synced, await laterStamp(basePath, notebook.synced)];
  const scriptEdited = !agreed.includes(fingerprint(script.cells, script.keys));
  const ipynbEdited = !agreed.includes(fingerprint(notebook.cells, notebook.scriptKeys));
  if (scriptEdited && ipynbEdited) {
    const cause = notebook.synced ? "were both edited" : "differ, and were never synced";
    throw new InputError(
      `${basePath}.ts and ${basePath}.ipynb ${cause}; copy the changes into one, and take its cells with "namesphere sync ${basename(basePath)} --from ts" or "--from ipynb"`,
    );
  }
  if (scriptEdited || ipynbEdited) return scriptEdited ? ".ts" : ".ipynb";
  // One form went back to an earlier text, as by an undo, and only the clock knows which.
  return statSync(`${basePath}.ts`).mtimeMs > statSync(`${basePath}.ipynb`).mtimeMs
    ? ".ts"
    : ".ipynb";
}

/**
 * Reads whichever form was edited since the two last agreed, unless `from` says which to take. The
 * `.ipynb` remembers that moment, so checkouts do not matter, and edits on both sides are noticed.
 */
export async function readPair(basePath: string, from?: Form): Promise<Pair> {
  const script = existsSync(`${basePath}.ts`) ? await readScript(`${basePath}.ts`) : undefined;
  if (script && !existsSync(`${basePath}.ipynb`))
    return { basePath, script, notebook: { cells: script.cells }, stale: ".ipynb" };
  const notebook = withExecuted(await readIpynb(`${basePath}.ipynb`));
  const language = otherLanguage(notebook);
  if (language)
    throw new InputError(`${basePath}.ipynb: this is a ${language} notebook, not a TypeScript one`);
  if (!script) return { basePath, notebook, stale: ".ts" };

  const sharedKeys = notebook.scriptKeys ?? [];
  const keys = [...sharedKeys, ...script.keys];
  if (fingerprint(script.cells, keys) === fingerprint(notebook.cells, keys))
    return { basePath, script, notebook };
  if ((from ?? (await editedForm(basePath, script, notebook))) === ".ipynb")
    return { basePath, script, notebook, stale: ".ts" };
  const cells = mergeCells(script.cells, notebook.cells, sharedKeys);
  return { basePath, script, notebook: { ...notebook, cells }, stale: ".ipynb" };
}

/** Makes the two forms agree. With `fresh` outputs, the `.ipynb` is written in any case. */
export async function writePair(pair: Pair, fresh?: Notebook): Promise<void> {
  const { basePath, script, stale } = pair;
  const notebook = fresh ?? pair.notebook;
  const { cells } = notebook;
  const keys = (script?.keys ?? notebook.scriptKeys ?? []).filter((key) =>
    cells.some(({ metadata = {}, source }) => key in metadata && source.trim() !== ""),
  );
  const synced = fingerprint(cells, keys);
  if (!script || fingerprint(script.cells, script.keys) !== synced)
    await writeAtomic(`${basePath}.ts`, (script?.header ?? "") + scriptText(cells, keys));
  if (stale === ".ipynb") await forgetStamps(basePath);
  else if (notebook.synced !== synced) await noteStamp(basePath, synced, notebook.synced);
  else if (!fresh) return;
  const scriptKeys = keys.length > 0 ? keys : undefined;
  await writeAtomic(`${basePath}.ipynb`, ipynbText({ ...notebook, synced, scriptKeys }));
}

/** Syncs each pair that can be synced. With `check`, it only finds the files that are `behind`. */
export async function syncAll(
  basePaths: readonly string[],
  { check, from }: { check?: boolean; from?: Form },
): Promise<{ behind: string[]; faults: string[] }> {
  const behind: string[] = [];
  const faults: string[] = [];
  for (const basePath of basePaths) {
    try {
      const pair = await readPair(basePath, from);
      if (!check) await writePair(pair);
      if (pair.stale) behind.push(basename(basePath) + pair.stale);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      faults.push(error.message);
    }
  }
  return { behind, faults };
}

/** A figure keeps only its static image. */
function slimOutput(output: Output): Output {
  if (!("data" in output)) return output;
  const { claims, table } = extrasOf(output);
  const extras = (claims ?? table) && { claims, table };
  return { ...output, data: { ...output.data, [PLOTLY]: undefined, [EXTRAS]: extras } };
}

/** The outputs fit to commit: light ones, and nothing that quotes a corpus. */
export function slimmed(notebook: Notebook): Notebook {
  const cells = notebook.cells.map((cell) => ({
    ...cell,
    outputs: cell.tags.includes("quotes-corpus") ? [] : cell.outputs.map(slimOutput),
  }));
  return { ...notebook, cells };
}
