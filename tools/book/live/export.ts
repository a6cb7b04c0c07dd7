// `export`: a notebook as one page, which with `--live` can run its cells.
import { basename, dirname, resolve } from "node:path";
import { InputError } from "../../../lib/errors.js";
import { warn } from "../../../lib/host.js";
import { claimOutputs } from "../../io/files/outputs.js";
import { writeAtomic } from "../../io/files/write.js";
import { otherLanguage, readIpynb } from "../files/ipynb.js";
import { executedOf, hasExecutedCode, provenanceOf } from "../files/provenance.js";
import type { Notebook } from "../notebook.js";
import { compileCell } from "../run/compile-cell.js";
import { executeNotebook } from "../run/execute.js";
import { environment } from "../run/run.js";
import { standalonePage } from "../site/page.js";
import { NODE_GLOBALS } from "./calls.js";
import { liveAlone, liveManifest } from "./embed.js";
import { creditsOf } from "./format.js";
import { forSharing, isOpenLicence } from "./sharing.js";

function refusal(path: string, causes: readonly string[]): InputError {
  return new InputError(
    `${path} cannot run live: ${causes.join("; ")}. Tag such a cell "local", and the page keeps its output; or leave out --live`,
  );
}

/** What can be told against a notebook without running it. */
function requirePortableCode(path: string, notebook: Notebook): void {
  const language = otherLanguage(notebook);
  if (language) throw new InputError(`${path} cannot run live: it is in ${language}`);
  if (executedOf(notebook.cells).length === 0)
    throw new InputError(`${path} cannot run live: it has no code`);
  const names: string[] = [];
  const causes = notebook.cells.flatMap(({ kind, source, tags }, i) => {
    if (kind !== "code" || tags.includes("local")) return [];
    try {
      const { declared, globals } = compileCell(source, names);
      names.push(...declared);
      const ofNode = globals.filter((name) => NODE_GLOBALS.includes(name));
      return ofNode.map((name) => `cell ${i + 1} uses ${name}, which a page does not have`);
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      const { line = 1, message } = error as SyntaxError & { line?: number };
      throw new InputError(`${path}, cell ${i + 1}, line ${line}: ${message}`);
    }
  });
  if (causes.length > 0) throw refusal(path, causes);
}

/** Whether its outputs, and the record of what it read, are those of its present cells. */
function isAsRecorded(notebook: Notebook): boolean {
  const { run, stale } = provenanceOf(notebook);
  return run?.calls !== undefined && !stale && hasExecutedCode(notebook);
}

export interface ExportOptions {
  out: string;
  live?: boolean;
  public?: boolean;
  /** Embed what the cells read from the user's own files. */
  embedOwn?: boolean;
}

/** A notebook whose data is not at hand, such as one saved from Jupyter, is run first. */
async function livePage(
  path: string,
  options: ExportOptions,
  note: (text: string) => void,
): Promise<string> {
  const name = basename(path, ".ipynb");
  let ran = await readIpynb(path);
  requirePortableCode(path, ran);
  if (!isAsRecorded(ran) || !liveManifest(name, ran, options.embedOwn)) {
    note(`Running ${path}, to learn which data it needs.`);
    ran = await executeNotebook(resolve(dirname(path), name), ran, { env: environment({}) });
  }
  const notebook = await forSharing(ran, dirname(path), options.public);
  const manifest = liveManifest(name, notebook, options.embedOwn);
  if (!manifest) throw new InputError(`${path}: its data has gone from the cache; try again`);
  const causes = manifest.recordings.flatMap(({ withheld, isLeftOut }) =>
    withheld && !isLeftOut ? withheld : [],
  );
  if (causes.length > 0) throw refusal(path, causes);

  const data = creditsOf(manifest);
  const lines = data.map(
    ({ title, credit, licence = "unknown", included }) =>
      `\n  ${title}${credit ? ` (${credit})` : ""}; licence: ${licence}${included ? "" : "; left out"}`,
  );
  note(`${options.out} embeds ${data.length > 0 ? "this data:" : "no data."}${lines.join("")}`);
  for (const { title, licence, included } of data)
    if (included && licence && !isOpenLicence(licence))
      warn(`you may lack the right to pass on ${title}; --public leaves it out`);
  return liveAlone(manifest, notebook);
}

export async function exportPage(
  path: string,
  options: ExportOptions,
  note: (text: string) => void,
): Promise<void> {
  await claimOutputs([{ path: options.out, kind: "a notebook's page" }], [path]);
  if (options.live) return writeAtomic(options.out, await livePage(path, options, note));
  const notebook = await forSharing(await readIpynb(path), dirname(path), options.public);
  await writeAtomic(options.out, standalonePage(basename(path, ".ipynb"), notebook));
  const { stale } = provenanceOf(notebook);
  if (stale) warn(`${path}: ${stale.warning}`);
}
