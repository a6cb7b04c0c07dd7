// What a live page shows of its cells' outputs and its reader's notes.
import markdownKatex from "@vscode/markdown-it-katex";
import purifier from "dompurify";
import MarkdownIt from "markdown-it";
import { Html } from "../../../io/formats/html.js";
import { formsOf, type Output, PLOTLY } from "../../notebook.js";
import type { Figure } from "../../show/figure.js";
import { create } from "../../site/browser/dom.js";
import { FigureView } from "../../site/browser/figure.js";
import { standsAlone } from "../../site/browser/live-data.js";
import { type CellContext, outputsHtml } from "../../site/cells.js";
import { downloadsOf } from "../../site/downloads.js";
import { highlight } from "../../site/markdown.js";

/** Something among the outputs that draws itself, as a panel of controls does. */
export interface Widget {
  element: HTMLElement;
  release: () => void;
}

type Item = Output | Widget;

interface Slot {
  element: HTMLElement;
  widget?: Widget;
  item?: Item;
  /** The markup that it holds, if it has no widget. */
  markup?: string;
}

/** Markup that can do nothing but show. KaTeX keeps a formula's source in the two added tags. */
function sanitised(html: Html): Html {
  const rules = { ADD_TAGS: ["semantics", "annotation"], FORBID_TAGS: ["style", "form"] };
  return new Html(purifier.sanitize(html.markup, rules));
}

/** How a page shows what its cells and its reader make. */
export const IN_PAGE: CellContext = {
  linkTo: (name) => (standsAlone() ? undefined : `${encodeURIComponent(name)}.html`),
  filesOf: (output) => downloadsOf(output),
  sanitised,
};

const notes = new MarkdownIt({ html: false, highlight }).use(markdownKatex, {
  throwOnError: false,
});

/** A reader's note. Tags in it are shown as they were typed. */
export const noteHtml = (source: string): Html => sanitised(new Html(notes.render(source)));

/** Outputs on the page. Showing others changes only those that differ, so nothing flickers. */
export class OutputList {
  private readonly slots: Slot[] = [];

  constructor(readonly element: HTMLElement) {}

  /** With `isPartial`, more are to come, and earlier ones beyond these stay for now. */
  async show(items: readonly Item[], isPartial = false): Promise<void> {
    if (!isPartial) this.truncate(items.length);
    const drawings = items.map((item, i) => {
      const slot = (this.slots[i] ??= { element: this.element.appendChild(create("div")) });
      return this.fill(slot, item, items);
    });
    await Promise.all(drawings);
  }

  private async fill(slot: Slot, item: Item, all: readonly Item[]): Promise<void> {
    function hold(widget?: Widget): void {
      // A widget may only have moved to another slot.
      if (slot.widget && !all.includes(slot.widget)) slot.widget.release();
      Object.assign(slot, { widget, markup: undefined });
      slot.element.replaceChildren(...(widget ? [widget.element] : []));
    }
    if (slot.item === item) return;
    slot.item = item;
    if ("element" in item) {
      hold(item);
      return;
    }
    const figure = formsOf(item)[PLOTLY] as Figure | undefined;
    if (figure) {
      const view = slot.widget instanceof FigureView ? slot.widget : new FigureView();
      if (view !== slot.widget) hold(view);
      view.element.style.minHeight = `${Number(figure.layout.height ?? 0)}px`;
      return view.show(figure);
    }
    const { markup } = outputsHtml([item], IN_PAGE);
    if (markup === slot.markup) return;
    hold();
    slot.element.innerHTML = slot.markup = markup;
    slot.element.classList.toggle("error", item.output_type === "error");
  }

  truncate(length: number): void {
    for (const { element, widget } of this.slots.splice(length)) {
      if (element.contains(widget?.element ?? null)) widget?.release();
      element.remove();
    }
  }
}
