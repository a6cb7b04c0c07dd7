// tslab's Jupyter kernel, with a Stop that stops, short errors, and a record of each cell's run.
import "../node-frontend.js";
import { randomUUID } from "node:crypto";
import { stat } from "node:fs/promises";
import { JupyterHandlerImpl, ZmqServer } from "tslab/dist/jupyter.js";
import { z } from "zod";
import { opened } from "../../io/datasets/open.js";
import { type DataRecord, describeSource } from "../../io/datasets/provenance.js";
import { codeHash } from "../files/provenance.js";
import { runSoFar } from "../node-frontend.js";
import { type CellRun, EXTRAS } from "../notebook.js";
import { cellExecutor, describeFault, printWarnings, typeChecker } from "../run/executor.js";
import { display, session } from "../show/session.js";
import { listenForStop, shield, shielded, stoppable } from "./stop.js";

/** What a cell opened when it last ran. A cell that runs again takes that back. */
interface Entry {
  opened: string[];
  missing: string[];
  quoted: string[];
}

const entries = new Map<string, Entry>();
const records = new Map<string, DataRecord>();

/** Describes a source. A file is hashed again only if it has changed. */
async function describe(source: string, path?: string): Promise<DataRecord> {
  const file = path === undefined ? undefined : await stat(path);
  const key = JSON.stringify([source, file?.size, file?.ctimeMs]);
  const record = records.get(key) ?? (await describeSource(source));
  records.set(key, record);
  return record;
}

/**
 * Leaves in the session only what the other cells have met. Returns the function that, when the
 * cell has ended, enters what it met and describes its run.
 */
function openEntry(
  cellId: string,
  deletedIds: readonly string[],
): (source: string, failed: boolean) => Promise<CellRun> {
  for (const id of [cellId, ...deletedIds]) entries.delete(id);
  const ofOthers = (field: keyof Entry): string[] =>
    [...entries.values()].flatMap((entry) => entry[field]);
  opened.clear();
  session.openedEarlier = ofOthers("opened");
  const missingBefore = (session.missing = ofOthers("missing")).length;
  const quotedBefore = (session.quoted = ofOthers("quoted")).length;

  return async (source, failed) => {
    const missing = session.missing.slice(missingBefore);
    const quoted = session.quoted.slice(quotedBefore);
    entries.set(cellId, { opened: [...opened.keys()], missing, quoted });
    // A file that the cell failed to open has nothing to describe.
    const described = await Promise.allSettled([...opened].map((entry) => describe(...entry)));
    const data = described.flatMap((result) => (result.status === "fulfilled" ? result.value : []));
    const run = { ...runSoFar(), data, missing };
    return { code: codeHash(source), time: Date.now(), failed, run };
  };
}

const report = (...fault: unknown[]): void => console.error(describeFault(fault, true));

const checker = typeChecker();
// The checker does not survive being broken into.
const executor = cellExecutor(process.cwd(), report, {
  close: () => checker.close(),
  convert: shielded(checker.convert.bind(checker)),
  inspect: shielded(checker.inspect.bind(checker)),
  complete: shielded(checker.complete.bind(checker)),
  addModule: shielded(checker.addModule.bind(checker)),
});

/** What JupyterLab and VS Code send beside a cell's code. */
const requestMetadata = z.object({
  cellId: z.string().catch(() => randomUUID()),
  deletedCells: z.array(z.string()).catch([]),
});

/** tslab hands its executor only `code`, so the server below puts the whole request there. */
interface Request extends z.infer<typeof requestMetadata> {
  source: string;
  silent: boolean;
}

async function execute(code: string): Promise<boolean> {
  const { source, silent, cellId, deletedCells } = JSON.parse(code) as Request;
  const closeEntry = openEntry(cellId, deletedCells);
  const succeeded = await stoppable(() => executor.execute(source));
  if (succeeded === undefined) console.error("Stopped.");
  const cellRun = await closeEntry(source, !succeeded).finally(shield());
  if (!silent && source.trim() !== "") display({ [EXTRAS]: { cellRun }, "text/plain": "" });
  return succeeded ?? false;
}

class Server extends ZmqServer {
  override handleExecute(
    ...[socket, message]: Parameters<ZmqServer["handleExecute"]>
  ): Promise<void> {
    const content = message.content as { code: string; silent: boolean };
    const request: Request = {
      ...requestMetadata.parse(message.metadata),
      source: content.code,
      silent: content.silent,
    };
    content.code = JSON.stringify(request);
    return super.handleExecute(socket, message);
  }

  override async init(): Promise<void> {
    await super.init();
    // Otherwise ZeroMQ defers every 512th message, and refuses those that a cell prints meanwhile.
    Object.assign(this.iopub, { sendTimeout: 0 });
  }

  override close(): void {
    super.close();
    // The watchdog, and whatever the cells left running, would keep the process alive.
    setTimeout(() => process.exit(), 100);
  }
}

session.shield = shield;
printWarnings();
// A listener would not do: tfjs's WebAssembly adds one that throws again.
process.setUncaughtExceptionCaptureCallback((error) => report(error));
listenForStop();
const handler = new JupyterHandlerImpl({ ...executor, execute }, false);
void new Server(handler, process.argv[2]).init();
