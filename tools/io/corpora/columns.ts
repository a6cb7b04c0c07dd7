import { InputError, lineError, quote } from "../../../lib/errors.js";
import { limits } from "../../../lib/limits.js";
import { isSchemed, type Tag } from "../../../lib/text/tags.js";
import type { Source } from "../formats/source.js";
import { bracketSpans, MISC, miscNotation, miscTag } from "./conllu.js";
import {
  cellsOf,
  columnOf,
  hasTaggedTokens,
  isHashed,
  isPrefixed,
  isProse,
  type Layout,
  layoutOf,
} from "./layout.js";
import { isHeader, isTextTable, readRows, TEXT_TABLE, type TokenRow } from "./rows.js";
import {
  Flattener,
  longSentenceError,
  type ReadOptions,
  type TaggedSentence,
  wantsTags,
} from "./sentence.js";
import { ambiguousColumns, chooseTagColumns, tagReader } from "./tag-columns.js";

const SAMPLE_ROWS = 20_000;
const SENTENCE_ID = /^# ?(?:sent_)?id ?= ?(.+)/;

/** A file's layout, and all of its rows again. */
async function sampled(
  batches: AsyncGenerator<TokenRow[]>,
): Promise<[Layout, AsyncIterable<TokenRow[]>]> {
  const opening: TokenRow[] = [];
  const filled: TokenRow[] = [];
  while (filled.length < SAMPLE_ROWS) {
    const next = await batches.next();
    if (next.done) break;
    for (const row of next.value) {
      // Of blank lines in a row, one is enough.
      if (row.fields.length > 0 || opening.at(-1)?.fields.length) opening.push(row);
      if (row.fields.length > 0) filled.push(row);
    }
  }
  async function* all(): AsyncGenerator<TokenRow[]> {
    yield opening;
    yield* batches;
  }
  return [layoutOf(filled.slice(0, SAMPLE_ROWS)), all()];
}

/** Comments stand before a sentence's first token, and "#" or "#tbt" may be that token. */
function isComment(row: TokenRow, opensSentence: boolean, layout: Layout): boolean {
  const { indexed, width, table } = layout;
  const { fields } = row;
  if (!isHashed(row)) return false;
  if (indexed) return true;
  const hasValue = fields.slice(1).some((field) => field.includes("="));
  if (!opensSentence) return row.spaced && hasValue && !layout.sample[0].spaced;
  if (fields.length === 1) return false;
  const last = fields[fields.length - 1];
  if (fields.length !== width || (row.spaced && hasValue)) return true;
  const isWordy = row.spaced || hasValue || fields.some((field) => field.includes(" "));
  const isUsual = isSchemed(last) || table.some((cells) => cells.at(-1) === last);
  return /^#+ /.test(fields[0]) || (!isUsual && (isWordy || fields[0].startsWith("##")));
}

/**
 * Blanks the marks of new documents. One that follows a token is a token itself, unless it has
 * CoNLL-2003's columns, or what comes after it is as after an earlier mark: a blank line, or none.
 */
async function* withoutDocumentMarks(
  batches: AsyncIterable<TokenRow[]>,
): AsyncGenerator<TokenRow[]> {
  let afterToken = false;
  let blankFollowsMarks: boolean | undefined;
  const settled = (row: TokenRow, next?: TokenRow): TokenRow => {
    const blankFollows = !next?.fields.length;
    const isMark =
      row.fields.slice(0, 3).some((field) => field.startsWith("-DOCSTART-")) &&
      !row.fields.some(isPrefixed) &&
      (!afterToken || row.fields.includes("-X-") || blankFollows === blankFollowsMarks);
    if (isMark) blankFollowsMarks = blankFollows;
    afterToken = !isMark && row.fields.length > 0 && !isHashed(row) && !isHeader(row.fields);
    return isMark ? { ...row, fields: [] } : row;
  };
  let waiting: TokenRow[] = [];
  for await (const batch of batches) {
    const rows = [...waiting, ...batch];
    waiting = rows.slice(-1);
    yield rows.slice(0, -1).map((row, i) => settled(row, rows[i + 1]));
  }
  yield waiting.map((row) => settled(row));
}

/** Gathers rows into sentences, without comments, and without CoNLL-U's ranges and empty nodes. */
async function* sentenceRows(
  path: string,
  batches: AsyncIterable<TokenRow[]>,
  layout: Layout,
  { want }: ReadOptions,
): AsyncGenerator<{ rows: TokenRow[]; id?: string }> {
  const { indexed, headerLine, sentenceColumns, names } = layout;
  const numbers = new Map<number, string>();
  const startsSentence = (row: TokenRow, previous?: TokenRow): boolean => {
    let starts = false;
    for (const column of sentenceColumns) {
      // Spreadsheets give the number only in a sentence's first row.
      const number = cellsOf(row, layout).at(column)?.normalize("NFKC");
      starts ||= Boolean(number) && number !== numbers.get(column);
      if (number) numbers.set(column, number);
    }
    if (!previous) return false;
    if (indexed && /^[01]$/.test(row.fields[0]) && Number(previous.fields[0]) > 1) return true;
    return (
      starts || (names !== undefined && /\bEndOfSentence\b/.test(previous.fields.at(-1) ?? ""))
    );
  };
  const header = names?.filter(Boolean).join();
  // Where the sentences are numbered, an empty row is only a gap in the sheet.
  const numbered = sentenceColumns.some((column) => /^sent/i.test(names?.[column] ?? ""));
  let sentence: TokenRow[] = [];
  let id: string | undefined;
  for await (const rows of batches) {
    for (const row of rows) {
      const blank =
        row.fields.length === 0 || (header !== undefined && row.fields.join() === header);
      if (row.line <= headerLine || (numbered && row.fields.length === 0)) continue;
      if (!blank && isComment(row, sentence.length === 0, layout)) {
        if (sentence.length === 0) id = SENTENCE_ID.exec(row.fields.join(" "))?.[1] ?? id;
        continue;
      }
      if (!blank && indexed && /^\d+[-.]\d+$/.test(row.fields[0])) continue;
      const full = sentence.length === limits.sentenceTokens;
      if (blank || startsSentence(row, sentence.at(-1)) || (full && want === "words")) {
        if (sentence.length > 0) {
          yield { rows: sentence, id };
          id = undefined;
        }
        sentence = [];
      } else if (full) throw longSentenceError(path, sentence[0].line);
      if (blank) continue;
      if (sentence.push(row) === 1 && numbers.size > 0) id = [...numbers.values()].join("-");
    }
  }
  if (sentence.length > 0) yield { rows: sentence, id };
}

/** A row's cells, with a token or a type that holds a space put together again. */
function mendedCells(path: string, row: TokenRow, layout: Layout, options: ReadOptions): string[] {
  const { width, tokenColumn, keepsEmpty } = layout;
  const cells = cellsOf(row, layout);
  const extra = cells.length - width;
  if (extra <= 0) return cells;
  const joined = (from: number): string[] =>
    cells.toSpliced(from, extra + 1, cells.slice(from, from + extra + 1).join(" "));
  const tagInPlace = width - 1 > tokenColumn && isSchemed(cells[width - 1]);
  if (!tagInPlace) {
    if (keepsEmpty && wantsTags(options) && cells.slice(width).some(Boolean))
      throw lineError(path, row.line, `there are more than the header's ${width} columns`);
    return !keepsEmpty && (row.spaced || width <= 2) ? joined(tokenColumn) : cells;
  }
  if (!cells.slice(width).some(isSchemed))
    return row.spaced && isPrefixed(cells[width - 1]) ? joined(width - 1) : cells;
  if (layout.tagColumns.length > 1 || options.column !== undefined || !wantsTags(options))
    return cells;
  // "New York B-NP B-LOC" in a file with chunks has a token of two words, not two layers.
  if (row.spaced && width > 2) return joined(tokenColumn);
  throw lineError(path, row.line, ambiguousColumns([String(width), String(width + 1)]));
}

/** Takes a sentence's tags from its cells, and then its predicted tags if both are wanted. */
function tagsReader(
  path: string,
  layout: Layout,
  options: ReadOptions,
  flattener: Flattener,
): (table: string[][], lines: number[]) => Tag[][] {
  if (!wantsTags(options)) return () => [[]];
  const { width, tagColumns, tokenColumn } = layout;
  const inMisc =
    options.column === undefined
      ? tagColumns.every((column) => column === MISC)
      : options.column === width;
  const notation = inMisc && options.want !== "both" ? miscNotation(path, layout) : undefined;
  if (notation === "brackets")
    return (table, lines) => [flattener.tags(bracketSpans(columnOf(table, -1)), lines)];
  const valueOf = (cell: string): string => (notation ? miscTag(cell, notation.key) : cell);
  const columns = notation ? [width - 1] : chooseTagColumns(path, layout, options);
  const readers = columns.map((column) => {
    const sample = columnOf(layout.table, column).map(valueOf);
    const read = tagReader(path, sample, options);
    const emptyIsOutside = sample.filter((value) => value === "").length > sample.length / 2;
    return (cells: string[], line: number) => {
      const cell = cells.at(column);
      if (cell || (cell === "" && emptyIsOutside)) return read(valueOf(cell), line);
      const token = cells.at(tokenColumn) ?? cells[0];
      throw lineError(path, line, `the token ${quote(token)} has no tag`);
    };
  });
  return (table, lines) => readers.map((read) => table.map((cells, i) => read(cells, lines[i])));
}

const languageNames = new Intl.DisplayNames("en", { type: "language", fallback: "none" });

/** WikiANN writes the language before every token, as in `en:Paris`. Not all its codes are ISO's. */
function languagePrefix({ table, tokenColumn }: Layout): string {
  const tokens = [...new Set(columnOf(table, tokenColumn))];
  const [prefix = "", code = "und"] = /^([a-z]{2,3}|simple)(?:-[a-z]+)*:/.exec(tokens[0]) ?? [];
  const fewest = code === "simple" || languageNames.of(code) ? 2 : 20;
  return tokens.length >= fewest && tokens.every((token) => token.startsWith(prefix)) ? prefix : "";
}

/** Streams the sentences of a file that has one token a line. `head` is its start. */
export async function* readColumns(
  source: Source,
  head: string,
  options: ReadOptions,
): AsyncGenerator<TaggedSentence> {
  const path = source.name;
  if (isTextTable(head) && !hasTaggedTokens(head)) throw lineError(path, 1, TEXT_TABLE);
  const [layout, batches] = await sampled(withoutDocumentMarks(readRows(source, head)));
  if (layout.sample.length === 0) return;
  if (isProse(layout)) {
    throw new InputError(
      `${path}, line ${layout.sample[0].line}: this is running text, not a token on each line${wantsTags(options) ? " with its tag" : "; tag takes prose with --text, and project with --model"}`,
    );
  }
  const flattener = new Flattener(path);
  const tagsOf = tagsReader(path, layout, options, flattener);
  const prefix = languagePrefix(layout);
  // Spreadsheets and pandas quote a quotation mark even between tabs.
  const tokenOf = (cell: string): string => {
    if (layout.keepsEmpty && cell === '""""') return '"';
    return cell.startsWith(prefix) ? cell.slice(prefix.length) : cell;
  };
  for await (const { rows, id } of sentenceRows(path, batches, layout, options)) {
    const table = rows.map((row) => mendedCells(path, row, layout, options));
    const lines = rows.map(({ line }) => line);
    const tokens = columnOf(table, layout.tokenColumn).map(tokenOf);
    const [tags, predicted] = tagsOf(table, lines);
    yield { tokens, tags, predicted, lines, id };
  }
  flattener.report();
}
