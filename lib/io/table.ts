import { stringify } from "csv-stringify/sync";
import { writeAtomic } from "./write.js";

/** Writes rows for a spreadsheet: with commas if the name ends in `.csv`, else with tabs. */
export function writeTable(path: string, rows: (string | number)[][]): Promise<void> {
  const csv = /\.csv$/i.test(path);
  // Excel reads a CSV file as UTF-8 only after a byte-order mark.
  return writeAtomic(
    path,
    stringify(rows, { delimiter: csv ? "," : "\t", bom: csv, escape_formulas: true }),
  );
}
