// The worker of a live page. It runs cells, draws their controls and takes drops, one at a time.
import { expose } from "comlink";
import { format, inspect } from "node-inspect-extracted";
import { InputError, MissingDataError } from "../../../../lib/errors.js";
import { host } from "../../../../lib/host.js";
import { displayed, type Output } from "../../notebook.js";
import {
  asWritten,
  type CellFunction,
  compileCell,
  type Variables,
} from "../../run/compile-cell.js";
import { type Draw, type Values, workingControls } from "../../show/controls.js";
import { frontend } from "../../show/session.js";
import { NODE_GLOBALS } from "../calls.js";
import type { Acceptance } from "../format.js";
import type { Drop, Fault, WorkerApi } from "../protocol.js";
import { accept } from "./drops.js";
import { importModule, loadTfjs } from "./modules.js";
import { manifest, needingNode, page, unavailable } from "./page.js";

/** One run of a cell. `script` is its name in stack traces. */
interface Run {
  cell: string;
  script: string;
}

const variables = Object.create(null) as Variables;
/** The variables of cells that could not run here, each with the reason. */
const lost = new Map<string, MissingDataError>();
const panels = new Map<number, { run: Run; draw: Draw }>();
let lastId = 0;
let running: Run = { cell: "", script: "" };
/** While a panel is drawn, its outputs gather here. */
let drawing: Output[] | undefined;

/** An endless loop that prints must not bury the page, whose Stop ends it. */
const MOST_OUTPUTS = 2000;
let outputsLeft = MOST_OUTPUTS;

function show(shown: Output): void {
  if (--outputsLeft < -1) return;
  const text = `Only the first ${MOST_OUTPUTS} outputs are shown.\n`;
  const output: Output = outputsLeft < 0 ? { output_type: "stream", name: "stderr", text } : shown;
  if (drawing) drawing.push(output);
  else void page.showOutput(running.cell, output);
}

function printer(name: "stdout" | "stderr"): (...values: unknown[]) => void {
  return (...values) => show({ output_type: "stream", name, text: `${format(...values)}\n` });
}

console.log = console.info = console.debug = console.dir = console.table = printer("stdout");
console.error = console.warn = printer("stderr");

frontend.inspect = (value) => inspect(value, { breakLength: Infinity });
// Through JSON, as in a notebook's file: a function in a figure could not be sent.
frontend.display = (data) => show(JSON.parse(JSON.stringify(displayed(data))) as Output);

host.warn = (message) => console.error(`warning: ${message}`);
host.tfjs = loadTfjs;

/** Some errors of the language come from what the page lacks, and not from the code. */
function explained(error: unknown): unknown {
  if (!(error instanceof ReferenceError)) return error;
  const global = NODE_GLOBALS.find((name) => error.message === `${name} is not defined`);
  if (global) return unavailable(`${global} needs Node: a page does not have it`);
  return lost.get(/'(.+)' before initialization/.exec(error.message)?.[1] ?? "") ?? error;
}

function faultOf(thrown: unknown, { script }: Run): Fault {
  const error = explained(thrown);
  if (!(error instanceof Error)) return { name: "Error", message: format(error) };
  const { stack = "", line } = thrown as { stack?: string; line?: number };
  const inStack = new RegExp(`\\b${script}:(\\d+)`).exec(stack)?.[1];
  return {
    name: error.name,
    message: asWritten(error.message),
    line: inStack ? Number(inStack) : line,
    ...(error instanceof MissingDataError && { unavailable: true }),
  };
}

/** Shows an error that no cell waited for. */
function report(error: unknown): void {
  const { name, message } = faultOf(error, running);
  console.error(`${name}: ${message}`);
}

/** From now on, using this variable says why it has no value. */
function lose(name: string, cause: MissingDataError): void {
  const error =
    [...lost.values()].find((earlier) => earlier === cause) ??
    new MissingDataError(`This needs an earlier cell, which could not run here. ${cause.message}`);
  lost.set(name, error);
  Object.defineProperty(variables, name, {
    configurable: true,
    enumerable: true,
    get() {
      throw error;
    },
    set(value: unknown) {
      lost.delete(name);
      Object.defineProperty(variables, name, { value, writable: true });
    },
  });
}

const noRequire = needingNode("require needs Node", "On a page, write import.");

async function runCell(cell: string, source: string): Promise<{ fault?: Fault }> {
  const run = (running = { cell, script: `cell-${++lastId}.js` });
  for (const [id, panel] of panels) if (panel.run.cell === cell) panels.delete(id);
  let declared: string[] = [];
  try {
    const compiled = compileCell(source, Object.keys(variables));
    declared = compiled.declared;
    const body = (0, eval)(`${compiled.code}\n//# sourceURL=${run.script}`) as CellFunction;
    const value = (await body(variables, noRequire, importModule))?.value;
    if (value !== undefined && value !== null) console.log(value);
    return {};
  } catch (error) {
    const cause = explained(error);
    if (cause instanceof MissingDataError)
      for (const name of declared) if (lost.has(name) || !(name in variables)) lose(name, cause);
    return { fault: faultOf(error, run) };
  }
}

/** Does some work, and adds what it shows to `outputs`. */
async function gathering<Result>(outputs: Output[], work: () => Result): Promise<Awaited<Result>> {
  drawing = outputs;
  try {
    return await work();
  } finally {
    drawing = undefined;
  }
}

workingControls.show = async (inputs, values, draw) => {
  if (drawing)
    throw new InputError("controls cannot be drawn by other controls; await each in turn");
  const id = ++lastId;
  panels.set(id, { run: running, draw });
  void page.showPanel(running.cell, id, inputs);
  const outputs: Output[] = [];
  // As in Node, a first drawing that fails fails its cell.
  await gathering(outputs, () => draw(values)).finally(
    () => void page.showDrawing(id, { values, outputs }),
  );
};

async function redraw(id: number, values: Values): Promise<void> {
  const panel = panels.get(id);
  if (!panel) return;
  const outputs: Output[] = [];
  const fault = await gathering(outputs, () => panel.draw(values)).then(
    () => undefined,
    (error: unknown) => faultOf(error, panel.run),
  );
  void page.showDrawing(id, { values, outputs, fault });
}

function takeDrop(drop: Drop): Promise<Acceptance | string> {
  // A parser's warnings belong to the cell that opens the file.
  return gathering([], () => accept(drop)).catch((error: unknown) => {
    const { message } = faultOf(error, running);
    return message.startsWith(drop.name) ? message : `${drop.name}: ${message}`;
  });
}

let queue: Promise<unknown> = Promise.resolve();

function inTurn<Result>(job: () => Promise<Result>): Promise<Result> {
  const done = queue.then(() => {
    outputsLeft = MOST_OUTPUTS;
    return job();
  });
  queue = done.catch(report);
  return done;
}

// A cell's own line can lie below many of a library's.
Error.stackTraceLimit = 100;

addEventListener("unhandledrejection", (event) => report(event.reason));
addEventListener("error", (event) => {
  event.preventDefault();
  report(event.error ?? event.message);
});
expose({
  start: (given) => void Object.assign(manifest, given),
  run: (cell, source) => inTurn(() => runCell(cell, source)),
  redraw: (panel, values) => inTurn(() => redraw(panel, values)),
  drop: (drop) => inTurn(() => takeDrop(drop)),
} satisfies WorkerApi);
