// WebAnno TSV 3, which INCEpTION exports too.
import { lineError, quote } from "../../../lib/errors.js";
import type { Span } from "../../../lib/text/corpus.js";
import {
  Flattener,
  oneLine,
  type ReadOptions,
  type TaggedSentence,
  wantsTags,
} from "./sentence.js";
import { ambiguousColumns } from "./tag-columns.js";

/** Before the layers' columns come the token's number, its offsets and its text. */
const FIRST_LAYER = 3;
const TOKEN_LINE = /^(\d+)-\d+(\.\d+)?\t\d+-\d+\t/;

const unescaped = (text: string): string =>
  text.replace(/\\(.)/g, (_, mark: string) => (/[tnr]/.test(mark) ? " " : mark));

/** The column of the entities' types. The header lists each layer with a column for each feature. */
function entityColumn(path: string, lines: string[], { column }: ReadOptions): number {
  const features = lines
    .filter((line) => line.startsWith("#T_SP="))
    .flatMap((line) => {
      const [layer, ...names] = line.slice("#T_SP=".length).trim().split("|");
      return (names.length > 0 ? names : [""]).map((name) => `${layer}|${name}`);
    })
    .map((name, j) => ({ name, column: FIRST_LAYER + j }));
  if (column !== undefined && features.some((feature) => feature.column === column - 1))
    return column - 1;
  const builtIn = features.filter(({ name }) => name.endsWith(".NamedEntity|value"));
  const custom = features.filter(({ name }) => !name.startsWith("de.tudarmstadt."));
  const candidates = builtIn.length > 0 ? builtIn : custom;
  if (column !== undefined) throw lineError(path, 1, `column ${column} is no layer of spans`);
  if (candidates.length === 0) throw lineError(path, 1, "there is no layer of named entities");
  if (candidates.length === 1) return candidates[0].column;
  throw ambiguousColumns(
    path,
    1,
    candidates.map(({ name, column: j }) => `${j + 1} (${name.replace(/.*\./, "")})`),
  );
}

export function parseWebAnno(
  path: string,
  content: string,
  options: ReadOptions,
): TaggedSentence[] {
  const lines = content.split("\n");
  const column = wantsTags(options) ? entityColumn(path, lines, options) : undefined;
  const sentences = new Map<
    string,
    { tokens: string[]; lines: number[]; spans: Map<string, Span> }
  >();
  lines.forEach((text, i) => {
    if (text.trim() === "" || text.startsWith("#")) return;
    const parts = TOKEN_LINE.exec(text);
    if (!parts) throw lineError(path, i + 1, "expected a token's number, offsets and text");
    const cells = text.split("\t");
    const sentence = sentences.get(parts[1]) ?? {
      tokens: [],
      lines: [],
      spans: new Map<string, Span>(),
    };
    sentences.set(parts[1], sentence);
    // The annotations of a part of a token, numbered as in 1-2.1, go to the whole token.
    if (!parts.at(2) || sentence.tokens.length === 0) {
      sentence.tokens.push(oneLine(unescaped(cells[2])));
      sentence.lines.push(i + 1);
    }
    if (column === undefined) return;
    const cell = cells.at(column);
    if (!cell) throw lineError(path, i + 1, `the token ${quote(cells[2])} has no tag`);
    const end = sentence.tokens.length;
    for (const label of cell === "_" ? [] : cell.split(/(?<!\\)\|/)) {
      // Only an entity of several tokens, or one of several on a token, has a number.
      const number = /(?<!\\)\[\d+\]$/.exec(label)?.[0] ?? "";
      const type = label.slice(0, label.length - number.length);
      const key = number || `${end} ${type}`;
      const start = sentence.spans.get(key)?.start ?? end - 1;
      sentence.spans.set(key, {
        start,
        end,
        type: /^\*?$/.test(type) ? "ENTITY" : unescaped(type),
      });
    }
  });
  const flattener = new Flattener(path);
  const tagged = [...sentences.values()].map((sentence) => ({
    tokens: sentence.tokens,
    tags: flattener.tags([...sentence.spans.values()], sentence.lines),
    lines: sentence.lines,
  }));
  flattener.report();
  return tagged;
}
