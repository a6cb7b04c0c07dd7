// WebAnno TSV 3, which INCEpTION exports too.
import { lineError, quote } from "../../../lib/errors.js";
import { groupBy, type Span } from "../../../lib/text/corpus.js";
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
  const names = candidates.map(({ name, column: j }) => `${j + 1} (${name.replace(/.*\./, "")})`);
  throw lineError(path, 1, ambiguousColumns(names));
}

export function parseWebAnno(
  path: string,
  content: string,
  options: ReadOptions,
): TaggedSentence[] {
  const lines = content.split("\n");
  const column = wantsTags(options) ? entityColumn(path, lines, options) : undefined;
  const flattener = new Flattener(path);
  const rows = lines.flatMap((text, i) => {
    if (text.trim() === "" || text.startsWith("#")) return [];
    const parts = TOKEN_LINE.exec(text);
    if (!parts) throw lineError(path, i + 1, "expected a token's number, offsets and text");
    return { line: i + 1, sentence: parts[1], isPart: Boolean(parts[2]), cells: text.split("\t") };
  });
  const sentences = [...groupBy(rows, ({ sentence }) => sentence).values()].map((own) => {
    const tokens: string[] = [];
    const numbers: number[] = [];
    const spans = new Map<string, Span>();
    for (const { line, isPart, cells } of own) {
      // The annotations of a part of a token, numbered as in 1-2.1, go to the whole token.
      if (!isPart || tokens.length === 0) {
        tokens.push(oneLine(unescaped(cells[2])));
        numbers.push(line);
      }
      const cell = column === undefined ? "_" : cells.at(column);
      if (!cell) throw lineError(path, line, `the token ${quote(cells[2])} has no tag`);
      const end = tokens.length;
      for (const label of cell === "_" ? [] : cell.split(/(?<!\\)\|/)) {
        // Only an entity of several tokens, or one of several on a token, has a number.
        const [name, number = `${end} ${name}`] = label.split(/(?<!\\)(\[\d+\])$/);
        const type = /^\*?$/.test(name) ? "ENTITY" : unescaped(name);
        spans.set(number, { start: spans.get(number)?.start ?? end - 1, end, type });
      }
    }
    return { tokens, tags: flattener.tags([...spans.values()], numbers), lines: numbers };
  });
  flattener.report();
  return sentences;
}
