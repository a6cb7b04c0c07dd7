// How numbers are printed in tables and sentences.

/** Text of numbers and their signs, which is set to the right. */
export const NUMERIC = /^([\d\s.,±−–+%/()]|(?<=\d)e)*$/;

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
  const text = isSmall
    ? size < 1e-4
      ? significant.toExponential()
      : String(significant)
    : size.toLocaleString("en", { ...digits, useGrouping });
  return `${value < 0 ? "-" : ""}${text}`.replaceAll("-", "−");
}

/** A number as we print it: whole with its thousands marked, or else to three digits. */
export function formatNumber(value: number): string {
  const decimals = Number.isInteger(value) ? 0 : Math.abs(value) < 10 ? 2 : 1;
  return withDecimals(value, decimals, !isYear(value));
}

/** A date in UTC, with its time of day unless that is midnight. */
export function formatDate(date: Date): string | undefined {
  if (Number.isNaN(date.getTime())) return undefined;
  return date
    .toISOString()
    .replace(/(T00:00:00)?\.000Z$|Z$/, "")
    .replace("T", " ");
}
