// Word vectors travel from Node to a page's worker as a line of JSON and then bytes, bit for bit.
import { WordVectors } from "../../../lib/vectors/word-vectors.js";
import { joinBytes } from "../../io/formats/source.js";

/** Vectors are packed in blocks, so that pages with different limits share all but their last. */
export const BLOCK_WORDS = 5000;

/** These powers of ten are exact as doubles. */
const POWERS = Array.from({ length: 23 }, (_, places) => Number(`1e${places}`));
const MOST_DIGITS = 2 ** 23 - 1;

/**
 * Vector files hold short decimals, which gzip cannot see in a float's bits. This gives each value as
 * its number of places, its digits and its sign, or nothing if one of them is no such decimal.
 */
function asDecimals(values: Float32Array): Uint32Array | undefined {
  const codes = new Uint32Array(values.length);
  for (let i = 0; i < values.length; i++) {
    const size = Math.abs(values[i]);
    let places = 0;
    let digits = Math.round(size);
    while (places < POWERS.length && Math.fround(digits / POWERS[places]) !== size)
      digits = Math.round(size * POWERS[++places]);
    if (!(digits <= MOST_DIGITS)) return undefined;
    const isNegative = values[i] < 0 || Object.is(values[i], -0);
    codes[i] = (places << 24) | (digits << 1) | Number(isNegative);
  }
  return codes;
}

function fromDecimal(code: number): number {
  const size = ((code >>> 1) & MOST_DIGITS) / POWERS[code >>> 24];
  return code & 1 ? -size : size;
}

/** Bytes as a matrix with so many `columns`, transposed. Like bytes of each number come together. */
function transposed(bytes: Uint8Array, columns: number): Uint8Array<ArrayBuffer> {
  const rows = bytes.length / columns;
  const result = new Uint8Array(bytes.length);
  for (let row = 0; row < rows; row++)
    for (let column = 0; column < columns; column++)
      result[column * rows + row] = bytes[row * columns + column];
  return result;
}

type Header = [words: readonly string[], isDecimal: boolean];

export function packVectors(words: readonly string[], values: Float32Array): Uint8Array {
  const decimals = asDecimals(values);
  const header = JSON.stringify([words, decimals !== undefined] satisfies Header);
  const body = transposed(new Uint8Array((decimals ?? values.slice()).buffer), 4);
  return joinBytes([new TextEncoder().encode(`${header}\n`), body]);
}

export function unpackVectors(packs: readonly Uint8Array[]): WordVectors {
  const words: string[] = [];
  const blocks = packs.map((pack) => {
    const start = pack.indexOf("\n".charCodeAt(0)) + 1;
    const [own, isDecimal] = parseChunk(pack.subarray(0, start)) as Header;
    const { buffer } = transposed(pack.subarray(start), (pack.length - start) / 4);
    words.push(...own);
    if (isDecimal) {
      const values = new Float32Array(buffer);
      new Uint32Array(buffer).forEach((code, i) => (values[i] = fromDecimal(code)));
    }
    return new Uint8Array(buffer);
  });
  const matrix = new Float32Array(joinBytes(blocks).buffer);
  return new WordVectors(words, matrix.length / words.length, matrix);
}

export const parseChunk = (json: Uint8Array): unknown => JSON.parse(new TextDecoder().decode(json));
