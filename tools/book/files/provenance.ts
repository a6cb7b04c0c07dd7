// Which run a notebook's outputs came from, and whether its cells still are the ones that ran.
import { type Cell, cellRunOf, type Notebook, type RunRecord } from "../notebook.js";
import { fingerprint, shortHash, trimmed } from "./script.js";

export const codeHash = (source: string): string => shortHash(trimmed(source));

/** A hash of the outputs' text, which neither saving in Jupyter nor slimming changes. */
function shownHash({ outputs }: Cell): string {
  const texts = outputs.map((output) => {
    if (output.output_type === "stream") return output.text;
    return "data" in output ? output.data["text/plain"] : output.evalue;
  });
  return shortHash(texts.join("").replace(/.*\r|\s/g, ""));
}

const isCode = ({ kind, source }: Cell): boolean => kind === "code" && trimmed(source) !== "";

/** What `run` notes of the cells that it has just executed. */
export function executedOf(cells: readonly Cell[]): NonNullable<Notebook["executed"]> {
  return cells
    .filter(isCode)
    .map((cell) => ({ code: codeHash(cell.source), shown: shownHash(cell) }));
}

/** Whether the cells' code is that of the run which the notebook records. */
export function hasExecutedCode({ cells, executed = [] }: Notebook): boolean {
  const now = executedOf(cells);
  return now.length === executed.length && now.every(({ code }, i) => code === executed[i].code);
}

/** A run that was stored without that note is taken to be of the cells that were last synced. */
export function withExecuted(notebook: Notebook): Notebook {
  const { cells, run, executed, synced, scriptKeys } = notebook;
  if (!run || executed) return notebook;
  const unchanged = synced === undefined || synced === fingerprint(cells, scriptKeys);
  return { ...notebook, executed: unchanged ? executedOf(cells) : [] };
}

/** One record for the runs of several cells. The last has the say where they differ. */
function combined(runs: readonly RunRecord[]): RunRecord | undefined {
  const last = runs.at(-1);
  const data = new Map(runs.flatMap((run) => run.data).map((file) => [file.sha256, file]));
  const missing = new Set(runs.flatMap((run) => run.missing));
  return last && { ...last, data: [...data.values()], missing: [...missing] };
}

interface Provenance {
  run?: RunRecord;
  /** Why the results from some cell on may not be those of the code that is shown. */
  stale?: { cell: number; warning: string };
}

/** Traces each code cell's outputs to our Jupyter kernel, to `run`, or to neither. */
export function provenanceOf(notebook: Notebook): Provenance {
  const { cells, run, executed = [] } = withExecuted(notebook);
  const codeCells = cells.filter(isCode);
  const cellRuns = codeCells.map(cellRunOf);
  const stored = codeCells.filter((cell, i) => !cellRuns[i] && cell.outputs.length > 0);
  const isOfRun = (cell: Cell): boolean => executed.some(({ shown }) => shown === shownHash(cell));
  const showsFrom = (i: number): boolean =>
    codeCells.slice(i).some((cell) => cell.outputs.length > (cellRunOf(cell) ? 1 : 0));

  function doubtAbout(cell: Cell, i: number): string | undefined {
    const cellRun = cellRuns[i];
    if (cellRun) {
      if (cellRun.code !== codeHash(cell.source)) return "was edited after it ran";
      const ranBefore = (below: Cell): boolean =>
        below.outputs.length > 0 && (cellRunOf(below)?.time ?? 0) < cellRun.time;
      if (codeCells.slice(i + 1).some(ranBefore)) return "ran again after the cells below it";
      return cellRun.failed ? "failed or was stopped" : undefined;
    }
    if (cellRuns.some(Boolean) && cell.outputs.length === 0 && !stored.length) return "has not run";
    if (!run) return undefined;
    if (executed.at(i)?.code !== codeHash(cell.source)) return "is not the code that ran";
    return stored.includes(cell) && !isOfRun(cell)
      ? "ran again in a kernel that keeps no record of its data"
      : undefined;
  }
  const doubts = codeCells.map(doubtAbout);
  const first = doubts.findIndex((doubt, i) => doubt && showsFrom(i));
  const cell = cells.indexOf(codeCells[first]);
  const warning = `Cell ${cell + 1} ${doubts[first] ?? ""}, so the results from there on may not be those of the code shown. Run all cells again.`;

  // The record of `run` speaks only while all the outputs that no kernel accounts for are its own.
  const runs = cellRuns.flatMap((cellRun) => cellRun?.run ?? []);
  if (run && (stored.length > 0 || runs.length === 0)) runs.unshift(run);
  return {
    run: stored.every(isOfRun) ? combined(runs) : undefined,
    stale: first < 0 ? undefined : { cell, warning },
  };
}
