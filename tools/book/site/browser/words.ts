// Finding a word among the points of a scatter plot.
import {
  axisKey,
  type Figure,
  group,
  isSolid,
  type Layout,
  list,
  type Trace,
} from "../../show/figure.js";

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

const NOTE = { bgcolor: "#ffffff", bordercolor: "#000000", arrowcolor: "#000000" };
const ARROW = { ax: 0, ay: -26, arrowhead: 6, arrowwidth: 1.5 };

/** The figure with a label on some of its points. */
export function withMarks(figure: Figure, points: readonly WordPoint[]): Figure {
  const { data, layout } = figure;
  const notes = points.map(({ trace, index, label }) => {
    const [x, y, z] = ["x", "y", "z"].map((letter) => {
      const place = list(trace[letter])[index];
      // On a logarithmic axis, Plotly wants an annotation's place as a logarithm.
      const isLog = group(layout[axisKey(trace, letter)]).type === "log";
      return isLog ? Math.log10(Number(place)) : place;
    });
    return { ...NOTE, ...ARROW, x, y, z, xref: trace.xaxis, yref: trace.yaxis, text: label };
  });
  const noted = (on: Layout): Layout => ({
    ...on,
    annotations: [...list(on.annotations), ...notes],
  });
  const scene = noted(group(layout.scene));
  return { data, layout: isSolid(figure) ? { ...layout, scene } : noted(layout) };
}
