import { count, lineError, quote } from "../../../lib/errors.js";
import { warn } from "../../../lib/host.js";
import { wholeLines } from "../formats/lines.js";
import { joinBytes } from "../formats/source.js";
import type { VectorsBuilder } from "./builder.js";

const [TAB, LF, CR, SPACE, MINUS, POINT, ZERO] = new TextEncoder().encode("\t\n\r -.0");
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const POWERS = Float64Array.from({ length: 23 }, (_, i) => Number(`1e${i}`));
const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

export const decoded = (bytes: Uint8Array, start?: number, end?: number): string =>
  decoder.decode(bytes.subarray(start, end));

/** A line's fields. Only ASCII spaces and tabs separate: other spaces belong to words. */
export function fieldsOf(line: string): string[] {
  return line.match(/[^ \t\r\n]+/g) ?? [];
}

/** How many of the last fields are numbers, or are meant to be. */
export function trailingNumbers(fields: string[]): number {
  const meant = /^[-+]?(nan|inf|infinity|\d+,\d+)$/i;
  return (
    fields.length - 1 - fields.findLastIndex((field) => !DECIMAL.test(field) && !meant.test(field))
  );
}

/**
 * Reads exactly `size` numbers from `bytes[at…end)` into `out`, without making strings of the
 * usual ones. False if anything else is there.
 */
function parseNumbers(
  bytes: Uint8Array,
  at: number,
  end: number,
  out: Float32Array,
  to: number,
  size: number,
): boolean {
  for (const last = to + size; to < last; to++) {
    let byte = bytes[at];
    while (byte === SPACE || byte === TAB) byte = bytes[++at];
    if (at >= end) return false;
    const start = at;
    const sign = byte === MINUS ? -1 : 1;
    if (sign < 0) byte = bytes[++at];
    const first = at;
    let digits = 0;
    let places = 0;
    for (; (byte - ZERO) >>> 0 < 10; byte = bytes[++at]) digits = digits * 10 + (byte - ZERO);
    const whole = at - first;
    if (byte === POINT) {
      for (byte = bytes[++at]; (byte - ZERO) >>> 0 < 10; byte = bytes[++at], places++) {
        digits = digits * 10 + (byte - ZERO);
      }
    }
    if (whole > 0 && whole + places <= 22 && (byte === SPACE || byte === TAB || at === end)) {
      out[to] = (sign * digits) / POWERS[places];
      continue;
    }
    while (at < end && bytes[at] !== SPACE && bytes[at] !== TAB) at++;
    const field = decoded(bytes, start, at);
    out[to] = Number(field);
    if (!DECIMAL.test(field) || !Number.isFinite(out[to])) return false;
  }
  return at === end;
}

/** Reads a row whose word has spaces in it, or says what is wrong with the row. */
function parseOddRow(
  text: string,
  out: Float32Array,
  to: number,
  size: number,
  fail: (cause: string) => Error,
): string {
  const fields = fieldsOf(text);
  if (fields.length <= size) {
    throw fail(`a short row: ${quote(fields[0])} has ${fields.length - 1} values, not ${size}`);
  }
  const word = fields.slice(0, -size).join(" ");
  fields.slice(-size).forEach((field, i) => {
    out[to + i] = Number(field);
    if (DECIMAL.test(field) && Number.isFinite(out[to + i])) return;
    const hint = /^-?\d+,\d+$/.test(field) ? "; write decimals with a point" : "";
    throw fail(`${quote(field)} in the vector of ${quote(word)} is not a finite number${hint}`);
  });
  return word;
}

/** Reads rows of a word and its numbers, after `linesRead` lines of header. */
export async function readTextRows(
  path: string,
  chunks: AsyncIterable<Uint8Array>,
  builder: VectorsBuilder,
  linesRead: number,
): Promise<void> {
  const { dimensions } = builder;
  let line = linesRead;
  /** Lines with more numbers than dimensions: words such as "Apollo 11", or a wrong header. */
  const long: number[] = [];
  for await (const sealed of wholeLines(path, chunks, () => line)) {
    // A final line feed stops every scan for digits.
    const bytes = sealed.at(-1) === LF ? sealed : joinBytes([sealed, Uint8Array.of(LF)]);
    for (let next = 0; next < bytes.length && !builder.full;) {
      let start = next;
      let end = bytes.indexOf(LF, start);
      next = end + 1;
      line++;
      while (
        end > start &&
        (bytes[end - 1] === SPACE || bytes[end - 1] === TAB || bytes[end - 1] === CR)
      )
        end--;
      if (end === start) continue;
      while (bytes[start] === SPACE || bytes[start] === TAB) start++;
      let gap = start;
      while (gap < end && bytes[gap] !== SPACE && bytes[gap] !== TAB) gap++;
      const to = builder.next();
      if (parseNumbers(bytes, gap, end, builder.matrix, to, dimensions)) {
        builder.add(decoded(bytes, start, gap));
        continue;
      }
      const text = decoded(bytes, start, end);
      const word = parseOddRow(text, builder.matrix, to, dimensions, (cause) =>
        lineError(path, line, cause),
      );
      const extra = trailingNumbers(fieldsOf(word).slice(1));
      if (extra >= Math.max(dimensions, 3))
        throw lineError(path, line, `a long row: ${dimensions + extra} values, not ${dimensions}`);
      if (extra > 0) long.push(line);
      builder.add(word);
    }
    if (builder.full) break;
  }
  if (long.length > builder.rows / 2) {
    throw lineError(
      path,
      long[0],
      `this and most other rows have more values than the ${dimensions} that line 1 sets`,
    );
  }
  if (long.length > 0) {
    warn(
      `${path}: ${count(long.length)} row(s), first on line ${long[0]}, have more than ${dimensions} numbers; the extra ones are read as part of the word`,
    );
  }
}
