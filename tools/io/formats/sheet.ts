import { InputError, lineError, quote } from "../../../lib/errors.js";
import { warn } from "../../../lib/host.js";
import { isUsualType, share } from "../../../lib/text/corpus.js";
import { CsvReader, unescapedCell } from "./table.js";

/** One line of a table. */
export interface Row {
  line: number;
  fields: string[];
}

const UNCLOSED = "a quotation mark is never closed";
const QUOTED_BETWEEN_TABS = /(?<=^|\t)"[^"\t]*(?:""[^"\t]*)*"(?=\t|$)/gm;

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

/** The separator that splits the most of the first rows. */
function delimiterOf(text: string): string {
  const unquoted = text.slice(0, 2 ** 16).replace(/"[^"\n]*"/g, "x");
  const lines = unquoted.split("\n");
  const delimiters = ["\t", ";", ",", "|"];
  const fits = delimiters.map(
    (delimiter) => lines.filter((line) => line.split(delimiter).slice(1).some(plainCell)).length,
  );
  // Names hold commas more often than tabs, so the earlier separator wins a close race.
  return delimiters[fits.findIndex((rows) => rows >= 0.7 * Math.max(...fits))];
}

/** The rows of a spreadsheet, without empty ones. */
function parseRows(path: string, text: string): Row[] {
  const delimiter = delimiterOf(text);
  // In hand-made files with tabs a quote may be part of a name; spreadsheets quote whole cells.
  const byHand = delimiter === "\t" && /(^|\t)"/m.test(text.replace(QUOTED_BETWEEN_TABS, "x"));
  const rows: Row[] = [];
  const swallowedRow = new RegExp(`[${delimiter}]\\S`);
  const reader = new CsvReader({ delimiter, trimStart: delimiter !== "\t" });
  const lines = text.split("\n");
  for (const [i, line] of lines.entries()) {
    const cells = byHand ? line.split(delimiter) : reader.read(line);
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

/**
 * Parses a table of at least two columns as people save it: any common separator, quotes, comments
 * and empty rows or columns. `titles` are the rows of one cell above it. `expected` describes a row.
 */
export function parseSheet(
  path: string,
  text: string,
  expected: string,
): { titles: Row[]; rows: Row[] } {
  const all = parseRows(path, text);
  if (all.length === 0) throw new InputError(`${path}: the file is empty`);
  const isWide = ({ fields }: Row): boolean => fields.filter(Boolean).length > 1;
  const body = all.filter((row) => isWide(row) || !/^(#|sep=)/.test(row.fields[0]));
  const first = body.findIndex(isWide);
  const top = body.at(0)?.line ?? 1;
  if (first < 0)
    throw lineError(path, top, `expected ${expected}, apart by a tab, comma or semicolon`);
  const titles = body.splice(0, first);
  const used = new Set(body.flatMap(({ fields }) => fields.flatMap((cell, j) => (cell ? j : []))));
  return { titles, rows: withColumns(body, (j) => used.has(j)) };
}

/** A row, for a message. */
export const shown = ({ fields }: Row): string => quote(fields.join(" ").trim());

const withColumns = (rows: Row[], isKept: (column: number) => boolean): Row[] =>
  rows.map(({ line, fields }) => ({ line, fields: fields.filter((_, j) => isKept(j)) }));

const TITLE_WORD = /\b(liste?|names|entities|gazetteer|dictionary|pairs|sheet|table)\d*\b|:$/i;
const SENTENCE_CASE = /^\p{Lu}.* \p{Ll}\S*$/u;

/**
 * Tells of titles. Right above a list's `entries`, one could as well be an entry that lacks a cell, so
 * it must say that it is a list, be written as no entry is, or have the only empty rows beneath it.
 */
export function skipTitles(path: string, titles: Row[], entries: Row[] = []): void {
  if (titles.length === 0) return;
  const isTitle = ({ line, fields }: Row, i: number): boolean => {
    const [text] = fields.filter(Boolean);
    const hasGaps = entries[entries.length - 1].line - entries[0].line >= entries.length;
    const isApart = !hasGaps && entries[0].line - line > titles.length - i;
    const standsOut =
      SENTENCE_CASE.test(text) && !entries.some((row) => SENTENCE_CASE.test(row.fields[0]));
    return isApart || standsOut || TITLE_WORD.test(text);
  };
  const lone = titles.find((row, i) => entries.length > 0 && !isTitle(row, i));
  const remedy = "fill in its row, or remove it if it is a title";
  if (lone) throw lineError(path, lone.line, `${shown(lone)} stands alone; ${remedy}`);
  warn(`${path}, line ${titles[0].line}: skipped ${shown(titles[0])} as a title`);
}

const NUMBER_OR_HASH = /^[#_-]*\d[\d._-]*$|^[\da-f-]{24,36}$/;
/** Such as Wikidata's Q42, but also the vitamin B12. */
const CODE = /^[\p{L}#_-]{1,6}\d[\d._-]*$/u;

/**
 * A table without its columns of ids, where it has two others. Codes are ids only beside as many
 * better columns of names as a row needs. `headed` says that a word stands above such a column.
 */
export function withoutIds(rows: Row[], namesInRow: number): { rows: Row[]; headed: boolean } {
  const { fields: first } = rows[0];
  const body = rows.length > 1 ? rows.slice(1) : rows;
  const columns = first.map((_, j) => body.map(({ fields }) => fields.at(j) ?? ""));
  const isId = (cell: string): boolean => NUMBER_OR_HASH.test(cell) || CODE.test(cell);
  const holdsTypes = (cells: string[]): boolean =>
    2 * new Set(cells).size <= cells.length ||
    share(cells, (cell) => isUsualType(cell) || /^[\p{Lu}_ -]+$/u.test(cell)) > 0.5;
  const names = columns.filter((cells, j) => {
    if (cells.every(isId) || holdsTypes(cells)) return false;
    // Words in small letters after the types are notes.
    const followsTypes = columns.slice(1, j).some(holdsTypes);
    return !followsTypes || share(cells, (cell) => /^\p{Ll}/u.test(cell)) < 0.5;
  });
  const ids = [...first.keys()].filter((j) =>
    columns[j].every(names.length >= namesInRow ? isId : (cell) => NUMBER_OR_HASH.test(cell)),
  );
  if (first.length - ids.length < 2) return { rows, headed: false };
  return {
    rows: withColumns(rows, (j) => !ids.includes(j)),
    headed: ids.some((j) => !isId(first[j])),
  };
}
