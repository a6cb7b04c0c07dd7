import { once } from "node:events";

/** Writes results to standard output, waiting if the reader is slow. */
export async function print(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

/** Rows as aligned columns: the first to the left, the others to the right. */
export function columns(rows: readonly (readonly (string | number)[])[]): string {
  const widths = rows[0].map((_, j) => Math.max(...rows.map((row) => String(row[j]).length)));
  const padded = (cell: string | number, j: number): string =>
    j === 0 ? String(cell).padEnd(widths[j]) : String(cell).padStart(widths[j]);
  return rows.map((row) => `${row.map(padded).join("  ")}\n`).join("");
}

let lastProgress = 0;

/** Tells of progress on standard error: in place on a terminal, now and then in a log. */
export function progress(text: string): void {
  if (process.stderr.isTTY)
    process.stderr.write(`\r\x1b[K${text.slice(0, process.stderr.columns - 1)}`);
  else if (performance.now() - lastProgress > 5000) {
    lastProgress = performance.now();
    process.stderr.write(`${text}\n`);
  }
}

/** A line on standard error that stays. */
export function note(text: string): void {
  process.stderr.write(`${process.stderr.isTTY ? "\r\x1b[K" : ""}${text}\n`);
}
