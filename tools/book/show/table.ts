import { type Html, markup } from "../../io/formats/html.js";
import { decimalsFor, formatDate, isNumeric, isYear, withDecimals } from "./numbers.js";
import { display, frontend, richOutput, sized } from "./session.js";

/** What `table` needs of a danfo DataFrame. */
export interface Frame {
  columns: string[];
  values: unknown[];
}

export interface TableOptions {
  caption: string;
  /** Which run the figures came from, if not from this one. */
  size?: string;
}

function frameOf(records: readonly object[]): Frame {
  const rows = records.map((record) => new Map<string, unknown>(Object.entries(record)));
  const columns = [...new Set(records.flatMap(Object.keys))];
  return { columns, values: rows.map((row) => columns.map((key) => row.get(key))) };
}

/** The names of columns whose numbers are labels, which take no thousands marks. */
const LABELS = /(^|[\s_])(year|seed|id)$/i;

function formatValue(value: unknown): string {
  if (value instanceof Date) return formatDate(value) ?? "–";
  if (Array.isArray(value)) return value.map(formatValue).join(", ");
  if (typeof value === "string") return value;
  if (typeof value === "bigint") return value.toLocaleString("en");
  return value === undefined || value === null ? "–" : frontend.inspect(value);
}

/** A column's cells as text. If one number has a fraction, all of them show one. */
function formatColumn(name: string, cells: unknown[]): string[] {
  const numbers = cells.filter((cell): cell is number => Number.isFinite(cell));
  const decimals = decimalsFor(numbers);
  const grouped = !LABELS.test(name) && !numbers.every(isYear);
  return cells.map((cell) => {
    if (typeof cell !== "number") return formatValue(cell);
    return Number.isNaN(cell) ? "–" : withDecimals(cell, decimals, grouped);
  });
}

/** A table's markup. Jupyter has none of the site's styles, so each column has its alignment. */
export function tableHtml(
  caption: string,
  columns: readonly string[],
  rows: readonly Html[],
  { kind = "", style = "", align = [] as string[] } = {},
): Html {
  const head = columns.map(
    (name, j) => markup`<th style="text-align: ${align.at(j) ?? "left"}">${name}</th>`,
  );
  return markup`<table class="dataframe ${kind}" style="${style}"><caption>${caption}</caption>\n<thead><tr>${head}</tr></thead>\n<tbody>${rows}</tbody></table>`;
}

export function rowHtml(cells: readonly (Html | Html[] | string)[], align: string[] = []): Html {
  return markup`<tr>${cells.map((cell, j) => markup`<td style="text-align: ${align.at(j) ?? "left"}">${cell}</td>`)}</tr>\n`;
}

/** Shows a danfo DataFrame, or a list of records, as a table. */
export function table(data: Frame | readonly object[], { caption, size }: TableOptions): void {
  const frame = "columns" in data ? data : frameOf(data);
  const { columns } = frame;
  const values = frame.values as unknown[][];
  const columnAt = (j: number): unknown[] => values.map((row) => row[j]);
  const cells = columns.map((name, j) => formatColumn(name, columnAt(j)));
  const align = cells.map((texts) => (isNumeric(texts) ? "right" : "left"));
  const rows = values.map((_, i) => cells.map((column) => column[i]));
  const lines = (cell: string): Html[] =>
    cell.split("\n").map((line, i) => (i > 0 ? markup`<br>${line}` : markup`${line}`));
  const body = rows.map((row) => rowHtml(row.map(lines), align));
  const exact = rows.map((row, i) =>
    row.map((text, j) => (Number.isFinite(values[i][j]) ? values[i][j] : text.replace(/^–$/, ""))),
  );
  const label = sized(caption, size);
  const text = [label, ...[columns, ...rows].map((row) => row.join("\t"))].join("\n");
  const extras = { table: { caption: label, columns, shown: rows, exact } };
  display(richOutput(tableHtml(label, columns, body, { align }), text, extras));
}
