import { csvLine } from "./csv.js";

/** What a spreadsheet would take for a formula, and what would be taken for such a cell escaped. */
const FORMULA = /^'*[-=+@\t\r－＝＋＠]/;

/** Excel reads a CSV file as UTF-8 only after this. */
export const BYTE_ORDER_MARK = "\ufeff";

/** Rows for a spreadsheet. An apostrophe goes before any cell that could be taken for a formula. */
export function rowsText(rows: (string | number)[][], delimiter: string): string {
  const guarded = (cell: string | number): string =>
    typeof cell === "string" && FORMULA.test(cell) ? `'${cell}` : String(cell);
  return rows.map((cells) => csvLine(cells.map(guarded), delimiter)).join("");
}

/** A cell as it was before `rowsText` guarded it. */
export function unescapedCell(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}

/** A whole table, with commas or tabs. */
export function tableText(rows: (string | number)[][], csv: boolean): string {
  return csv ? BYTE_ORDER_MARK + rowsText(rows, ",") : rowsText(rows, "\t");
}
