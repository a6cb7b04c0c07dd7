// A fresh process that executes one notebook's cells, without Jupyter.
import { stripVTControlCharacters } from "node:util";
import { dataUsed } from "../../io/datasets/provenance.js";
import { startBackend } from "../../io/tfjs-backend.js";
import { noteGlobals, recordedCalls, recording, recordRequire } from "../live/record.js";
import { runSoFar, tslabLink } from "../node-frontend.js";
import type { Cell, ClaimSet, Output, RunRecord } from "../notebook.js";
import { frontend, session } from "../show/session.js";
import { cellExecutor, describeFault, printWarnings, typeChecker } from "./executor.js";

export interface Job {
  /** Where `import "namesphere"` resolves from. */
  root: string;
  /** The notebook's own folder, for relative paths. */
  folder: string;
  cells: [index: number, cell: Cell][];
  checkTypes: boolean;
  verdicts?: Record<string, ClaimSet | undefined>;
}

export type Message =
  | { cell: number }
  | { output: Output; id?: unknown; update?: boolean }
  | { progress: string }
  | { failure: string }
  | { run: RunRecord };

const send = (message: Message): void => void process.send?.(message);
const finish = (message: Message): void => void process.send?.(message, () => process.exit());

for (const name of ["stdout", "stderr"] as const)
  process[name].write = (chunk: string | Uint8Array): boolean => {
    const text = stripVTControlCharacters(Buffer.from(chunk).toString());
    send({ output: { output_type: "stream", name, text } });
    return true;
  };

async function execute({ root, folder, cells, checkTypes, verdicts }: Job): Promise<Message> {
  session.verdicts = verdicts;
  const faults: string[] = [];
  const noteFault = (...fault: unknown[]): unknown => faults.push(describeFault(fault));
  process.chdir(root);
  const executor = cellExecutor(root, noteFault, checkTypes ? typeChecker() : undefined);
  process.chdir(folder);
  // tslab leaves the `require` that it gives to cells in this global.
  const { __tslab__: given } = globalThis as unknown as { __tslab__: { require: NodeJS.Require } };
  given.require = recordRequire(given.require);
  for (const [index, { source, tags }] of cells) {
    recording.cell = tags.includes("local") ? undefined : index + 1;
    send({ cell: index });
    await executor.execute(source);
    if (faults.length > 0) return { failure: faults.join("; ") };
    noteGlobals(source, Object.keys(executor.locals));
    // A promise that the cell left to fail is reported on this turn, while the cell is current.
    await new Promise(setImmediate);
  }
  // Loading tfjs only to name its back end would take longer than a small notebook does.
  if (Object.keys(require.cache).some((path) => path.includes("tfjs-core")))
    session.backend = await startBackend();
  const data = await dataUsed();
  return { run: { ...runSoFar(), data, missing: session.missing, calls: recordedCalls() } };
}

session.report = (progress) => send({ progress });
// The runner draws them, and so loads Plotly once for all notebooks.
frontend.staticForms = undefined;
tslabLink().lastWriteDisplayData = ({ data, metadata, transient: { display_id: id } }, update) =>
  send({ output: { output_type: "display_data", data, metadata }, id, update });
printWarnings();
process.on("uncaughtException", (error) => finish({ failure: describeFault([error]) }));
process.on("disconnect", () => process.exit(1));
process.once("message", (job: Job) => void execute(job).then(finish));
