// Runs a live page's cells in its worker.
import { expose, wrap } from "comlink";
import { counted } from "../../../../lib/errors.js";
import { type Html, markup } from "../../../io/formats/html.js";
import type { Controls } from "../../show/controls.js";
import { button, messageOf } from "../../site/browser/dom.js";
import { chunkText, scriptUrl } from "../../site/browser/live-data.js";
import type { Acceptance, LiveManifest } from "../format.js";
import type { Drop, PageApi, WorkerApi } from "../protocol.js";
import type { Bar } from "./bar.js";
import { CodeView } from "./cell-view.js";
import { faultOutput } from "./outputs.js";
import type { Panel } from "./panel.js";

/** One worker, from its start until it is stopped. Whatever is awaited then resolves to nothing. */
class Kernel {
  private readonly life = new AbortController();
  private readonly stopped = new Promise<undefined>(
    (resolve) => (this.life.signal.onabort = () => resolve(undefined)),
  );
  private readonly api: Promise<WorkerApi>;

  constructor(
    manifest: LiveManifest,
    page: PageApi,
    private readonly crashed: (error: unknown) => void,
  ) {
    this.api = scriptUrl(manifest.programs.worker).then((url) => {
      const worker = new Worker(url);
      worker.onerror = ({ message }) => crashed(message || "The worker did not start.");
      void this.stopped.then(() => worker.terminate());
      expose(page, worker);
      const api = wrap(worker) as unknown as WorkerApi;
      api.start(manifest);
      return api;
    });
  }

  ask<Answer>(call: (api: WorkerApi) => Promise<Answer>): Promise<Answer | undefined> {
    return Promise.race([this.stopped, this.api.then(call)]).catch((error: unknown) => {
      this.crashed(error);
      return undefined;
    });
  }

  stop(): void {
    this.life.abort();
  }
}

/** A file or folder of the reader's that was read without fault. */
export type AcceptedDrop = Drop & Acceptance;

const LOSS =
  "The cells’ variables are lost, and are computed again when you next run a cell. Your edits, notes and files are kept.";

/** Runs cells in their order, in a worker that starts when it is first needed, and again after Stop. */
export class Runner {
  readonly drops = new Map<string, AcceptedDrop>();
  /** The chunks that cells have asked for, and got. */
  readonly chunksUsed = new Set<string>();
  private kernel?: Kernel;
  private readonly panels = new Map<number, Panel>();
  /** The cells that this worker has been given. */
  private readonly tried = new Set<CodeView>();
  private readonly waiting = new Set<CodeView>();
  private working?: Promise<void>;
  private progressText = "";

  constructor(
    private readonly manifest: LiveManifest,
    private readonly cells: () => CodeView[],
    private readonly bar: Bar,
  ) {}

  runAll(): Promise<void> {
    return this.enqueue(this.cells());
  }

  /** Runs a cell, after those above it whose variables the worker does not have yet. */
  run(view: CodeView): Promise<void> {
    return this.enqueue([...this.above(view).filter((cell) => this.isMissing(cell)), view]);
  }

  /** The same, and also runs those above it that are out of date. */
  update(view: CodeView): Promise<void> {
    const above = this.above(view);
    const first = above.findIndex((cell) => cell.isStale || this.isMissing(cell));
    const behind = first < 0 ? [] : above.slice(first).filter((cell) => !this.mayHang(cell));
    return this.enqueue([...behind, view]);
  }

  /** Gives the worker a file. The answer is why it was refused, if it was. */
  async drop(drop: Drop): Promise<string | undefined> {
    const answer = await this.started().ask((worker) => worker.drop(drop));
    if (typeof answer !== "object") return answer ?? `${drop.name}: stopped before it was read`;
    this.drops.set(drop.name, { ...drop, ...answer });
    return undefined;
  }

  stop(cause = "Stopped."): void {
    if (!this.kernel) return;
    this.kernel.stop();
    this.kernel = undefined;
    for (const panel of this.panels.values()) panel.disconnect();
    this.panels.clear();
    this.tried.clear();
    this.abandonWaiting();
    this.bar.setStoppable(false);
    this.bar.say(`${cause} ${LOSS}`);
  }

  private above(view: CodeView): CodeView[] {
    const cells = this.cells();
    return cells.slice(0, cells.indexOf(view));
  }

  /** A cell that had to be stopped does not run again unasked, until it has been edited. */
  private mayHang(view: CodeView): boolean {
    return view.outcome === "stopped" && !view.isEdited;
  }

  private isMissing(view: CodeView): boolean {
    return !this.tried.has(view) && !this.mayHang(view);
  }

  private started(): Kernel {
    if (this.kernel) return this.kernel;
    const page: PageApi = {
      chunkText: (name) => this.load(name),
      showOutput: (cell, output) => this.viewOf(cell)?.outputs.add(output),
      showPanel: (cell, id, inputs) => this.addPanel(cell, id, inputs),
      showDrawing: (id, drawing) => void this.panels.get(id)?.show(drawing),
    };
    this.kernel = new Kernel(this.manifest, page, (error) =>
      this.stop(`The cells could not go on: ${messageOf(error)}`),
    );
    for (const drop of this.drops.values()) void this.kernel.ask((worker) => worker.drop(drop));
    this.bar.setStoppable(true);
    return this.kernel;
  }

  private async load(name: string): Promise<string> {
    const report = (text: string): void => {
      if (this.working && this.kernel) this.bar.say(`${this.progressText}${text}…`);
    };
    report(": loading");
    const text = await chunkText(name).finally(() => report(""));
    this.chunksUsed.add(name);
    return text;
  }

  private viewOf(cell: string): CodeView | undefined {
    return [...this.tried].find(({ element }) => element.id === cell);
  }

  private addPanel(cell: string, id: number, inputs: Controls): void {
    const view = this.viewOf(cell);
    if (!view) return;
    const panel = view.outputs.addPanel(inputs, () => {
      if (!this.tried.has(view)) void this.run(view);
    });
    panel.connect((values) => void this.kernel?.ask((worker) => worker.redraw(id, values)));
    this.panels.set(id, panel);
  }

  private enqueue(views: readonly CodeView[]): Promise<void> {
    for (const view of views) {
      this.waiting.add(view);
      view.setActivity("waiting");
    }
    return (this.working ??= this.work().finally(() => {
      this.working = undefined;
      this.bar.setProgress();
    }));
  }

  private abandonWaiting(): void {
    for (const view of this.waiting) view.setActivity(undefined);
    this.waiting.clear();
  }

  private async work(): Promise<void> {
    const next = (): CodeView | undefined => this.cells().find((view) => this.waiting.has(view));
    let count = 0;
    for (let view = next(); view; view = next()) {
      const total = count + this.waiting.size;
      this.bar.setProgress((count + 0.5) / total);
      this.progressText = total > 1 ? `Running cell ${++count} of ${total}` : "Running the cell";
      this.bar.say(`${this.progressText}…`);
      this.waiting.delete(view);
      await this.execute(view);
      // A wrong answer to an exercise holds nothing up.
      if (view.outcome === "failed" && !view.cell.tags.includes("exercise")) break;
    }
    this.abandonWaiting();
    if (this.kernel) this.report();
  }

  private async execute(view: CodeView): Promise<void> {
    const { source, outputs } = view;
    const kernel = this.started();
    this.tried.add(view);
    if (view.cell.tags.includes("local")) {
      view.settle("kept", source, this.whyKept(view, "it needs Node."));
      return;
    }
    view.setActivity("running");
    for (const later of this.cells().slice(this.above(view).length + 1)) later.fallBehind();
    outputs.begin();
    const answer = await kernel.ask((worker) => worker.run(view.element.id, source));
    const fault = answer?.fault;
    if (fault?.unavailable) {
      outputs.restore();
      view.settle("kept", source, this.whyKept(view, fault.message));
      return;
    }
    if (fault) outputs.add(faultOutput(fault));
    const shown = outputs.finish();
    view.settle(fault ? "failed" : answer ? "done" : "stopped", source);
    await shown;
  }

  private whyKept({ cell }: CodeView, reason: string): Html {
    const kept = cell.outputs.length > 0 ? " Its stored output is kept." : "";
    return markup`<strong>This cell cannot run here:</strong> ${reason}${kept} To run it on your own machine, install namesphere and use <code>npm start -- ${this.manifest.notebook}</code>.`;
  }

  private report(): void {
    const cells = this.cells();
    const failed = cells.find(({ outcome }) => outcome === "failed");
    const kept = cells.filter(({ outcome }) => outcome === "kept").length;
    const stale = cells.filter((view) => view.showsStale).length;
    const exception = kept > 0 ? `, but for ${counted(kept, "cell")} with stored outputs` : "";
    if (failed)
      this.bar.say(
        "A cell failed. ",
        button("Show it", () => failed.focus()),
      );
    else if (stale > 0)
      this.bar.say(`Live. Out of date: the outputs of ${counted(stale, "cell")}.`);
    else this.bar.say(`Live${exception}. Edit a cell, and press Shift+Enter.`);
  }
}
