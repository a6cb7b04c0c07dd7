import { range } from "../../../lib/numeric/arrays.js";
import { commonest, isUsualType, share } from "../../../lib/text/corpus.js";
import { isSchemed, parseTag } from "../../../lib/text/tags.js";
import {
  headRows,
  isHeader,
  isText,
  SENTENCE_HEADING,
  TOKEN_HEADING,
  type TokenRow,
} from "./rows.js";

/** How a file of columns is laid out, as its first rows show. Columns count from 0. */
export interface Layout {
  /** The columns' names, from a header or a `global.columns` line. */
  names?: string[];
  /** The last line of the header, or 0. */
  headerLine: number;
  /** Whether empty cells keep their places, as under a spreadsheet's header. */
  keepsEmpty: boolean;
  /** The usual number of columns. */
  width: number;
  /** Whether nearly all rows have that many. */
  regular: boolean;
  /** Whether a column of token numbers comes first, as in CoNLL-U. */
  indexed: boolean;
  tokenColumn: number;
  /** Columns whose value changes where a sentence starts. */
  sentenceColumns: number[];
  /** The columns that hold entity tags. */
  tagColumns: number[];
  /** The rows that this was judged from, and their cells. */
  sample: TokenRow[];
  table: string[][];
}

const TOKEN_NUMBER = /^\d+([-.]\d+)?$/;
/** What some corpora write for O: N or 0 in the SIGHAN bakeoff, and a placeholder in CoNLL-U Plus. */
export const OTHER_OUTSIDE = /^[N0_*-]?$/;
/** Phrase chunks use the same schemes as entities. */
const CHUNK_TYPE = /^(NP|VP|PP|ADJP|ADVP|SBAR|PRT|CONJP|INTJ|LST|UCP|NC|VC|PC)$/;

export const isHashed = ({ fields }: TokenRow): boolean => fields[0].startsWith("#");

/** A row's cells. An empty one counts only if the row would be short without it. */
export function cellsOf(
  { fields, cells, spaced }: TokenRow,
  { width, keepsEmpty }: Pick<Layout, "width" | "keepsEmpty">,
): string[] {
  if (keepsEmpty) return cells;
  if (fields.length >= width || cells.length < width) return fields;
  // A space as a token, between spaces, leaves two empty cells.
  return spaced && cells[0] === "" && cells[1] === "" ? ["", ...fields] : cells.slice(0, width);
}

export const columnOf = (table: string[][], column: number): string[] =>
  table.map((cells) => cells.at(column) ?? "");

/** Whether a tag marks an entity, and says where in it the token is. */
export const isPrefixed = (value: string): boolean =>
  isSchemed(value) && parseTag(value)?.role !== "O";

/**
 * Whether a column's tags lack their dash, as in BNEP or B.PER. Since BRAND is a bare type, all must
 * start with a role, and some type must be a known one or come with two roles.
 */
export function lacksDashes(values: readonly string[]): boolean {
  const tags = [...new Set(values)].filter((value) => value !== "O" && value !== "");
  if (!tags.every((tag) => /^[BIMELSU][.:]?\p{Lu}[\p{L}_]+$/u.test(tag))) return false;
  const types = tags.map((tag) => withDash(tag).slice(2));
  const isKnown = (type: string): boolean => isUsualType(type) || /^NE.$/.test(type);
  return types.some(isKnown) || new Set(types).size < types.length;
}

export const withDash = (tag: string): string => tag.replace(/^([BIMELSU])[.:]?/, "$1-");

/** An entity type may be VC too. But chunks cover most of a text, as noun phrases and others. */
function holdsChunks(values: string[]): boolean {
  const isChunk = (value: string): boolean => isPrefixed(value) && CHUNK_TYPE.test(value.slice(2));
  const types = new Set([...new Set(values)].filter(isChunk).map((value) => value.slice(2)));
  const covered = share(values, isChunk);
  return (types.has("NP") || types.has("NC")) && covered >= (types.size > 1 ? 0.5 : 0.75);
}

export function holdsEntityTags(values: string[]): boolean {
  if (holdsChunks(values)) return false;
  // Chinese word segmentation is marked with bare letters too, but leaves nothing outside.
  if (values.every((value) => /^[BIMES]$/.test(value))) return false;
  if (share(values, isSchemed) > 0.5 || lacksDashes(values)) return true;
  const outside = share(values, (value) => value === "O");
  return outside >= 0.25 || outside + share(values, isUsualType) > 0.9;
}

function tagColumnsOf(table: string[][], columns: number[]): number[] {
  const plain = columns.filter((column) => holdsEntityTags(columnOf(table, column)));
  if (plain.length > 0) return plain;
  return columns.filter((column) => {
    const values = columnOf(table, column);
    const marked = values.map((value) => (OTHER_OUTSIDE.test(value) ? "O" : value));
    return values.some((value) => /^[BSU]-/.test(value)) && holdsEntityTags(marked);
  });
}

/** Whether a column numbers the sentences: it repeats a number, and then goes on to a higher one. */
function numbersSentences(values: string[]): boolean {
  const numbers = values.map((value) => (/^\d+$/.test(value) ? Number(value) : NaN));
  const steps = numbers.slice(1).map((number, i) => number - numbers[i]);
  return steps.every((step) => step >= 0) && steps.includes(0) && steps.some((step) => step > 0);
}

function headerOf(filled: TokenRow[]): Pick<Layout, "names" | "headerLine" | "keepsEmpty"> {
  const opening = filled.slice(0, 10);
  for (const { fields, line } of opening) {
    const declared = /^# ?global\.columns ?= ?(.*)/.exec(fields.join(" "));
    if (declared) return { names: declared[1].split(" "), headerLine: line, keepsEmpty: false };
  }
  const at = opening.findIndex(({ fields }) => isHeader(fields));
  // Only a title can stand above a header.
  if (at < 0 || opening.slice(0, at).some(({ fields }) => fields.slice(1).some(isSchemed)))
    return { headerLine: 0, keepsEmpty: false };
  const { fields, cells, line, spaced } = opening[at];
  const lastName = cells.findLastIndex(Boolean);
  const firstName = cells.findIndex(Boolean);
  const keepsEmpty = !spaced && lastName + 1 - firstName === fields.length;
  return {
    names: keepsEmpty ? cells.slice(0, lastName + 1) : fields,
    headerLine: line,
    keepsEmpty,
  };
}

/** Judges a file from its first rows. */
export function layoutOf(rows: TokenRow[]): Layout {
  const filled = rows.filter(({ fields }) => fields.length > 0);
  const header = headerOf(filled);
  const { names, headerLine, keepsEmpty } = header;
  const body = filled.filter(({ line }) => line > headerLine);
  const unhashed = body.filter((row) => !isHashed(row));
  const sample = unhashed.length > 0 ? unhashed : body;
  const widths = sample.map(({ fields }) => fields.length);
  const width = names?.length ?? (sample.length > 0 ? commonest(widths) : 1);
  const table = sample.map((row) => cellsOf(row, { width, keepsEmpty }));
  const columns = range(Math.min(width, 100));
  const isNumeric = (column: number): boolean =>
    share(columnOf(table, column), (value) => TOKEN_NUMBER.test(value)) > 0.9;

  const hasBlankLines = body.some(({ line }, i) => i > 0 && line > body[i - 1].line + 1);
  const sentenceColumns = columns.filter(
    (column) =>
      SENTENCE_HEADING.test(names?.[column] ?? "") ||
      (width > 1 &&
        !hasBlankLines &&
        (column === 0 || width > 2) &&
        numbersSentences(columnOf(table, column))),
  );
  const tagsAfterFirst = tagColumnsOf(table, columns.slice(1));
  const numbered = width > 1 && isNumeric(0) && !(width === 2 && tagsAfterFirst.length > 0);
  const indexed = numbered && !sentenceColumns.includes(0) && /^[01]\b/.test(table[0][0]);
  // The MIT corpora put the tag first.
  const tagFirst =
    width === 2 &&
    tagsAfterFirst.length === 0 &&
    share(columnOf(table, 0), isSchemed) > 0.9 &&
    columnOf(table, 0).some((value) => /^B-/.test(value));
  const named = names?.findIndex((name) => TOKEN_HEADING.test(name)) ?? -1;
  const afterNumbers = columns.find(
    (column) => !isNumeric(column) && !tagsAfterFirst.includes(column),
  );
  let tokenColumn = Number(indexed || tagFirst);
  if (numbered && sentenceColumns.includes(0)) tokenColumn = afterNumbers ?? 1;
  if (named >= 0) tokenColumn = named;
  const isBesideTokens = (column: number): boolean => column !== tokenColumn;
  return {
    ...header,
    width,
    regular: names !== undefined || share(widths, (other) => other === width) >= 0.8,
    indexed,
    tokenColumn,
    sentenceColumns: sentenceColumns.filter(isBesideTokens),
    tagColumns:
      tokenColumn === 0 ? tagsAfterFirst : tagColumnsOf(table, columns.filter(isBesideTokens)),
    sample,
    table,
  };
}

/** Whether a file starts with a token and its tag on each line. */
export function hasTaggedTokens(head: string): boolean {
  const { tagColumns, regular, width, table, tokenColumn } = layoutOf(headRows(head));
  const holdsTexts = share(columnOf(table, tokenColumn), isText) >= 0.5;
  return table.length > 0 && tagColumns.length > 0 && (regular || width <= 2) && !holdsTexts;
}

/** Whether these rows are running text, and not a token with its columns. */
export function isProse({ names, sample, width, regular, tagColumns }: Layout): boolean {
  if (names || sample.filter(({ spaced }) => spaced).length < sample.length / 2) return false;
  if (tagColumns.length > 0 && (regular || width <= 2)) return false;
  const long = sample.filter(({ fields }) => fields.length > 2).length > sample.length / 2;
  return long && (!regular || width > 4 || sample.length < 3);
}
