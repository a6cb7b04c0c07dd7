// Fits a figure to a width, so that no label is cut off or lies on another: on a phone, or in a static image.
import { sum } from "../../../lib/numeric/statistics.js";
import {
  axisKey,
  extent,
  type Figure,
  FIGURE_MARGIN,
  group,
  isSolid,
  type Layout,
  list,
  titleText,
  type Trace,
} from "./figure.js";
import { LINE_HEIGHT, tallest, textWidth, widest, wrapped } from "./text-size.js";

const AXIS_KEY = /^[xy](?=$|[01]$|ref$|axis$)|(?<=^error_|^a)[xy]$/;
const other = (letter: string): string => (letter === "x" ? "y" : "x");

/** Attributes with x and y exchanged, in their names and where they refer to an axis. */
function exchanged(attributes: Layout): Layout {
  return Object.fromEntries(
    Object.entries(attributes).map(([key, value]) => {
      const letters = key.endsWith("template") ? /(?<=%\{)[xy](?=[:}])/g : /^[xy]/;
      const refers = typeof value === "string" && /template$|^[xy](ref|axis)$/.test(key);
      return [key.replace(AXIS_KEY, other), refers ? value.replace(letters, other) : value];
    }),
  );
}

/** Whether a trace can be turned on its side. It must be on the first axes. */
function canTurn(trace: Trace): boolean {
  const { type, orientation, y, mode } = trace;
  const isUpright = (type === "bar" || type === "box") && orientation !== "h" && y !== undefined;
  const isDots = String(mode).startsWith("markers") && type !== "scatter3d";
  return (isUpright || isDots) && axisKey(trace, "x") + axisKey(trace, "y") === "xaxisyaxis";
}

/** A chart of bars or boxes, turned on its side so that each label has a line to itself. */
function sideways({ data, layout }: Figure): Figure {
  const turned = exchanged(layout);
  return {
    data: data.map((trace) => ({
      ...exchanged(trace),
      orientation: "h",
      ...(trace.type === "bar" && { textangle: 0, cliponaxis: false }),
    })),
    layout: {
      ...turned,
      yaxis: { ...group(turned.yaxis), autorange: "reversed", tickangle: 0 },
      shapes: list<Layout>(layout.shapes).map(exchanged),
      annotations: list<Layout>(layout.annotations).map(exchanged),
    },
  };
}

/** An axis's new attributes, and the pixels that its labels and title take beside the plot. */
interface FittedAxis {
  axis: Layout;
  room: number;
}

const NARROW = 520;
const TITLE_SIZE = 13;
/** Of more labels than this along an axis, only some are shown. */
const MOST_LABELS = 50;
const LEAST_PANEL = 110;
/** The usual room for the numbers and title of the y axis. */
const USUAL_LEFT = 60;

const isHeatMap = ({ type }: Trace): boolean => type === "heatmap";
const keysOf = ({ data }: Figure, letter: "x" | "y"): string[] => [
  ...new Set([`${letter}axis`, ...data.map((trace) => axisKey(trace, letter))]),
];
const tracesOn = ({ data }: Figure, key: string): Trace[] =>
  data.filter((trace) => axisKey(trace, key[0]) === key);

/** The words along an axis. An axis of numbers or dates has none. */
function labelsOf(figure: Figure, key: string): string[] {
  const { ticktext, type, visible, showticklabels } = group(figure.layout[key]);
  if (visible === false || showticklabels === false) return [];
  if (ticktext) return list(ticktext).map(String);
  const values = tracesOn(figure, key).flatMap((trace) =>
    trace.type === "box" && !trace[key[0]] ? [trace.name] : list(trace[key[0]]),
  );
  const isWord = (value: unknown): boolean =>
    typeof value === "string" && Number.isNaN(Number(value)) && !/^\d{4}-\d\d/.test(value);
  return type === "category" || values.some(isWord) ? [...new Set(values.map(String))] : [];
}

/** About how wide the numbers beside a y axis will be. */
function numbersWidth(figure: Figure, key: string): number {
  const [least, most] = extent(tracesOn(figure, key).flatMap(({ y }) => list(y)));
  if (!(most > least) || group(figure.layout[key]).type === "log") return textWidth("0.001");
  const decimals = Math.min(5, Math.max(0, -Math.floor(Math.log10((most - least) / 6))));
  return widest([least, most].map((end) => end.toFixed(decimals).slice(0, 7))) + 8;
}

/** The axis with its labels as they are shown, and its title wrapped to a length. */
function labelled(figure: Figure, key: string, shown: string[], length: number): FittedAxis {
  const given = group(figure.layout[key]);
  const labels = labelsOf(figure, key);
  const text = wrapped(titleText(given), length, TITLE_SIZE);
  const isEachShown = labels.length > 0 && labels.length <= MOST_LABELS;
  const axis = {
    automargin: true,
    ticklabeloverflow: "allow",
    ...(isEachShown && { ticklabelstandoff: 3, ...(!given.tickvals && { dtick: 1 }) }),
    ...given,
    ...(given.ticktext
      ? { ticktext: shown }
      : { labelalias: Object.fromEntries(labels.map((label, i) => [label, shown[i]])) }),
    title: { ...group(given.title), text, font: { size: TITLE_SIZE } },
  };
  return { axis, room: text ? tallest([text]) + 10 : 0 };
}

/** Labels side by side in slots of this width, if each fits in a few lines. */
function inSlots(labels: string[], slot: number): string[] | undefined {
  const shown = labels.map((label) => wrapped(label, slot - 6));
  return widest(shown) <= slot - 4 && tallest(shown) <= 3 * LINE_HEIGHT ? shown : undefined;
}

function fitX(figure: Figure, key: string, length: number, titleLength: number): FittedAxis {
  const labels = labelsOf(figure, key);
  const slot = length / labels.length;
  const level = inSlots(labels, slot);
  const { axis, room } = labelled(figure, key, level ?? labels, titleLength);
  if (labels.length === 0) return { axis, room: axis.visible === false ? 0 : room + LINE_HEIGHT };
  if (level) return { axis: { ...axis, tickangle: 0 }, room: room + tallest(level) };
  const isSteep = slot < 24 || textWidth(labels[0]) * Math.SQRT1_2 > USUAL_LEFT;
  const height = widest(labels) * (isSteep ? 1 : Math.SQRT1_2) + 8;
  return { axis: { ...axis, tickangle: isSteep ? -90 : -45 }, room: room + height };
}

/** The labels of a y axis, which may take a third of the figure's width. */
const rowLabels = (figure: Figure, key: string, width: number): string[] =>
  labelsOf(figure, key).map((label) => wrapped(label, 0.34 * width));

function fitY(figure: Figure, key: string, width: number, length: number): FittedAxis {
  const shown = rowLabels(figure, key, width);
  const { axis, room } = labelled(figure, key, shown, length);
  const ticks = shown.length > 0 ? widest(shown) + 3 : numbersWidth(figure, key);
  return { axis, room: axis.visible === false ? 0 : room + ticks };
}

const barsAbreast = ({ data, layout }: Figure): number =>
  (layout.barmode ?? "group") === "group" ? data.filter(({ type }) => type === "bar").length : 1;

/** The least height of the plot at which its rows' labels, and its level bars, have room. */
function rowsHeight(figure: Figure, width: number): number {
  const labels = rowLabels(figure, "yaxis", width);
  const isLevel = figure.data.some(({ orientation }) => orientation === "h");
  const abreast = figure.layout.boxmode === "group" ? figure.data.length : barsAbreast(figure);
  const row = Math.max(tallest(labels), isLevel ? 17 * abreast : 0) + (isLevel ? 10 : 0);
  return labels.length > MOST_LABELS ? 0 : labels.length * row;
}

/** Whether the labels under upright bars, or the numbers on them, would be crowded. */
function isCrowded(figure: Figure, length: number): boolean {
  const labels = labelsOf(figure, "xaxis");
  if (labels.length === 0 || labels.length > MOST_LABELS || labelsOf(figure, "yaxis").length > 0)
    return false;
  const slot = length / labels.length;
  const hasNumbers = figure.data.some(
    ({ type, text, texttemplate }) => type === "bar" && (text ?? texttemplate),
  );
  return !inSlots(labels, slot) || (hasNumbers && (0.8 * slot) / barsAbreast(figure) < 24);
}

/** The width below which panels, or a heat map's columns, cannot be read. */
function leastWidth(figure: Figure): number {
  const { columns } = group(figure.layout.grid);
  const panels = typeof columns === "number" ? columns : keysOf(figure, "x").length;
  const widths = figure.data.filter(isHeatMap).map(({ z, texttemplate }) => {
    const across = list(list(z)[0]).length;
    const cell = texttemplate ? 32 : labelsOf(figure, "xaxis").length > 0 ? 13 : 0;
    return Math.min(across, MOST_LABELS) * cell + widest(labelsOf(figure, "yaxis")) + 80;
  });
  return panels * Math.max(LEAST_PANEL, ...widths);
}

/** The height of a legend above the plot. Plotly sets it in one row if it can, and else in a grid. */
function legendHeight({ data, layout }: Figure, length: number): number {
  const entries = data.filter((trace) => trace.showlegend !== false && !isHeatMap(trace));
  const isShown = Boolean(layout.showlegend ?? entries.length > (data.length > 1 ? 0 : 1));
  if (!isShown || group(layout.legend).orientation !== "h") return 0;
  const names = entries.map(({ name }) => (typeof name === "string" ? name : "trace 0"));
  const widths = names.map((name) => textWidth(name) + 46);
  if (sum(widths) < length) return tallest(names) + 16;
  const across = Math.max(1, Math.floor(length / Math.max(...widths)));
  return Math.ceil(names.length / across) * (tallest(names) + 4) + 12;
}

/** A figure for a page of this width. Its layout has its size, which is wider if it must be. */
export function fitted(given: Figure, pageWidth: number, headroom = 0): Figure {
  const width = Math.max(pageWidth, leastWidth(given));
  const turns = given.data.every(canTurn) && isCrowded(given, width - USUAL_LEFT - 10);
  const turned = turns ? sideways(given) : given;
  const data = turned.data.map((trace) =>
    typeof trace.name === "string" && trace.type !== "box"
      ? { ...trace, name: wrapped(trace.name, width - 80) }
      : trace,
  );
  const figure = { data, layout: turned.layout };
  const { layout } = figure;
  const asked = (side: keyof typeof FIGURE_MARGIN): number => {
    const pixels = Number(group(layout.margin)[side] ?? 0);
    return pixels === FIGURE_MARGIN[side] || (side === "l" && width < NARROW) ? 0 : pixels;
  };
  const usualHeight = Number(layout.height ?? 400) - FIGURE_MARGIN.t - FIGURE_MARGIN.b;
  const isStacked = keysOf(figure, "y").length > 1;
  const plotHeight = Math.max(
    turns ? 160 : Math.min(usualHeight, isStacked ? Infinity : 0.95 * width),
    rowsHeight(figure, width),
  );

  const ys = keysOf(figure, "y").map((key) => [key, fitY(figure, key, width, plotHeight)] as const);
  const hasBar = data.some(
    (trace) => (isHeatMap(trace) && trace.showscale !== false) || group(trace.marker).showscale,
  );
  const secondY = ys.find(([, { axis }]) => axis.side === "right")?.[1].room ?? 0;
  const l = Math.max(asked("l"), isSolid(given) ? 0 : ys[0][1].room + 8);
  const r = Math.max(asked("r"), secondY + (hasBar ? 66 : turns ? 36 : 18));
  const length = width - l - r;
  const xKeys = keysOf(figure, "x");
  const xs = xKeys.map((key) => [key, fitX(figure, key, length / xKeys.length, length)] as const);
  const roomOn = (side: string): number =>
    Math.max(0, ...xs.map(([, { axis, room }]) => ((axis.side ?? "bottom") === side ? room : 0)));

  // A legend that starts left of the plot may take the whole width.
  const legend = group(layout.legend);
  const startsLeft = legend.x === 0 && (width < NARROW || l > 2 * USUAL_LEFT);
  const hasHeadings = list<Layout>(layout.annotations).some(
    ({ yref, y }) => /paper|domain/.test(String(yref)) && Number(y) >= 1,
  );
  const underLegend = roomOn("top") + (hasHeadings ? 22 : 0);
  const above = legendHeight(figure, startsLeft ? l + length : length) + (layout.title ? 40 : 0);
  const t = headroom + Math.max(asked("t"), underLegend + above + 12);
  const b = Math.max(asked("b"), isSolid(given) ? 0 : roomOn("bottom") + 12);
  // Far enough for all the axes' numbers to be in view.
  const eye = { x: 1.55, y: 1.55, z: 0.9 };
  return {
    data,
    layout: {
      ...layout,
      ...Object.fromEntries([...xs, ...ys].map(([key, { axis }]) => [key, axis])),
      legend: {
        ...legend,
        maxheight: 1000,
        ...(startsLeft && { x: -Math.max(l - 2, 1) / length, xanchor: "left" }),
        ...(legend.yanchor === "bottom" &&
          Number(legend.y) >= 1 && { y: 1 + (underLegend + 4) / plotHeight }),
      },
      ...(isSolid(given) && { scene: { camera: { eye }, ...group(layout.scene) } }),
      margin: { l, r, t, b },
      width,
      height: Math.round(t + plotHeight + b),
    },
  };
}
