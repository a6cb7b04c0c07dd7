// Without a browser plotly.js draws neither WebGL nor canvas, so stills get flat stand-ins.
import type { Figure, Layout, Trace } from "./figure.js";

/** A 3-D scatter as seen from above one corner. */
function oblique({ x, y, z, ...rest }: Trace): Trace {
  const [xs, ys, zs] = [x, y, z] as number[][];
  return {
    ...rest,
    type: "scatter",
    x: xs.map((value, i) => 0.71 * (ys[i] - value)),
    y: xs.map((value, i) => 0.82 * zs[i] - 0.41 * (value + ys[i])),
  };
}

/** A heat map as labelled squares. */
function squares({ x, y, z, colorscale, zmin, zmax }: Trace, layout: Layout): Trace {
  const [columns, rows] = [x, y] as unknown[][];
  const cells = (z as (number | null)[][]).flatMap((row, i) =>
    row.flatMap((value, j) => (value === null ? [] : [{ i, j, value }])),
  );
  const labelled = cells.length <= 100;
  const size = Math.min(((layout.height as number) - 150) / rows.length, 560 / columns.length);
  return {
    type: "scatter",
    mode: labelled ? "markers+text" : "markers",
    showlegend: false,
    x: cells.map(({ j }) => columns[j]),
    y: cells.map(({ i }) => rows[i]),
    text: cells.map(({ value }) => value.toFixed(value < 10 ? 2 : 1)),
    marker: {
      symbol: "square",
      size,
      color: cells.map(({ value }) => value),
      colorscale,
      cmin: zmin,
      cmax: zmax,
    },
  };
}

/** Plotly places axis titles by measuring the page, so in a still they become annotations. */
function withPlainTitles(layout: Layout): Layout {
  const [xaxis, yaxis] = [layout.xaxis, layout.yaxis] as { title?: { text?: string } }[];
  const { l: left } = layout.margin as { l: number };
  const note = { xref: "paper", yref: "paper", showarrow: false, font: { size: 13 } };
  const titles = [
    { ...note, text: xaxis.title?.text, x: 0.5, y: 0, yanchor: "top", yshift: -24 },
    {
      ...note,
      text: yaxis.title?.text,
      x: 0,
      y: 0.5,
      xanchor: "left",
      xshift: 6 - left,
      textangle: -90,
    },
  ];
  return {
    ...layout,
    xaxis: { ...xaxis, title: undefined },
    yaxis: { ...yaxis, title: undefined },
    annotations: [
      ...((layout.annotations as Layout[] | undefined) ?? []),
      ...titles.filter(({ text }) => text),
    ],
  };
}

/** The same figure in traces that draw as plain SVG. */
export function flatten({ data, layout }: Figure): Figure {
  const hidden = { visible: false };
  return {
    data: data.map((trace) =>
      trace.type === "scatter3d"
        ? oblique(trace)
        : trace.type === "heatmap"
          ? squares(trace, layout)
          : trace,
    ),
    layout: data.some(({ type }) => type === "scatter3d")
      ? { ...layout, scene: undefined, xaxis: hidden, yaxis: hidden }
      : withPlainTitles(layout),
  };
}
