// The cells of a live page: its own prose, the reader's notes, and code.
import type { EditorView } from "@codemirror/view";
import { type Html, markup } from "../../../io/formats/html.js";
import type { Cell } from "../../notebook.js";
import { button, elementOf, find } from "../../site/browser/dom.js";
import { READER_TAG } from "../format.js";
import { CellOutputs } from "./cell-outputs.js";
import { newEditor } from "./editor.js";
import { noteHtml } from "./outputs.js";
import type { WorkCell } from "./work.js";

/** What a cell asks of the page. */
export interface CellActions {
  edited: () => void;
  addAfter: (view: CellView, kind: "markdown" | "code") => void;
  remove: (view: CellView) => void;
  run: (view: CodeView) => unknown;
  /** Runs the cells up to this one that are out of date. */
  update: (view: CodeView) => unknown;
}

/** A cell that stays as it is. Others can be added after it. */
export class CellView {
  source: string;
  protected editor?: EditorView;
  protected readonly tools = elementOf(markup`<div class="live-tools"></div>`);

  /** `original` is the source that the page came with, unless the reader added the cell. */
  constructor(
    readonly element: HTMLElement,
    readonly cell: Cell,
    readonly original: string | undefined,
    protected readonly actions: CellActions,
  ) {
    this.source = cell.source;
    this.tools.append(
      button("+ Note", () => actions.addAfter(this, "markdown")),
      button("+ Code", () => actions.addAfter(this, "code")),
    );
    element.append(this.tools);
    if (!this.isReaders) return;
    element.classList.add("readers");
    this.tools.prepend(button("Remove", () => actions.remove(this)));
  }

  get isReaders(): boolean {
    return this.cell.tags.includes(READER_TAG);
  }

  get work(): WorkCell {
    const { source, original } = this;
    return { id: this.element.id, kind: this.cell.kind, source, original };
  }

  setSource(source: string): void {
    this.editor?.dispatch({
      changes: { from: 0, to: this.editor.state.doc.length, insert: source },
    });
    this.source = source;
    this.showState();
  }

  protected showState(): void {}

  protected openEditor(label: string, submit: () => unknown): HTMLElement {
    const edit = (source: string): void => {
      this.source = source;
      this.showState();
      this.actions.edited();
    };
    return (this.editor = newEditor(this.work, label, { edit, submit })).dom;
  }

  /** Puts the keyboard in the cell. */
  focus(): void {
    find(this.tools, "button").focus();
  }
}

export class NoteView extends CellView {
  private readonly text = elementOf(markup`<div class="note" dir="auto"></div>`);
  private readonly editButton = button("Edit", () => (this.editor ? this.close() : this.focus()));

  constructor(...[element, ...rest]: ConstructorParameters<typeof CellView>) {
    super(element, ...rest);
    element.replaceChildren(this.text, this.tools);
    this.tools.prepend(this.editButton);
    this.text.addEventListener("dblclick", () => this.focus());
    this.showState();
  }

  protected override showState(): void {
    this.editButton.textContent = this.editor ? "Done" : "Edit";
    if (!this.editor) this.text.innerHTML = noteHtml(this.source).markup;
  }

  override focus(): void {
    if (!this.editor) this.text.replaceChildren(this.openEditor("Your note", () => this.close()));
    this.showState();
    this.editor?.focus();
  }

  private close(): void {
    this.editor?.destroy();
    this.editor = undefined;
    this.showState();
    this.editButton.focus();
    if (this.source.trim() === "") this.actions.remove(this);
  }
}

/** `kept` is a cell that cannot run in a page, and shows its stored output. */
export type Outcome = "stored" | "done" | "failed" | "stopped" | "kept";

export class CodeView extends CellView {
  readonly outputs: CellOutputs;
  private readonly notice = elementOf(markup`<p class="live-notice" hidden></p>`);
  private readonly updateButton = button("Update", () => this.actions.update(this));
  private activity?: "waiting" | "running";
  /** The source that the outputs came from. */
  private sourceThatRan: string;
  /** Whether a cell above has run since this one did. */
  private isBehind = false;
  private whyKept?: Html;
  outcome: Outcome = "stored";

  constructor(...[element, cell, original, actions]: ConstructorParameters<typeof CellView>) {
    super(element, cell, original, actions);
    // A download says which of its outputs were out of date.
    const sentNotice = element.querySelector(".live-notice");
    this.isBehind = sentNotice !== null;
    sentNotice?.remove();
    this.sourceThatRan = original ?? "";
    this.outputs = new CellOutputs(find(element, ".outputs"), cell.outputs);
    this.outputs.element.before(this.notice);
    const label = original === undefined ? "Your code" : `Code of ${element.id.replace("-", " ")}`;
    const box = elementOf(markup`<div class="live-editor"></div>`);
    const run = (): unknown => actions.run(this);
    box.append(this.openEditor(label, run));
    box.appendChild(button("Run", run, "run")).title = "Run this cell (Shift+Enter)";
    find(element, "pre.source").replaceWith(box);
    this.showState();
  }

  get isEdited(): boolean {
    return this.source !== this.sourceThatRan;
  }

  get isStale(): boolean {
    return this.outcome !== "kept" && (this.isBehind || this.isEdited);
  }

  get showsStale(): boolean {
    return this.isStale && this.outputs.current.length > 0;
  }

  /** Unfolds the cell, and scrolls to it. */
  override focus(): void {
    this.element.querySelector("details")?.setAttribute("open", "");
    this.element.scrollIntoView({ block: "nearest" });
    this.editor?.focus();
  }

  setActivity(activity: CodeView["activity"]): void {
    this.activity = activity;
    this.showState();
  }

  fallBehind(): void {
    this.isBehind = true;
    this.showState();
  }

  /** Notes how a run of `source` ended. */
  settle(outcome: Outcome, source: string, whyKept?: Html): void {
    this.outcome = outcome;
    this.sourceThatRan = source;
    this.whyKept = whyKept;
    this.isBehind = false;
    this.setActivity(undefined);
  }

  private noticeContent(): (Node | string)[] {
    if (this.whyKept) return [elementOf(this.whyKept)];
    if (this.activity) return [];
    if (this.outcome === "stopped" && !this.isEdited) return ["Stopped before it finished."];
    const cause = this.isEdited ? "the code has been edited" : "a cell above has run since";
    return this.showsStale ? [`Out of date: ${cause}. `, this.updateButton] : [];
  }

  protected override showState(): void {
    this.element.dataset.state = this.activity ?? (this.isStale ? "stale" : this.outcome);
    this.notice.replaceChildren(...this.noticeContent());
    this.notice.hidden = !this.notice.hasChildNodes();
  }
}
