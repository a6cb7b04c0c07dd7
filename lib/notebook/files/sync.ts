import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { InputError } from "../../io/errors.js";
import { readText } from "../../io/read.js";
import { writeAtomic } from "../../io/write.js";
import { EXTRAS, type Extras, extrasOf } from "./extras.js";
import { type Cell, ipynbText, type Notebook, type Output, PLOTLY, readIpynb } from "./ipynb.js";
import { parseScript, scriptText, trimmed } from "./script.js";

/** A notebook's two forms, given its path without an extension, and the one that is behind. */
export interface Pair {
  stem: string;
  notebook: Notebook;
  stale?: ".ts" | ".ipynb";
}

function fingerprint(cells: readonly Cell[]): string {
  return createHash("sha256").update(scriptText(cells)).digest("hex").slice(0, 16);
}

/** The script's cells, with the outputs of those that have not changed. */
function withOutputs(cells: Cell[], old: Notebook): Notebook {
  const outputs = new Map(old.cells.map((cell) => [trimmed(cell.source), cell.outputs]));
  return {
    run: old.run,
    cells: cells.map((cell) => ({ ...cell, outputs: outputs.get(cell.source) ?? [] })),
  };
}

/**
 * Reads whichever form was edited since the two last agreed. The `.ipynb` remembers that moment,
 * so clocks and checkouts do not matter, and edits on both sides are noticed.
 */
export async function readPair(stem: string): Promise<Pair> {
  if (!existsSync(`${stem}.ts`))
    return { stem, notebook: await readIpynb(`${stem}.ipynb`), stale: ".ts" };
  const cells = parseScript(await readText(`${stem}.ts`));
  if (!existsSync(`${stem}.ipynb`)) return { stem, notebook: { cells }, stale: ".ipynb" };
  const notebook = await readIpynb(`${stem}.ipynb`);
  const [ofScript, ofIpynb] = [fingerprint(cells), fingerprint(notebook.cells)];
  if (ofScript === ofIpynb)
    return { stem, notebook, stale: notebook.synced === ofIpynb ? undefined : ".ipynb" };
  if (ofIpynb === notebook.synced)
    return { stem, notebook: withOutputs(cells, notebook), stale: ".ipynb" };
  if (ofScript === notebook.synced) return { stem, notebook, stale: ".ts" };
  throw new InputError(
    `${stem}.ts and ${stem}.ipynb were both edited; copy the changes into one, delete the other, and sync again`,
  );
}

/** Writes both forms so that they agree. */
export async function writePair({ stem, notebook, stale }: Pair): Promise<void> {
  if (stale === ".ts") await writeAtomic(`${stem}.ts`, scriptText(notebook.cells));
  await writeAtomic(
    `${stem}.ipynb`,
    ipynbText({ ...notebook, synced: fingerprint(notebook.cells) }),
  );
}

function claimsOnly(output: Output): Extras | undefined {
  const { claims } = extrasOf(output);
  return claims && { claims };
}

/** The outputs fit to commit: stills and tables without their data, and nothing that quotes a corpus. */
export function slimmed(notebook: Notebook): Notebook {
  const cells = notebook.cells.map((cell) => ({
    ...cell,
    outputs: (cell.tags.includes("quotes-corpus") ? [] : cell.outputs).map((output) =>
      output.output_type === "stream"
        ? output
        : {
            ...output,
            data: { ...output.data, [PLOTLY]: undefined, [EXTRAS]: claimsOnly(output) },
          },
    ),
  }));
  return { ...notebook, cells };
}
