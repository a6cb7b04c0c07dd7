import { InputError, lineError, quote } from "../../../lib/errors.js";
import { warn } from "../../../lib/host.js";
import { CsvReader } from "./csv.js";
import { unescapedCell } from "./table.js";

/** One line of a table. */
export interface Row {
  line: number;
  fields: string[];
}

const UNCLOSED = "a quotation mark is never closed";

/** A cell trimmed, with single spaces and composed accents. */
const plainCell = (cell: string): string =>
  unescapedCell(cell)
    .replace(/[\s\u200b]+/g, " ")
    .trim()
    .normalize();

/** The items of a list of one column, of which a spreadsheet quotes those with a comma. */
export const parseList = (text: string): string[] =>
  text
    .split("\n")
    .map((line) => plainCell(line.replace(/^"((?:[^"]|"")*)"$/, "$1").replaceAll('""', '"')))
    .filter(Boolean);

/** The rows of a spreadsheet, without empty ones. */
function parseRows(path: string, text: string, delimiter: string, quotes: boolean): Row[] {
  const rows: Row[] = [];
  const swallowedRow = new RegExp(`[${delimiter}]\\S`);
  const reader = new CsvReader({ delimiter, quotes, trimStart: delimiter !== "\t" });
  const lines = text.split("\n");
  for (const [i, line] of lines.entries()) {
    const cells = reader.read(line);
    if (!cells) continue;
    // Two stray quotes would make one cell of all the rows between them.
    const swallowing = cells.find((cell) =>
      swallowedRow.test(cell.slice(0, cell.lastIndexOf("\n") + 1)),
    );
    if (swallowing) throw lineError(path, i + 2 - swallowing.split("\n").length, UNCLOSED);
    const fields = cells.map(plainCell);
    while (fields.at(-1) === "") fields.pop();
    if (fields.length > 0) rows.push({ line: i + 1, fields });
  }
  if (reader.unfinishedLength === 0) return rows;
  const unpaired = lines.findIndex((line) => line.split('"').length % 2 === 0);
  throw lineError(path, unpaired + 1 || lines.length - 1, UNCLOSED);
}

/** The separator that splits the most of the first rows, and splits them most evenly. */
function delimiterOf(path: string, text: string): string {
  const fit = (delimiter: string): number => {
    const unquoted = text.slice(0, 2 ** 16).replace(/"[^"\n]*"/g, "x");
    const widths = parseRows(path, unquoted, delimiter, false).map(({ fields }) => fields.length);
    return widths.filter((width) => width > 1).length;
  };
  const fits = ["\t", ";", ",", "|"].map((delimiter) => ({ delimiter, rows: fit(delimiter) }));
  const most = Math.max(...fits.map(({ rows }) => rows));
  // Names hold commas more often than tabs, so the earlier separator wins a close race.
  return fits.filter(({ rows }) => rows >= 0.7 * most)[0].delimiter;
}

/** In hand-made files with tabs a quote may be part of a name; spreadsheets quote whole cells. */
function quotesWholeCells(text: string): boolean {
  const opening = /(?<=^|\t)"/gm;
  for (let found = opening.exec(text); found; found = opening.exec(text)) {
    let closing = text.indexOf('"', found.index + 1);
    while (closing >= 0 && text[closing + 1] === '"') closing = text.indexOf('"', closing + 2);
    if (closing < 0 || !/^[\t\n]?$/.test(text.charAt(closing + 1))) return false;
    if (text.slice(found.index, closing).includes("\t")) return false;
    opening.lastIndex = closing + 1;
  }
  return true;
}

/**
 * Parses a table of at least two columns as people save it: any common separator, quotes, title
 * rows, comments and empty rows or columns. `expected` describes a row, for messages.
 */
export function parseSheet(path: string, text: string, expected: string): Row[] {
  const delimiter = delimiterOf(path, text);
  let rows = parseRows(path, text, delimiter, delimiter !== "\t" || quotesWholeCells(text));
  if (rows.length === 0) throw new InputError(`${path}: the file is empty`);
  const filled = ({ fields }: Row): number => fields.filter(Boolean).length;
  rows = rows.filter((row) => filled(row) > 1 || !/^(#|sep=)/.test(row.fields[0]));
  const first = rows.findIndex((row) => filled(row) > 1);
  if (first < 0) {
    throw lineError(
      path,
      rows.at(0)?.line ?? 1,
      `expected ${expected}, apart by a tab, comma or semicolon`,
    );
  }
  if (first > 0)
    warn(
      `${path}, line ${rows[0].line}: skipped ${quote(rows[0].fields.join(" ").trim())} as a title`,
    );
  const body = rows.slice(first);
  const used = new Set(body.flatMap(({ fields }) => fields.flatMap((cell, j) => (cell ? j : []))));
  return body.map(({ line, fields }) => ({ line, fields: fields.filter((_, j) => used.has(j)) }));
}

/**
 * A table without its columns of row numbers or other ids, where it has two others. `headed` says
 * that the first row has a word above such a column, and so is a header.
 */
export function withoutIds(rows: Row[]): { rows: Row[]; headed: boolean } {
  const isId = (cell = ""): boolean => /^[\p{L}#_-]{0,6}\d[\d._-]*$|^[\da-f-]{24,36}$/u.test(cell);
  const body = rows.length > 1 ? rows.slice(1) : rows;
  const { fields: first } = rows[0];
  const ids = [...first.keys()].filter((j) => body.every(({ fields }) => isId(fields[j])));
  if (first.length - ids.length < 2) return { rows, headed: false };
  return {
    rows: rows.map(({ line, fields }) => ({
      line,
      fields: fields.filter((_, j) => !ids.includes(j)),
    })),
    headed: ids.some((j) => !isId(first[j])),
  };
}
