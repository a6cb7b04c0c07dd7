import type { Cell } from "../../notebook.js";
import { button, find } from "../../site/browser/dom.js";
import { storageKey, storedText, storeText } from "../../site/browser/live-data.js";
import { READER_TAG } from "../format.js";
import type { Bar } from "./bar.js";
import { addedElement, CellView, type CodeActions, CodeView, NoteView } from "./cell-view.js";
import { idAt, parseWork, restoreWork, type WorkCell, workText } from "./work.js";

const newId = (): string => `added-${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;

/** The cells of the page in their order, with what the reader has added. It keeps every change. */
export class Sheet {
  private all: CellView[];
  private readonly actions: CodeActions;
  private isRestoring = false;

  constructor(
    private readonly pageCells: readonly Cell[],
    private readonly bar: Bar,
    running: Pick<CodeActions, "run" | "update">,
  ) {
    this.actions = {
      ...running,
      edited: () => this.save(),
      addAfter: (view, kind) => this.insert(view, { id: newId(), kind, source: "" }).focus(),
      remove: (view) => this.remove(view),
    };
    this.all = pageCells.map((cell, i) =>
      this.viewOf(find(document, `#${idAt(i)}`), cell, cell.source),
    );
    this.restore();
    // The same page in another tab would otherwise overwrite what is written here, or be overwritten.
    addEventListener("storage", ({ key }) => {
      if (key === storageKey()) this.restore();
    });
  }

  get views(): CellView[] {
    return this.all.filter(({ element }) => !element.hidden);
  }

  get codeViews(): CodeView[] {
    return this.views.filter((view) => view instanceof CodeView);
  }

  get work(): WorkCell[] {
    return this.all.map((view) => view.work);
  }

  private viewOf(element: HTMLElement, cell: Cell, original?: string): CellView {
    if (cell.kind === "code") return new CodeView(element, cell, original, this.actions);
    const View = cell.tags.includes(READER_TAG) ? NoteView : CellView;
    return new View(element, cell, original, this.actions);
  }

  private insert(previous: CellView, { id, kind, source }: WorkCell): CellView {
    const element = addedElement(id, kind);
    previous.element.after(element);
    const view = this.viewOf(element, { id, kind, source, tags: [READER_TAG], outputs: [] });
    this.all.splice(this.all.indexOf(previous) + 1, 0, view);
    return view;
  }

  /** A removed cell is emptied and hidden, so that it can be brought back. */
  private remove(view: CellView): void {
    const { source } = view;
    const change = (text: string, isHidden: boolean): void => {
      view.setSource(text);
      view.element.hidden = isHidden;
      this.save();
    };
    const neighbour = this.views.at(this.views.indexOf(view) - 1);
    change("", true);
    neighbour?.element.querySelector<HTMLElement>(".live-tools button")?.focus();
    if (source.trim() === "") return;
    const undo = button("Undo", () => {
      change(source, false);
      this.bar.say("Brought back.");
      view.focus();
    });
    this.bar.say(`The ${view.cell.kind === "code" ? "cell" : "note"} was removed. `, undo);
  }

  private restore(): void {
    this.isRestoring = true;
    const work = restoreWork(parseWork(storedText()), this.pageCells, newId);
    const unseen = new Map(this.all.map((view) => [view.element.id, view]));
    let [previous] = this.all;
    for (const cell of work) {
      const view = unseen.get(cell.id) ?? this.insert(previous, cell);
      unseen.delete(cell.id);
      if (view.source !== cell.source) view.setSource(cell.source);
      view.element.hidden = view.isReaders && cell.source === "";
      previous = view;
    }
    for (const { element } of unseen.values()) element.remove();
    this.all = this.all.filter(({ element }) => element.isConnected);
    this.isRestoring = false;
  }

  private save(): void {
    if (!this.isRestoring) this.bar.setUnsaved(!storeText(workText(this.work)));
  }
}
