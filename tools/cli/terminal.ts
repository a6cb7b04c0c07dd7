import { once } from "node:events";
import { InvalidArgumentError, Option } from "commander";
import { count } from "../../lib/errors.js";
import { optionLimits } from "../../lib/limits.js";

/** Reads an option's value as a whole number from `least` to `most`. */
export function whole(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (!/^\d+$/.test(text) || Number(text) < least)
      throw new InvalidArgumentError(`It must be a whole number of at least ${least}.`);
    if (Number(text) > most) throw new InvalidArgumentError(`It must be at most ${count(most)}.`);
    return Number(text);
  };
}

export const seedOption = (): Option =>
  new Option("--seed <n>", "seed of the random numbers")
    .argParser(whole(0, optionLimits.seed))
    .default(1);

export const threadsOption = (): Option =>
  new Option("--threads <n>", "threads to work on (default: one for each core)").argParser(
    whole(1, optionLimits.threads),
  );

export const limitOption = (): Option =>
  new Option("--limit <words>", "read only this many words from the top of the vectors").argParser(
    whole(1),
  );

/** Writes results to standard output, waiting if the reader is slow. */
export async function print(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

/** Rows as aligned columns: the first to the left, the others to the right. */
export function columns(rows: readonly (readonly (string | number)[])[]): string {
  const widths = rows[0].map((_, j) => Math.max(...rows.map((row) => String(row[j]).length)));
  return rows
    .map(
      (row) =>
        `${row.map((cell, j) => (j === 0 ? String(cell).padEnd(widths[j]) : String(cell).padStart(widths[j]))).join("  ")}\n`,
    )
    .join("");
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

/** A line on standard error that stays. Without text, it only clears the progress. */
export function note(text?: string): void {
  process.stderr.write(
    `${process.stderr.isTTY ? "\r\x1b[K" : ""}${text === undefined ? "" : `${text}\n`}`,
  );
}
