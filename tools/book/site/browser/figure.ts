// Interactive figures. They fit their width, and leave swipes and the wheel to the page.
import { type Figure, isSolid, type Trace } from "../../show/figure.js";
import { fitted } from "../../show/fit-figure.js";
import { create, messageOf, runScript } from "./dom.js";
import { pointsMatching, withMarks, wordPoints } from "./words.js";

interface Plotly {
  react(target: Element, figure: object): Promise<unknown>;
  purge(target: Element): void;
  toImage(figure: object, options: object): Promise<string>;
}

/** Both the site's script and a live page's hold this module, so what they share is on the window. */
const globals = window as { Plotly?: Plotly; plotlyLoading?: Promise<unknown> };

export async function loadPlotly(): Promise<Plotly> {
  if (!globals.Plotly)
    await (globals.plotlyLoading ??= runScript("assets/plotly.js")).finally(
      () => delete globals.plotlyLoading,
    );
  return globals.Plotly as Plotly;
}

const isTouched = matchMedia("(pointer: coarse)").matches;
/** Pixels above the legend, for Plotly's toolbar. */
const TOOLBAR_HEIGHT = 20;
const LEAST_WORDS = 10;
const BUTTONS = {
  flat: ["zoom2d", "pan2d", "zoomIn2d", "zoomOut2d", "resetScale2d"],
  solid: ["tableRotation", "zoom3d", "pan3d", "resetCameraDefault3d"],
};

const hasWebGl = (): boolean => create("canvas").getContext("webgl") !== null;

class Plot {
  private readonly canvas = create("div", { className: "canvas" });
  private readonly scroller = create("div", { className: "view" }, this.canvas);
  private readonly finder = create("input", {
    type: "search",
    placeholder: "Find a word",
    ariaLabel: "Find a word in this figure",
    autocapitalize: "off",
    spellcheck: false,
    oninput: () => void this.draw(),
  });
  private readonly status = create("span", { role: "status" });
  /** On a touch screen a swipe scrolls the page, unless this is pressed. */
  private readonly grip = create("button", {
    ariaPressed: "false",
    onclick: () => {
      this.grip.ariaPressed = String(this.grip.ariaPressed === "false");
      this.resets++;
      void this.draw();
    },
  });
  private readonly sizes = new ResizeObserver(() => {
    const { clientWidth } = this.element;
    if (clientWidth > 0 && clientWidth !== this.width)
      requestAnimationFrame(() => void this.draw());
  });
  private width = 0;
  private drawn: { json: string; copy: Trace }[] = [];
  /** Plotly keeps the reader's zoom for as long as this stays the same. */
  private resets = 1;

  constructor(
    private readonly element: HTMLElement,
    public figure: Figure,
  ) {
    this.canvas.role = "group";
    this.canvas.ariaLabel = element.querySelector("img")?.alt || "A figure";
    const tools = create("div", { className: "tools" }, this.finder, this.status, this.grip);
    element.append(tools, this.scroller);
    this.sizes.observe(element);
  }

  /** The figure with the words that the reader looks for. */
  private withFinds(): Figure {
    const points = wordPoints(this.figure);
    const query = this.finder.value.trim();
    const found = query ? pointsMatching(points, query) : [];
    this.finder.hidden = points.length < LEAST_WORDS;
    const outcome = found.length > 0 ? `${found.length} marked` : "Not among this figure’s words";
    this.status.textContent = query && outcome;
    return query ? withMarks(this.figure, found) : this.figure;
  }

  /** Plotly skips the work for traces that it was given last time, which halves a slider's wait. */
  private copiesOf(traces: readonly Trace[]): Trace[] {
    this.drawn = traces.map((trace, i) => {
      const json = JSON.stringify(trace);
      const earlier = this.drawn.at(i);
      return earlier?.json === json ? earlier : { json, copy: structuredClone(trace) };
    });
    return this.drawn.map(({ copy }) => copy);
  }

  async draw(): Promise<void> {
    const solid = isSolid(this.figure);
    const isLocked = isTouched && this.grip.ariaPressed === "false";
    const shown = this.withFinds();
    this.grip.hidden = !isTouched || (this.finder.hidden && !solid);
    this.grip.textContent = solid ? "Drag to turn" : "Drag to zoom";
    this.canvas.classList.toggle("locked", isLocked);
    this.width = this.element.clientWidth;
    const headroom = isTouched ? 0 : TOOLBAR_HEIGHT;
    const { data, layout } = fitted(shown, this.width, headroom);
    const config = {
      displaylogo: false,
      scrollZoom: false,
      displayModeBar: isTouched ? false : "hover",
      modeBarButtons: [solid ? BUTTONS.solid : BUTTONS.flat],
    };
    const drag = isLocked && { dragmode: false };
    // Plotly writes into what it is given.
    const figure = {
      data: this.copiesOf(data),
      layout: structuredClone({ uirevision: this.resets, ...layout, ...drag }),
    };
    await globals.Plotly?.react(this.canvas, { ...figure, config });
  }

  release(): void {
    this.sizes.disconnect();
    globals.Plotly?.purge(this.canvas);
  }
}

/** How far outside the window a figure is drawn, in pixels. */
const MARGIN = 400;

/**
 * A `figure.plot`, drawn in place of any static image once it is near the window. Drawing again
 * changes only what differs, which is fast enough for a slider.
 */
export class FigureView {
  private plot?: Plot;
  private readonly observer = new IntersectionObserver(
    (entries) => {
      if (entries.some(({ isIntersecting }) => isIntersecting)) void this.draw();
    },
    { rootMargin: `${MARGIN}px` },
  );

  constructor(
    readonly element: HTMLElement = create("figure", { className: "plot" }),
    private undrawn?: Figure,
  ) {
    this.observer.observe(element);
  }

  async show(figure: Figure): Promise<void> {
    this.undrawn = figure;
    const { top, bottom, width } = this.element.getBoundingClientRect();
    if (width > 0 && bottom > -MARGIN && top < innerHeight + MARGIN) await this.draw();
  }

  private async draw(): Promise<void> {
    const figure = this.undrawn;
    this.undrawn = undefined;
    const image = this.element.querySelector(":scope > img");
    if (!figure || (image && isSolid(figure) && !hasWebGl())) return;
    try {
      await loadPlotly();
      this.plot ??= new Plot(this.element, figure);
      this.plot.figure = figure;
      await this.plot.draw();
      image?.remove();
    } catch (error) {
      this.plot?.release();
      this.plot = undefined;
      this.element.replaceChildren(image ?? `This figure could not be drawn: ${messageOf(error)}`);
    }
  }

  /** Frees what the figure holds, before its element is dropped. */
  release(): void {
    this.observer.disconnect();
    this.plot?.release();
  }
}
