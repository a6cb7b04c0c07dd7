// The line that starts a cell in Jupytext's percent format: `// %% Title [markdown] key=value`.
import { z } from "zod";
import type { Cell, Metadata } from "../notebook.js";

export type Marker = Pick<Cell, "kind" | "tags" | "metadata">;

const MARKER = /^\s*\/\/\s*(?:%%(%*\s.*|)|(?:<codecell>|In\[[\d ]*\]:?)\s*)$/;
const KIND = /\[(markdown|md|raw)\]/;
/** Jupytext's key for options that it cannot parse, and writes back as they were. */
const UNPARSED = "incorrectly_encoded_metadata";

export const isMarker = (line: string): boolean => MARKER.test(line);

/** A value in JSON, or as Python writes it; undefined if it is neither. */
function parseValue(text: string): unknown {
  const json = text.replace(
    /"(?:[^"\\]|\\.)*"|'([^'\\]*)'|\b(True|False|None)\b/g,
    (whole, quoted?: string, word?: string) => {
      if (word) return word === "None" ? "null" : word.toLowerCase();
      return quoted === undefined ? whole : JSON.stringify(quoted);
    },
  );
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}

/** Reads `key=value key …`. A value may hold spaces, so it ends at the first at which it parses. */
function parsePairs(text: string): Metadata | undefined {
  if (text.trim() === "") return {};
  const [, key = "", equals = "", rest = ""] = /^\s*([\w.@/-]+)(\s*=|\s|$)(.*)/.exec(text) ?? [];
  for (const { index } of key ? rest.matchAll(/^|\s|$/g) : []) {
    const value = equals.includes("=") ? parseValue(rest.slice(0, index)) : null;
    if (value === undefined) continue;
    const others = parsePairs(rest.slice(index));
    return others && { [key]: value, ...others };
  }
  return undefined;
}

/** Reads a marker. It is undefined if its tags are not a list of strings. */
export function parseMarker(line: string): Marker | undefined {
  const text = MARKER.exec(line)?.at(1)?.trim() ?? "";
  const start = /\{|[^\s={]*\s*=|$/.exec(text)?.index;
  const heading = text.slice(0, start);
  const options = text.slice(start);
  const parsed = options.startsWith("{")
    ? (parseValue(options) as Metadata | undefined)
    : parsePairs(options);
  if (!parsed && /\btags"?\s*[=:]/.test(options)) return undefined;
  const { tags = [], ...metadata }: Metadata = parsed ?? { [UNPARSED]: options };

  const named = KIND.exec(heading)?.[1] ?? "code";
  const kind = (named === "md" ? "markdown" : named) as Cell["kind"];
  const depth = /^%*/.exec(heading)?.[0].length ?? 0;
  const title = heading.slice(depth).replace(KIND, "").trim();
  if (named === "md") metadata.region_name = named;
  if (depth > 0) metadata.cell_depth = depth;
  if (title) metadata.title = title;
  const checkedTags = z.array(z.string()).safeParse(tags).data;
  return checkedTags && { kind, tags: checkedTags, metadata };
}

/** JSON with sorted keys, since Jupyter sorts them when it saves. */
function sortedJson(value: unknown): string {
  return JSON.stringify(value, (_, inner: unknown) =>
    inner && typeof inner === "object" && !Array.isArray(inner)
      ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1)))
      : inner,
  );
}

/** A cell's marker, with its tags and those of its metadata that `keys` names. */
export function markerText({ kind, tags, metadata = {} }: Marker, keys: readonly string[]): string {
  const named = Object.fromEntries(Object.entries(metadata).filter(([key]) => keys.includes(key)));
  const { title, cell_depth: depth, region_name: region, [UNPARSED]: unparsed, ...options } = named;
  const plainTitle =
    typeof title === "string" && /^[^\s%={][^={\n]*(?<!\s)$/.test(title) && !KIND.test(title);
  if (!plainTitle && title !== undefined) options.title = title;
  if (tags.length > 0) options.tags = tags;
  const pairs = Object.keys(options)
    .sort()
    .map((key) => `${key}=${sortedJson(options[key])}`);
  const asPairs = Object.keys(options).every((key) => /^[\w.@/-]+$/.test(key));
  const words = [
    `// %%${"%".repeat(typeof depth === "number" ? depth : 0)}`,
    plainTitle && title,
    kind !== "code" && `[${kind === "markdown" && region === "md" ? region : kind}]`,
    asPairs ? pairs.join(" ") : sortedJson(options),
    pairs.length === 0 && typeof unparsed === "string" && unparsed,
  ].filter(Boolean);
  // Without a space after it, a subcell's `%%%` is no marker.
  return words.length === 1 && depth ? `${words.join("")} ` : words.join(" ");
}
