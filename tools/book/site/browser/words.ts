// Finding a word among the points of a scatter plot.
import { type Figure, isSolid, list, type Trace } from "../../show/figure.js";

interface WordPoint {
  word: string;
  /** The word as Plotly takes it, with its markup escaped. */
  label: string;
  trace: Trace;
  index: number;
}

const MOST_MARKED = 12;
const ENTITIES: Record<string, string> = { "&lt;": "<", "&gt;": ">", "&amp;": "&" };

/** The points that stand for words: those with a label of their own, whose first line is the word. */
export function wordPoints({ data }: Figure): WordPoint[] {
  return data.flatMap((trace) => {
    const { type = "scatter", mode = "markers" } = trace as { type?: string; mode?: string };
    if (!type.startsWith("scatter") || mode.includes("lines")) return [];
    return list(trace.hovertext ?? trace.text).flatMap((text, index) => {
      const [label] = String(text).split("<br>");
      const word = label.replace(/&(lt|gt|amp);/g, (entity) => ENTITIES[entity]);
      return /\p{L}/u.test(word) ? [{ word, label, trace, index }] : [];
    });
  });
}

/** Text without accents or capitals, for matching. */
export const folded = (text: string): string =>
  text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** For each term of a query between commas: the points of that word, or else of words that start so. */
export function pointsMatching(points: readonly WordPoint[], query: string): WordPoint[] {
  const words = points.map(({ word }) => folded(word));
  const wanted = query.split(",").map((term) => folded(term.trim()));
  return wanted.filter(Boolean).flatMap((start) => {
    const exact = points.filter((_, i) => words[i] === start);
    const found = exact.length > 0 ? exact : points.filter((_, i) => words[i].startsWith(start));
    return found.slice(0, MOST_MARKED);
  });
}

/** The figure with a mark and a label on some of its points. */
export function withMarks(figure: Figure, points: readonly WordPoint[]): Figure {
  const place = ({ trace, index }: WordPoint, letter: string): unknown =>
    list(trace[letter])[index];
  if (isSolid(figure)) {
    const rings = {
      type: "scatter3d",
      mode: "markers+text",
      showlegend: false,
      ...Object.fromEntries(
        ["x", "y", "z"].map((letter) => [letter, points.map((point) => place(point, letter))]),
      ),
      text: points.map(({ label }) => label),
      marker: { symbol: "circle-open", size: 7, color: "#000000" },
    };
    return { ...figure, data: [...figure.data, rings] };
  }
  const { layout } = figure;
  const notes = points.map((point) => {
    const { xaxis = "x", yaxis = "y" } = point.trace as { xaxis?: string; yaxis?: string };
    // On a logarithmic axis, Plotly wants an annotation's place as a logarithm.
    const on = (id: string): unknown => {
      const axis = layout[id.replace(/^./, "$&axis")] as { type?: string } | undefined;
      return axis?.type === "log" ? Math.log10(Number(place(point, id[0]))) : place(point, id[0]);
    };
    const look = { bgcolor: "#ffffff", bordercolor: "#000000", arrowcolor: "#000000" };
    const where = { x: on(xaxis), y: on(yaxis), xref: xaxis, yref: yaxis, ax: 0, ay: -26 };
    return { ...where, ...look, text: point.label, arrowhead: 6, arrowwidth: 1.5 };
  });
  return { ...figure, layout: { ...layout, annotations: [...list(layout.annotations), ...notes] } };
}
