import { deviation, margin, mean } from "../../numeric/statistics.js";
import { EXTRAS } from "../files/extras.js";
import { type Html, markup } from "../html.js";
import { display, sized } from "./session.js";
import { formatNumber } from "./text.js";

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
  const columns = [...new Set(records.flatMap(Object.keys))];
  return {
    columns,
    values: records.map((record) =>
      columns.map((key) => new Map(Object.entries(record)).get(key) as unknown),
    ),
  };
}

/** A column's cells as text. If one number has a fraction, all of them show one. */
function formatColumn(cells: unknown[]): string[] {
  const numbers = cells.filter((cell) => typeof cell === "number");
  const digits = numbers.every(Number.isInteger)
    ? 0
    : numbers.some((value) => Math.abs(value) >= 10)
      ? 1
      : 2;
  return cells.map((cell) => {
    if (typeof cell !== "number") return [cell ?? "–"].flat().map(String).join(", ");
    if (Number.isNaN(cell)) return "–";
    return cell
      .toLocaleString("en", {
        minimumFractionDigits: digits,
        maximumFractionDigits: digits,
        signDisplay: "negative" as "auto",
      })
      .replace("-", "−");
  });
}

/** Shows a danfo DataFrame, or a list of records, as a table. */
export function table(data: Frame | readonly object[], { caption, size }: TableOptions): void {
  const { columns, values } = "columns" in data ? data : frameOf(data);
  const cells = columns.map((_, j) => formatColumn(values.map((row) => (row as unknown[])[j])));
  const align = cells.map(
    (column) =>
      `text-align: ${column.every((cell) => /^[\d\s.,±−–+%/()]*$/.test(cell)) ? "right" : "left"}`,
  );
  const rows = values.map((_, i) => cells.map((column) => column[i]));
  const lines = (cell: string): Html[] =>
    cell.split("\n").map((line, i) => (i > 0 ? markup`<br>${line}` : markup`${line}`));
  const head = columns.map((name, j) => markup`<th style="${align[j]}">${name}</th>`);
  const body = rows.map(
    (row) =>
      markup`<tr>${row.map((cell, j) => markup`<td style="${align[j]}">${lines(cell)}</td>`)}</tr>\n`,
  );
  const exact = rows.map((row, i) =>
    row.map((text, j) => {
      const cell = (values[i] as unknown[])[j];
      return Number.isFinite(cell) ? (cell as number) : text === "–" ? "" : text;
    }),
  );
  const label = sized(caption, size);
  display({
    "text/html":
      markup`<table class="dataframe"><caption>${label}</caption>\n<thead><tr>${head}</tr></thead>\n<tbody>${body}</tbody></table>`
        .markup,
    "text/plain": [label, ...[columns, ...rows].map((row) => row.join("\t"))].join("\n"),
    [EXTRAS]: { table: { caption: label, columns, shown: rows, exact } },
  });
}

/** "mean ± standard deviation", or the value alone if there is only one. */
export function spread(values: readonly number[]): string {
  if (values.length === 0) return "–";
  const centre = mean(values);
  const digits = Math.abs(centre) < 10 ? 2 : 1;
  const text = Number.isInteger(centre) ? centre.toFixed(digits) : formatNumber(centre);
  return values.length > 1 ? `${text} ± ${deviation(values).toFixed(digits)}` : text;
}

/** A mean difference with its 95% confidence interval, as in "+1.2 (+0.4, +2.0)". */
export function interval(values: readonly number[]): string {
  if (values.length === 0) return "–";
  const signed = (value: number): string => `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(1)}`;
  const [centre, half] = [mean(values), margin(values)];
  return values.length > 1
    ? `${signed(centre)} (${signed(centre - half)}, ${signed(centre + half)})`
    : signed(centre);
}
