import { commonType } from "../../../lib/text/corpus.js";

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
const seriesColours = [
  "#332288",
  "#e69f00",
  "#56b4e9",
  "#882255",
  "#777777",
  "#999933",
  "#cc79a7",
  "#111111",
];

/** On every page, our method is indigo, the paper's amber, and doing without either grey. */
const roles: [RegExp, string][] = [
  [/^our(s$| )/, "#332288"],
  [/^((the |as in the )?paper$|the paper's)/, "#e69f00"],
  [/^(none$|no mapping)/, "#777777"],
];

/** A colour for each of a figure's series, by its name if that tells its role, else in order. */
export function coloursFor(names: readonly unknown[]): string[] {
  const claimed = names.map((name) => roles.find(([role]) => role.test(String(name)))?.[1]);
  const fixed = claimed.map((fit, i) => (claimed.indexOf(fit) === i ? fit : undefined));
  const free = seriesColours.filter((hue) => !fixed.includes(hue));
  let next = 0;
  return fixed.map((fit) => fit ?? free[next++ % free.length]);
}

/** For heat maps. It stays light enough for dark labels. */
export const heat = [
  [0, "#ffffff"],
  [1, "#8f83e0"],
];

/** The colour of an entity type; `"O"` is the grey of other words. New types take spare colours. */
export function colour(type: string): string {
  const key = commonType(type);
  const chosen = fixed.get(key) ?? spare[(fixed.size - 5) % spare.length];
  fixed.set(key, chosen);
  return chosen;
}
