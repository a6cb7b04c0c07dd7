import { commonType } from "../../text/corpus.js";

// Okabe and Ito's palette, which colour-blind readers can tell apart.
const fixed = new Map([
  ["PER", "#0072b2"],
  ["LOC", "#009e73"],
  ["ORG", "#d55e00"],
  ["MISC", "#cc79a7"],
  ["O", "#b5b9c0"],
]);
const spare = ["#e69f00", "#56b4e9", "#332288", "#882255", "#999933", "#44aa99"];

/** For series that are not entity types. None of these is the colour of PER, LOC or ORG. */
export const seriesColours = [
  "#332288",
  "#e69f00",
  "#56b4e9",
  "#882255",
  "#777777",
  "#999933",
  "#cc79a7",
  "#111111",
];

/** The colour of an entity type; `"O"` is the grey of other words. New types take spare colours. */
export function colour(type: string): string {
  const key = commonType(type);
  const chosen = fixed.get(key) ?? spare[(fixed.size - 5) % spare.length];
  fixed.set(key, chosen);
  return chosen;
}
