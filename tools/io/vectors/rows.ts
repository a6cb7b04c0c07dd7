// The rows of a vector file, as text or in word2vec's binary format.
import { count, InputError, lineError, quote } from "../../../lib/errors.js";
import { warn } from "../../../lib/host.js";
import { limits } from "../../../lib/limits.js";
import { wholeLines } from "../formats/lines.js";
import { joinBytes } from "../formats/source.js";
import type { VectorsBuilder } from "./builder.js";

const [TAB, LF, CR, SPACE, MINUS, POINT, ZERO] = new TextEncoder().encode("\t\n\r -.0");
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const isGap = (byte: number): boolean => byte === SPACE || byte === TAB;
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
 * Fills `out` with the numbers of `bytes[at…end)`, without making strings of the
 * usual ones. False if anything else is there.
 */
function parseNumbers(bytes: Uint8Array, at: number, end: number, out: Float32Array): boolean {
  for (let to = 0; to < out.length; to++) {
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
function parseOddRow(text: string, out: Float32Array, refuse: (cause: string) => Error): string {
  const size = out.length;
  const fields = fieldsOf(text);
  if (fields.length <= size)
    throw refuse(`a short row: ${quote(fields[0])} has ${fields.length - 1} values, not ${size}`);
  const word = fields.slice(0, -size).join(" ");
  fields.slice(-size).forEach((field, i) => {
    out[i] = Number(field);
    if (DECIMAL.test(field) && Number.isFinite(out[i])) return;
    const hint = /^-?\d+,\d+$/.test(field) ? "; write decimals with a point" : "";
    throw refuse(`${quote(field)} in the vector of ${quote(word)} is not a finite number${hint}`);
  });
  return word;
}

/** Reads rows of a word and its numbers, after `linesRead` lines of header. */
export async function readTextRows(
  chunks: AsyncIterable<Uint8Array>,
  builder: VectorsBuilder,
  linesRead: number,
): Promise<void> {
  const { path, dimensions } = builder;
  let line = linesRead;
  const refuse = (cause: string, at = line): Error => lineError(path, at, cause);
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
      while (end > start && (isGap(bytes[end - 1]) || bytes[end - 1] === CR)) end--;
      if (end === start) continue;
      while (isGap(bytes[start])) start++;
      let gap = start;
      while (gap < end && !isGap(bytes[gap])) gap++;
      const vector = builder.next();
      if (parseNumbers(bytes, gap, end, vector)) {
        builder.add(decoded(bytes, start, gap));
        continue;
      }
      const word = parseOddRow(decoded(bytes, start, end), vector, refuse);
      const extra = trailingNumbers(fieldsOf(word).slice(1));
      if (extra >= Math.max(dimensions, 3))
        throw refuse(`a long row: ${dimensions + extra} values, not ${dimensions}`);
      if (extra > 0) long.push(line);
      builder.add(word);
    }
    if (builder.full) break;
  }
  if (long.length > builder.rows / 2)
    throw refuse(
      `this and most other rows have more values than the ${dimensions} that line 1 sets`,
      long[0],
    );
  if (long.length > 0) {
    warn(
      `${path}: ${count(long.length)} row(s), first on line ${long[0]}, have more than ${dimensions} numbers; the extra ones are read as part of the word`,
    );
  }
}

/** Reads word2vec's binary rows: a word, a space, little-endian floats and perhaps a line feed. */
export async function readBinaryRows(
  chunks: AsyncIterable<Uint8Array>,
  builder: VectorsBuilder,
): Promise<void> {
  const { path, dimensions } = builder;
  const fail = (cause: string): Error =>
    new InputError(`${path}, binary row ${builder.rows + 1}: ${cause}`);
  let bytes: Uint8Array = new Uint8Array();
  for await (const chunk of chunks) {
    bytes = joinBytes([bytes, chunk]);
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    let at = 0;
    for (;;) {
      if (builder.full) return;
      while (bytes[at] === LF) at++;
      const gap = bytes.indexOf(SPACE, at);
      if (gap < 0 || gap + 1 + 4 * dimensions > bytes.length) break;
      // word2vec cuts long words by bytes, so a last character may be broken: it becomes U+FFFD.
      const word = decoded(bytes, at, gap);
      const vector = builder.next();
      at = gap + 1;
      for (let i = 0; i < dimensions; i++, at += 4) {
        const value = view.getFloat32(at, true);
        if (!Number.isFinite(value)) throw fail(`the vector of ${quote(word)} holds ${value}`);
        vector[i] = value;
      }
      builder.add(word);
    }
    bytes = bytes.subarray(at);
    if (bytes.length > limits.lineBytes) throw fail("no space ends the word; the file is damaged");
  }
  if (bytes.length > 0) throw fail("the file is cut short in the middle of this row");
}
