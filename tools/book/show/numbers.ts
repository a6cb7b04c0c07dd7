// How numbers are printed in tables and sentences.
import { deviation, mean } from "../../../lib/numeric/statistics.js";
import { margin } from "./evidence.js";

/** Whether a column holds only numbers and their signs, and so is set to the right. */
export const isNumeric = (cells: readonly string[]): boolean =>
  cells.every((cell) => /^([\d\s.,±−–+%/()]|(?<=\d)e)*$/.test(cell));

/** The decimals that numbers share: none if all are whole, and else enough for three digits. */
export function decimalsFor(numbers: readonly number[]): number {
  if (numbers.every(Number.isInteger)) return 0;
  return numbers.every((value) => Math.abs(value) < 10) ? 2 : 1;
}

/** Whether a number reads as a year. A count of that size reads as well without its mark. */
export const isYear = (value: number): boolean =>
  Number.isInteger(value) && value >= 1500 && value < 2200;

/**
 * A number with this many decimals. A small one gets two significant digits instead, where it would
 * print as zero, or where those give it exactly, as they do a setting of 0.015.
 */
export function withDecimals(value: number, decimals: number, useGrouping = true): string {
  const size = Math.abs(value);
  const rounded = Number(size.toFixed(decimals));
  const significant = Number(size.toPrecision(2));
  const isSmall = size < 0.1 && rounded !== size && (rounded === 0 || significant === size);
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  const short = size < 1e-4 ? significant.toExponential() : String(significant);
  const text = isSmall ? short : size.toLocaleString("en", { ...digits, useGrouping });
  return `${value < 0 ? "-" : ""}${text}`.replaceAll("-", "−");
}

/** A number as we print it: whole with its thousands marked, or else to three digits. */
export const formatNumber = (value: number): string =>
  withDecimals(value, decimalsFor([value]), !isYear(value));

/** A date in UTC, with its time of day unless that is midnight. */
export function formatDate(date: Date): string | undefined {
  if (Number.isNaN(date.getTime())) return undefined;
  return date
    .toISOString()
    .replace(/(T00:00:00)?\.000Z$|Z$/, "")
    .replace("T", " ");
}

/** Numbers with the same decimals: more than those asked for, if all would print as zero. */
function printTogether(values: readonly number[], decimals: number): string[] {
  const largest = Math.max(...values.map(Math.abs));
  const vanishes = largest > 0 && Number(largest.toFixed(decimals)) === 0;
  if (vanishes && largest < 1e-4) return values.map((value) => withDecimals(value, decimals));
  const needed = vanishes ? -Math.floor(Math.log10(largest)) : decimals;
  return values.map((value) => withDecimals(Number(value.toFixed(needed)), needed));
}

/** "mean ± standard deviation", or the value alone if there is only one. */
export function spread(values: readonly number[]): string {
  if (values.length === 0) return "–";
  const centre = mean(values);
  const decimals = Math.abs(centre) < 10 ? 2 : 1;
  const numbers = values.length > 1 ? [centre, deviation(values)] : [centre];
  return printTogether(numbers, decimals).join(" ± ");
}

/** A number's sign and its printed size. Where that is zero, it gets a digit, or else loses its sign. */
function signed(value: number, size: string): string {
  const sign = value < 0 ? "−" : "+";
  if (Number(size) !== 0) return sign + size;
  return Math.abs(value) < 0.001 ? size : sign + Math.abs(value).toPrecision(1);
}

/** A mean difference with its 95% confidence interval, as in "+1.2 (+0.4, +2.0)". */
export function interval(values: readonly number[]): string {
  if (values.length === 0) return "–";
  const centre = mean(values);
  const ends = values.length > 1 ? [centre - margin(values), centre + margin(values)] : [];
  const numbers = [centre, ...ends];
  const [middle, ...limits] = printTogether(numbers.map(Math.abs), 1).map((text, i) =>
    signed(numbers[i], text),
  );
  return limits.length > 0 ? `${middle} (${limits.join(", ")})` : middle;
}
