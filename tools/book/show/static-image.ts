import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type * as resvg from "@resvg/resvg-js";
import type * as jsdom from "jsdom";
import { InputError } from "../../../lib/errors.js";
import { type Bundle, type Cell, EXTRAS, formsOf, PLOTLY } from "../notebook.js";
import { pictureUrl } from "../site/markdown.js";
import { type Figure, FIGURE_FONT, FIGURE_WIDTH } from "./figure.js";
import { fitted } from "./fit-figure.js";
import { flatten } from "./flatten.js";
import { widest } from "./text-size.js";

interface Plotly {
  newPlot(target: Element, figure: unknown): Promise<unknown>;
  purge(target: Element): void;
  Snapshot: { toSVG(target: Element): string };
}

const load = createRequire(__filename);
let page: (jsdom.DOMWindow & { Plotly: Plotly }) | undefined;

/** jsdom lays nothing out, so a text's size is estimated from its characters. */
function estimateBox(this: Element): Partial<DOMRect> {
  const text = this.matches("text") ? this : this.querySelector("text");
  const size = parseFloat((text as SVGElement | null)?.style.fontSize ?? "") || 12;
  const lines = [...this.querySelectorAll("tspan.line")].map((line) => line.textContent);
  const width = text ? widest(lines.length > 0 ? lines : [text.textContent], size) : 0;
  const height = text ? 1.25 * size * Math.max(1, lines.length) : 0;
  const left = -width * ({ middle: 0.5, end: 1 }[text?.getAttribute("text-anchor") ?? ""] ?? 0);
  const edges = { left, right: left + width, top: text ? -size : 0, bottom: height - size };
  return { x: left, y: -size, width, height, ...edges };
}

/** jsdom has no canvas. A heat map only fills rectangles on one, so those are kept as SVG. */
function rectangleContext(this: HTMLCanvasElement): object {
  const rectangles: string[] = [];
  this.toDataURL = () => {
    const svg = `<svg width="${this.width}" height="${this.height}" shape-rendering="crispEdges">${rectangles.join("")}</svg>`;
    return pictureUrl({ "image/svg+xml": svg }) ?? "";
  };
  const context = {
    fillStyle: "",
    fillRect: (x: number, y: number, width: number, height: number) =>
      rectangles.push(
        `<path d="M${x} ${y}h${width}v${height}H${x}z" fill="${context.fillStyle}"/>`,
      ),
  };
  return context;
}

function openPage(): NonNullable<typeof page> {
  const { JSDOM, VirtualConsole } = load("jsdom") as typeof jsdom;
  const dom = new JSDOM("", { runScripts: "outside-only", virtualConsole: new VirtualConsole() });
  Object.assign(dom.window.URL, { createObjectURL: () => "" });
  // Plotly would otherwise set single pixels, and have them enlarged.
  Object.assign(dom.window, { CSS: { supports: () => false } });
  Object.assign(dom.window.HTMLCanvasElement.prototype, { getContext: rectangleContext });
  Object.assign(dom.window.SVGElement.prototype, {
    getBBox: estimateBox,
    getBoundingClientRect: estimateBox,
    getComputedTextLength(this: Element) {
      return estimateBox.call(this).width;
    },
  });
  dom.window.eval(readFileSync(load.resolve("plotly.js-dist-min"), "utf8"));
  return dom.window as NonNullable<typeof page>;
}

/** Draws a figure as SVG, without a browser. */
export async function figureSvg(figure: Figure): Promise<string> {
  page ??= openPage();
  const { data, layout } = flatten(fitted(figure, FIGURE_WIDTH));
  const target = page.document.body.appendChild(page.document.createElement("div"));
  // Plotly tells objects from other values by their prototype, so they are made inside the page.
  const json = JSON.stringify({ data, layout, config: { staticPlot: true } });
  await page.Plotly.newPlot(target, page.JSON.parse(json));
  const svg = page.Plotly.Snapshot.toSVG(target);
  page.Plotly.purge(target);
  target.remove();
  return svg;
}

/** Turns a figure's SVG into PNG. System fonts are slow to list, so only other scripts get them. */
export function svgToPng(svg: string, scale = 1): Buffer {
  const { Resvg } = load("@resvg/resvg-js") as typeof resvg;
  const fontFiles = [load.resolve("dejavu-fonts-ttf/ttf/DejaVuSans.ttf")];
  const loadSystemFonts = /[\u0590-\u1dff\u2e80-\uffef]/.test(svg);
  const font = { fontFiles, defaultFontFamily: FIGURE_FONT, loadSystemFonts };
  return new Resvg(svg, { font, background: "white", fitTo: { mode: "zoom", value: scale } })
    .render()
    .asPng();
}

/** A figure's forms for where no script runs. */
export async function staticForms(figure: Figure): Promise<Bundle> {
  const svg = await figureSvg(figure);
  return { "image/png": svgToPng(svg).toString("base64"), [EXTRAS]: { svg } };
}

/**
 * Gives static forms to the figures that lack them. Loading Plotly costs more than drawing a
 * chapter's figures, so a run draws those of all its notebooks in one process.
 */
export async function addStaticImages(name: string, cells: readonly Cell[]): Promise<void> {
  for (const [i, { outputs }] of cells.entries())
    for (const forms of outputs.map(formsOf).filter((data) => data[PLOTLY] && !data["image/png"])) {
      const added = await staticForms(forms[PLOTLY] as Figure).catch((cause: unknown) => {
        throw new InputError(
          `${name}, cell ${i + 1}: its figure cannot be drawn: ${String(cause)}`,
        );
      });
      Object.assign(forms, added);
    }
}
