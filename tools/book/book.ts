// The book's order. A chapter's file is named by its part and its place there, as in `2.1-affine-mapping`.

/** The parts' titles, by number. */
const PARTS: ReadonlyMap<string, string> = new Map([
  ["1", "Hypersphere fitting"],
  ["2", "Mapping between languages"],
  ["3", "Projection to Ewondo"],
  ["4", "Enhancing a tagger"],
  ["5", "A language of your own"],
  ["6", "What held"],
]);

/** The number with which a notebook's name starts, or "". */
export const numberOf = (name: string): string => /^\d+(\.\d+)?/.exec(name)?.[0] ?? "";

/** Such as "Part 1 · Hypersphere fitting". The tour and readers' own notebooks are in no part. */
export function partOf(name: string): string | undefined {
  const number = /^(\d+)\.\d/.exec(name)?.[1] ?? "";
  return PARTS.has(number) ? `Part ${number} · ${PARTS.get(number)}` : undefined;
}

/** The link to a heading, in Jupyter and on the site. */
export const anchor = (section: string): string =>
  `#${encodeURIComponent(section.replaceAll(" ", "-"))}`;
