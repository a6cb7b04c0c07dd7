// The bar at the bottom of a live page, and its Reset.
import { counted } from "../../../../lib/errors.js";
import { markup } from "../../../io/formats/html.js";
import { button, elementOf, find, showDialog } from "../../site/browser/dom.js";
import { storeText } from "../../site/browser/live-data.js";
import { isChanged, type WorkCell, workText } from "./work.js";

type BarActions = Record<"runAll" | "stop" | "files" | "download" | "reset", () => unknown>;

const warnOfLoss = (event: Event): void => event.preventDefault();

/** The bar at the bottom of a live page: what is going on, and the commands. */
export class Bar {
  private readonly element = elementOf(markup`<section class="live-bar" aria-label="Live page">
<progress aria-label="Cells run" hidden></progress>
<p class="unsaved" role="alert" hidden>This browser will not keep your notes and edits. Download them before you leave.</p>
<p role="status"></p><div class="commands"></div></section>`);
  private readonly stopButton: HTMLButtonElement;

  constructor({ runAll, stop, files, download, reset }: BarActions) {
    this.stopButton = button("Stop", stop);
    find(this.element, ".commands").append(
      button("Run all", runAll, "primary"),
      this.stopButton,
      button("Your files", files),
      button("Download", download),
      button("Reset", reset),
    );
    this.setStoppable(false);
    document.body.append(this.element);
  }

  say(...content: (Node | string)[]): void {
    find(this.element, "[role=status]").replaceChildren(...content);
  }

  /** Shows the share of the cells that have run, or with none hides it. */
  setProgress(share?: number): void {
    const hidden = share === undefined;
    Object.assign(find(this.element, "progress"), { value: share ?? 0, hidden });
    // A screen reader then waits for the outcome, and does not read out every cell.
    find(this.element, "[role=status]").ariaBusy = hidden ? null : "true";
  }

  setStoppable(isStoppable: boolean): void {
    this.stopButton.ariaDisabled = String(!isStoppable);
  }

  setUnsaved(isUnsaved: boolean): void {
    find(this.element, ".unsaved").hidden = !isUnsaved;
    if (isUnsaved) addEventListener("beforeunload", warnOfLoss);
    else removeEventListener("beforeunload", warnOfLoss);
  }
}

/** Brings the page back by loading it again. It asks first, if that would lose anything of the reader's. */
export function offerReset(work: readonly WorkCell[], fileCount: number, bar: Bar): void {
  const isAdded = ({ original }: WorkCell): boolean => original === undefined;
  const changed = work.filter(isChanged);
  const added = changed.filter(isAdded).length;
  const edited = changed.length - added;
  function reloadWith(kept: readonly WorkCell[]): void {
    const text = workText(kept);
    if (storeText(text) || text === undefined) {
      bar.setUnsaved(false);
      location.reload();
      return;
    }
    find(form, "[role=alert]").textContent =
      "This browser will not keep your notes, so nothing was reset. Download them first.";
  }
  const losses = [
    edited > 0 ? `undoes your edits to ${counted(edited, "cell")}` : "",
    fileCount > 0 ? `forgets ${counted(fileCount, "file")} of yours` : "",
  ].filter(Boolean);
  const effects = new Intl.ListFormat("en-GB").format([
    "brings back the page’s own outputs",
    ...losses,
  ]);
  const form = elementOf(
    markup`<div><p>A reset ${effects}.${added > 0 ? ` Notes and cells that you added: ${added}.` : ""}</p><p class="row"></p><p role="alert"></p></div>`,
  );
  if (changed.length + fileCount === 0) {
    reloadWith([]);
    return;
  }
  const unedited = work.map((cell) => ({ ...cell, source: cell.original ?? cell.source }));
  const choices =
    added > 0
      ? [
          button("Reset, and keep what I added", () => reloadWith(unedited), "primary"),
          button("Reset, and delete what I added", () => reloadWith([])),
        ]
      : [button("Reset the page", () => reloadWith([]), "primary")];
  find(form, ".row").append(...choices);
  showDialog("Reset", form);
}
