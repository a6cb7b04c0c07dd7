// CoNLL-U has no column for entities, so corpora put them among the attributes of its last one.
import { lineError } from "../../../lib/errors.js";
import type { Span } from "../../../lib/text/corpus.js";
import { columnOf, holdsEntityTags, isPrefixed, type Layout } from "./layout.js";

export const MISC = 9;
const USUAL_KEY = /^(NER?|name|NamedEntity|Entity)$/i;
const BRACKET_ATTRIBUTE = /(?:^|\|)Entity=([^|]*[()][^|]*)/;

/** A cell's attributes. One without a key, as in `SpaceAfter=No|B-PER`, has the key "". */
function attributesOf(misc: string): [key: string, value: string][] {
  return (misc === "_" ? [] : misc.split("|")).map((attribute) => {
    const at = attribute.indexOf("=");
    return [attribute.slice(0, Math.max(at, 0)), attribute.slice(at + 1)];
  });
}

export const miscTag = (misc: string, key: string): string =>
  attributesOf(misc).find(([other]) => other === key)?.[1] ?? "O";

/** How a CoNLL-U file's last column marks entities, if it does: by brackets, or by tags under a key. */
export function miscNotation(
  path: string,
  { width, table, sample }: Layout,
): "brackets" | { key: string } | undefined {
  const miscs = width === MISC + 1 ? columnOf(table, MISC) : [];
  const attributes = miscs.flatMap(attributesOf).filter(([, value]) => !/[()]/.test(value));
  const keys = [...new Set(attributes.map(([key]) => key))];
  const usual = keys.find((key) => USUAL_KEY.test(key));
  if (usual !== undefined) return { key: usual };
  if (miscs.some((misc) => BRACKET_ATTRIBUTE.test(misc))) return "brackets";
  const tagged = keys.filter((key) => {
    const values = attributes.filter(([other]) => other === key).map(([, value]) => value);
    return holdsEntityTags(values) && (key !== "" || values.some(isPrefixed));
  });
  if (tagged.length <= 1) return tagged.map((key) => ({ key })).at(0);
  throw lineError(
    path,
    sample[0].line,
    `several keys of the last column hold entity tags: ${tagged.join(", ")}; rename the right one to NER`,
  );
}

/** The mentions that CorefUD's and GUM's brackets mark: `Entity=(3-person-new` up to `Entity=3)`. */
export function bracketSpans(miscs: readonly string[]): Span[] {
  const spans: Span[] = [];
  const open: { label: string; span: Span }[] = [];
  miscs.forEach((misc, i) => {
    const brackets = BRACKET_ATTRIBUTE.exec(misc)?.[1] ?? "";
    for (const [, opens, label, closes] of brackets.matchAll(/(\(?)([^()]+)(\)?)/g)) {
      if (opens) {
        const type = label.split("-", 2).find((part) => /^\p{L}+$/u.test(part)) ?? "ENTITY";
        open.push({ label, span: { start: i, end: i + 1, type } });
      }
      if (!closes) continue;
      const at = open.findLastIndex((other) => `${other.label}-`.startsWith(`${label}-`));
      if (at >= 0) spans.push({ ...open.splice(at, 1)[0].span, end: i + 1 });
    }
  });
  return spans;
}
