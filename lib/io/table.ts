import { stringify } from "csv-stringify/sync";
import { writeAtomic } from "./write.js";

/** Rows for a spreadsheet, with commas or tabs. No cell can be taken for a formula. */
export function tableText(rows: (string | number)[][], csv: boolean): string {
  return stringify(rows, {
    delimiter: csv ? "," : "\t",
    // Excel reads a CSV file as UTF-8 only after a byte-order mark.
    bom: csv,
    escape_formulas: true,
    cast: { number: (value) => ({ value: String(value), escape_formulas: false }) },
  });
}

/** Writes rows with commas if the name ends in `.csv`, else with tabs. */
export function writeTable(path: string, rows: (string | number)[][]): Promise<void> {
  return writeAtomic(path, tableText(rows, /\.csv$/i.test(path)));
}
