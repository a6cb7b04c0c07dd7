// A notebook's text form: a TypeScript module in Jupytext's "percent" format.
import { createHash } from "node:crypto";
import { lineError } from "../../../lib/errors.js";
import type { Cell } from "../notebook.js";
import { isMarker, type Marker, markerText, parseMarker } from "./marker.js";

export interface Script {
  /** What comes before the cells and is no cell: lines for `#!` and the encoding, and Jupytext's YAML. */
  header: string;
  cells: Cell[];
  /** The keys of cell metadata, beside tags, that its markers hold. */
  keys: string[];
}

/** A cell's source without the blank lines around it, which the text form cannot keep. */
export function trimmed(source: string): string {
  return source
    .replace(/\r\n?/g, "\n")
    .replace(/^\s*\n/, "")
    .trimEnd();
}

const HEADER =
  /^((?:#!.*\n)?(?:\/\/.*coding[:=] *utf-8.*\n)?)(?:\/\/ ?---[ \t]*\n((?:\/\/(?!\s*%%).*\n)*?)\/\/ ?---[ \t]*(?:\n|$))?/;
const JUPYTER_KEY = /^\/\/ ?jupyter\s*:.*\n(?:\/\/(?: {2}.*| ?)\n)*/m;

/** A line that would read as a marker gets a backslash, and so does one that has some already. */
function escaped(line: string): string {
  const looksLikeMarker = isMarker(line.replace(/(?<=^\s*\/\/\s*)\\+/, ""));
  return looksLikeMarker ? line.replace(/^\s*\/\/\s*/, "$&\\") : line;
}

function unescaped(line: string): string {
  const plain = line.replace(/(?<=^\s*\/\/\s*)\\/, "");
  return escaped(plain) === line ? plain : line;
}

/** Jupytext takes `// %word` in code for a magic that it once commented out, so that gets two. */
const MAGIC_COMMENT = /^(\s*)(?=(?:\/\/ ?)+%{1,3}[a-zA-Z])/;
const TWICE_COMMENTED = /^(\s*)\/\/ (?=(?:\/\/ ?)+%{1,3}[a-zA-Z])/;

const uncommented = (line: string): string => line.replace(/^\s*\/\/ ?/, "");

/** Reads a script's text. `path` is for messages. */
export function parseScript(text: string, path: string): Script {
  const [opening = "", preamble = "", yaml = ""] = HEADER.exec(text) ?? [];
  const jupyter = JUPYTER_KEY.exec(yaml)?.[0] ?? "";
  // As in Jupytext, the header's other keys are a raw cell.
  const frontMatter = yaml.replace(JUPYTER_KEY, "");
  const raw = frontMatter ? `---\n${frontMatter}---`.split("\n").map(uncommented) : [];
  const blocks: (Marker & { lines: string[] })[] = [
    { kind: "raw", tags: [], lines: raw },
    { kind: "code", tags: [], lines: [] },
  ];
  const firstLine = opening.split("\n").length;
  for (const [i, line] of text.slice(opening.length).split("\n").entries()) {
    const { kind, lines } = blocks[blocks.length - 1];
    if (isMarker(line)) {
      const marker = parseMarker(line);
      if (!marker) throw lineError(path, firstLine + i, 'tags are written as tags=["a", "b"]');
      blocks.push({ ...marker, lines: [] });
    } else if (kind === "code") lines.push(unescaped(line).replace(TWICE_COMMENTED, "$1"));
    else if (/^\s*(\/\/|$)/.test(line)) lines.push(uncommented(unescaped(line)));
    else {
      const cause = `this line is in a ${kind} cell, but is no comment; start it with "//", or put "// %%" above it if it is code`;
      throw lineError(path, firstLine + i, cause);
    }
  }
  const cells = blocks
    .map(({ lines, ...marker }) => ({ ...marker, source: trimmed(lines.join("\n")), outputs: [] }))
    .filter(({ source }) => source !== "");
  return {
    header: preamble + (jupyter && `// ---\n${jupyter}// ---\n\n`),
    cells,
    keys: [...new Set(cells.flatMap(({ metadata = {} }) => Object.keys(metadata)))].sort(),
  };
}

/** The cells as text. Their markers hold the metadata that `keys` names. */
export function scriptText(cells: readonly Cell[], keys: readonly string[] = []): string {
  return cells
    .filter(({ source }) => trimmed(source) !== "")
    .map((cell) => {
      const lines = trimmed(cell.source)
        .split("\n")
        .map((line) =>
          cell.kind === "code" ? line.replace(MAGIC_COMMENT, "$1// ") : `//${line && " "}${line}`,
        );
      return `${markerText(cell, keys)}\n${lines.map(escaped).join("\n")}\n`;
    })
    .join("\n");
}

export const shortHash = (text: string): string =>
  createHash("sha256").update(text).digest("hex").slice(0, 16);

/** A hash of all that the two forms share. */
export const fingerprint = (cells: readonly Cell[], keys?: readonly string[]): string =>
  shortHash(scriptText(cells, keys));
