// Without a browser plotly.js has no WebGL and can measure nothing, so static images get stand-ins.
import {
  extent,
  type Figure,
  group,
  isSolid,
  type Layout,
  list,
  titleText,
  type Trace,
} from "./figure.js";
import { tallest } from "./text-size.js";

const LETTERS = ["x", "y", "z"];

/** Points of the unit cube, as seen from above one corner. A missing one breaks a line. */
const flatPoints = (points: (number[] | undefined)[]): Trace => ({
  type: "scatter",
  x: points.map((point) => (point ? 0.71 * (point[1] - point[0]) : null)),
  y: points.map((point) => (point ? 0.82 * point[2] - 0.33 * (point[0] + point[1]) : null)),
});

/** A few round numbers in a range. */
function ticksIn([least, most]: [number, number]): number[] {
  const rough = (most - least) / 7;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.ceil(least / step);
  const length = Math.floor(most / step) - first + 1;
  return Array.from({ length }, (_, i) => Number(((first + i) * step).toPrecision(10)));
}

/** The three far walls of the cube: their grid, and an axis along one edge of each. */
function walls(ranges: [number, number][], scene: Layout): Trace[] {
  const line = (color: string): Trace => ({ mode: "lines", line: { color, width: 1 } });
  return ranges.flatMap(([least, most], k) => {
    const ticks = ticksIn([least, most]);
    const places = ticks.map((tick) => (tick - least) / (most - least));
    /** The point at a place along this axis, with these other two coordinates. */
    const point = (at: number, ...others: number[]): number[] => others.toSpliced(k, 0, at);
    const beside = (at: number, gap = 0): number[] =>
      k < 2 ? point(at, 1 + gap, 0) : point(at, 1 + gap / 2, -gap / 2);
    // A grid line runs from its axis to the far edge of one wall, and on across the next.
    const gridLine = (at: number): number[][] => [
      point(at, 1, 0),
      point(at, 0, 0),
      point(at, 0, 1),
    ];
    const grid = [0, ...places, 1].flatMap((at) => [...gridLine(at), undefined]);
    const title = titleText(scene[`${LETTERS[k]}axis`]) || LETTERS[k];
    const labels = {
      mode: "text",
      text: [...ticks.map((tick) => String(tick).replace("-", "−")), title],
      textposition: [...ticks.map(() => "middle center"), `middle ${k === 0 ? "right" : "left"}`],
    };
    return [
      { ...flatPoints(grid), ...line("#dfe2e8") },
      { ...flatPoints([beside(0), beside(1)]), ...line("#565e6b") },
      { ...flatPoints([...places.map((at) => beside(at, 0.09)), beside(0.5, 0.22)]), ...labels },
    ].map((trace) => ({ ...trace, showlegend: false, cliponaxis: false }));
  });
}

/** A 3-D scatter as seen from above one corner, with its axes. */
function oblique({ data, layout }: Figure): Figure {
  const ranges = LETTERS.map((letter): [number, number] => {
    const [least, most] = extent(data.flatMap((trace) => list(trace[letter])));
    return most > least ? [least, most] : [least - 1, least + 1];
  });
  const traces = data.map(({ x, y, z, ...rest }, i) => {
    const points = list(x).map((_, row) => {
      const point = [x, y, z].map((values) => list<number>(values)[row]);
      if (!point.every(Number.isFinite)) return undefined;
      return point.map((value, k) => (value - ranges[k][0]) / (ranges[k][1] - ranges[k][0]));
    });
    // The walls come first, and must not take the traces' colours.
    const color = list(layout.colorway)[i];
    const { size, ...marker } = group(rest.marker);
    const look = { color, ...marker, size: typeof size === "number" ? 1.6 * size : size };
    return { ...rest, ...flatPoints(points), marker: look, line: { color, ...group(rest.line) } };
  });
  const xaxis = { visible: false, range: [-1.35, 1.35] };
  const yaxis = { visible: false, range: [-0.76, 0.85] };
  const { scene, ...flat } = layout;
  return { data: [...walls(ranges, group(scene)), ...traces], layout: { ...flat, xaxis, yaxis } };
}

/** Plotly places an axis's title, and widens margins, by measuring the page. Here neither can be. */
function unmeasured({ data, layout }: Figure): Figure {
  const margin = layout.margin as Record<"l" | "r" | "b", number>;
  const axes = Object.keys(layout).filter((key) => /^[xy]axis\d*$/.test(key));
  const titled = axes.filter(
    (key) => titleText(layout[key]) && group(layout[key]).visible !== false,
  );
  const titles = titled.map((key) => {
    const text = titleText(layout[key]);
    const isFar = /top|right/.test(String(group(layout[key]).side));
    // The only title in its direction speaks for all the panels.
    const isAlone = titled.filter((other) => other[0] === key[0]).length === 1;
    const along = isAlone ? "paper" : `${key.replace("axis", "")} domain`;
    const note = { text, showarrow: false, font: { size: 13 }, xref: "paper", yref: "paper" };
    if (key.startsWith("x")) {
      const yshift = isFar ? 20 : 4 - margin.b;
      return { ...note, xref: along, x: 0.5, y: Number(isFar), yanchor: "bottom", yshift };
    }
    const middle = tallest([text]) / 2 + 4;
    const xshift = isFar ? margin.r - middle : middle - margin.l;
    const upright = { xanchor: "center", textangle: -90 };
    return { ...note, ...upright, yref: along, y: 0.5, x: Number(isFar), xshift };
  });
  const plain = axes.map(
    (key) => [key, { ...group(layout[key]), title: undefined, automargin: false }] as const,
  );
  const annotations = [...list(layout.annotations), ...titles];
  // Nor can it smooth a heat map, or tell that the numbers beside its colour bar fit.
  const traces = data.map((trace) => {
    const colorbar = { ticklabeloverflow: "allow", ...group(trace.colorbar) };
    return { ...trace, zsmooth: false, colorbar };
  });
  return { data: traces, layout: { ...layout, ...Object.fromEntries(plain), annotations } };
}

/** A fitted figure in traces that draw as plain SVG. */
export function flatten(figure: Figure): Figure {
  return isSolid(figure) ? oblique(figure) : unmeasured(figure);
}
