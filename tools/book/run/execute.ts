import { fork, type StdioOptions } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { InputError, quote } from "../../../lib/errors.js";
import { packagePath } from "../../io/files/paths.js";
import { IMPORTS } from "../files/copy.js";
import { executedOf, hasExecutedCode } from "../files/provenance.js";
import { appendOutput, type Cell, type Notebook, type RunRecord } from "../notebook.js";
import { addStaticImages } from "../show/static-image.js";
import type { Job, Message } from "./kernel.js";

export interface Execution {
  env: NodeJS.ProcessEnv;
  /** Which code cells run. By default, all do. */
  only?: (cell: Cell) => boolean;
  /** Whether types are checked even in cells that have passed that check before. */
  checkTypes?: boolean;
  onProgress?: (text: string) => void;
  signal?: AbortSignal;
  verdicts?: Job["verdicts"];
}

/** Cells that are modules, and imports of local files. The type checker is what compiles these. */
const LOCAL_MODULE = /@module|@browser|(from|import|require)\s*\(?\s*["'`]\./;

/** Cells import from their own folder if what they need of ours is installed there, else from ours. */
function importRoot(folder: string, cells: readonly Cell[]): string {
  const places = createRequire(join(folder, "cell.js")).resolve.paths("namesphere") ?? [];
  const needed = IMPORTS.filter(
    (name) => name === "namesphere" || cells.some(({ source }) => source.includes(`"${name}"`)),
  );
  return needed.every((name) => places.some((place) => existsSync(join(place, name))))
    ? folder
    : packagePath("notebooks");
}

/** The check takes longer than most chapters' own work, so the code of a stored run is spared it. */
const needsChecker = (notebook: Notebook): boolean =>
  !hasExecutedCode(notebook) || notebook.cells.some(({ source }) => LOCAL_MODULE.test(source));

/** Executes a notebook in a process of its own, and returns it with fresh outputs. */
export async function executeNotebook(
  basePath: string,
  notebook: Notebook,
  { env, only = () => true, checkTypes, onProgress, signal, verdicts }: Execution,
): Promise<Notebook> {
  let count = 0;
  const cells = notebook.cells.map((cell): Cell => ({
    ...cell,
    outputs: [],
    executionCount: cell.kind === "code" ? ++count : undefined,
  }));
  const job: Job = {
    root: importRoot(dirname(basePath), cells),
    folder: dirname(basePath),
    checkTypes: checkTypes === true || needsChecker(notebook),
    verdicts,
    cells: [...cells.entries()].filter(([, cell]) => cell.kind === "code" && only(cell)),
  };
  const run = await new Promise<RunRecord>((resolve, reject) => {
    let current = job.cells.at(0)?.[0] ?? 0;
    const fail = (cause: string): void => {
      const [firstLine] = (cells.at(current)?.source ?? "").split("\n");
      const place = `${basename(basePath)}, cell ${current + 1} (${quote(firstLine)})`;
      reject(new InputError(`${place} failed: ${cause}`));
    };
    const stdio: StdioOptions = ["ignore", "ignore", "inherit", "ipc"];
    const kernel = fork(join(__dirname, "kernel.js"), { env, signal, execArgv: [], stdio });
    kernel.on("error", reject);
    kernel.on("close", (code, killedBy) =>
      fail(`the kernel stopped (${killedBy ?? `exit code ${String(code)}`})`),
    );
    const displays = new Map<unknown, object>();
    kernel.on("message", (message: Message) => {
      if ("cell" in message) {
        current = message.cell;
        onProgress?.(`cell ${current + 1} of ${cells.length}`);
      } else if ("progress" in message) onProgress?.(message.progress);
      else if ("failure" in message) fail(message.failure);
      else if ("run" in message) resolve(message.run);
      else if (message.update) Object.assign(displays.get(message.id) ?? {}, message.output);
      else {
        if (message.id) displays.set(message.id, message.output);
        appendOutput(cells[current].outputs, message.output);
      }
    });
    kernel.send(job);
  });
  await addStaticImages(basename(basePath), cells);
  return { cells, metadata: notebook.metadata, run, executed: executedOf(cells) };
}
