import { markup } from "../../io/formats/html.js";
import { PLOTLY } from "../notebook.js";
import { coloursFor, heat } from "./colours.js";
import {
  extent,
  type Figure,
  FIGURE_FONT,
  FIGURE_MARGIN,
  group,
  type Layout,
  list,
  type Trace,
} from "./figure.js";
import { decimalsFor, formatDate, withDecimals } from "./numbers.js";
import { display, frontend, richOutput, sized } from "./session.js";

export interface PlotOptions {
  caption: string;
  /** The axes' titles. */
  x?: string;
  y?: string;
  /** More of Plotly's layout. */
  layout?: Layout;
  /** Which run the figures came from, if not from this one. */
  size?: string;
}

/** Plotly reads some HTML in labels. Users' words must stay text, in every attribute but these. */
const TEMPLATES = new Set(["hovertemplate", "texttemplate"]);

/** Pages stay small if numbers keep only five digits, beyond those that all of a list share. */
function shortened(values: unknown[]): unknown[] {
  const [least, most] = extent(values);
  return values.map((value) => {
    if (typeof value !== "number" || !Number.isFinite(value) || Number.isInteger(value))
      return value;
    const shared = Math.max(0, Math.floor(Math.log10(Math.abs(value) / (most - least))));
    return Number(value.toPrecision(Math.min(15, 5 + shared)));
  });
}

function plain(value: unknown): unknown {
  if (typeof value === "string")
    return value
      .replaceAll("&", "&amp;")
      .replaceAll("<", "&lt;")
      .replaceAll(">", "&gt;")
      .replaceAll("\n", "<br>");
  if (typeof value === "bigint") return Number(value);
  if (value instanceof Date) return formatDate(value) ?? null;
  if (Array.isArray(value) || ArrayBuffer.isView(value))
    return shortened(Array.from(value as unknown[], plain));
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, inner]) => [key, TEMPLATES.has(key) ? inner : plain(inner)]),
  );
}

/** The most cells of a heat map that have room for their numbers. */
const MOST_NUMBERED = 120;

/** A heat map in the house colours, with a slim colour bar, and with numbers if it is small. */
function heatMap(trace: Trace): Trace {
  const rows = list<ArrayLike<number | null>>(trace.z).map((row) => Array.from(row));
  const cells = rows.flat();
  const largest = Math.max(...extent(cells).map(Math.abs));
  const decimals = decimalsFor(cells.filter((cell): cell is number => Number.isFinite(cell)));
  const numberOf = (cell: number | null): string => {
    if (cell === null || Number.isNaN(cell)) return "";
    return Math.abs(cell) < largest / 1000 && decimals > 0 ? "0" : withDecimals(cell, decimals);
  };
  const isNumbered = cells.length <= MOST_NUMBERED && !trace.text && !("texttemplate" in trace);
  return {
    // Over other colours, Plotly chooses dark or light text for each cell.
    ...(!trace.colorscale && { colorscale: heat, textfont: { color: "#000000" } }),
    ...(isNumbered && {
      text: rows.map((row) => row.map(numberOf)),
      texttemplate: "%{text}",
      hoverinfo: "x+y+z",
    }),
    ...trace,
    colorbar: { thickness: 12, outlinewidth: 0, xpad: 4, ...group(trace.colorbar) },
  };
}

/** @internal A figure in the house style, with every label made safe. */
export function figureOf(
  traces: readonly Trace[],
  { x, y, layout = {} }: Omit<PlotOptions, "caption">,
): Figure {
  const axis = (text: string | undefined, given: unknown): Layout => ({
    title: { text, standoff: 8 },
    gridcolor: "#e8eaee",
    zeroline: false,
    automargin: true,
    ...(given as Layout | undefined),
  });
  return plain({
    data: traces.map((trace) => (trace.type === "heatmap" ? heatMap(trace) : trace)),
    layout: {
      height: 400,
      margin: FIGURE_MARGIN,
      font: { family: `${FIGURE_FONT}, Verdana, sans-serif`, size: 12, color: "#22262e" },
      colorway: coloursFor(traces.map(({ name }) => name)),
      hovermode: "closest",
      legend: {
        orientation: "h",
        x: 0,
        y: 1.01,
        yanchor: "bottom",
        itemsizing: "constant",
        bgcolor: "rgba(0, 0, 0, 0)",
      },
      ...layout,
      xaxis: axis(x, layout.xaxis),
      yaxis: axis(y, layout.yaxis),
    },
  }) as Figure;
}

/**
 * Shows a Plotly figure: interactive on the site and in VS Code, and as a static PNG wherever
 * scripts do not run, as on GitHub.
 */
export async function plot(traces: readonly Trace[], options: PlotOptions): Promise<void> {
  const figure = figureOf(traces, options);
  const caption = sized(options.caption, options.size);
  display({ [PLOTLY]: figure, "text/plain": caption, ...(await frontend.staticForms?.(figure)) });
  display(richOutput(markup`<p class="caption"><small>${caption}</small></p>`, caption));
}
