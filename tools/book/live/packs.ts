// The forms in which data travels from Node to a page's worker. Every value arrives exactly.
import { type Corpus, type Sentence, withProvenance } from "../../../lib/text/corpus.js";
import { WordVectors } from "../../../lib/vectors/word-vectors.js";
import { joinBytes } from "../../io/formats/source.js";

/** A pack is a line of JSON, and then any bytes. */
export function pack(header: unknown, ...body: Uint8Array[]): Uint8Array {
  return joinBytes([new TextEncoder().encode(`${JSON.stringify(header)}\n`), ...body]);
}

export function unpack(bytes: Uint8Array): { header: unknown; body: Uint8Array } {
  const end = bytes.indexOf("\n".charCodeAt(0));
  const header: unknown = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  return { header, body: bytes.subarray(end + 1) };
}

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

function fromDecimals(codes: Uint32Array): Float32Array {
  const values = new Float32Array(codes.length);
  for (let i = 0; i < codes.length; i++) {
    const size = ((codes[i] >>> 1) & MOST_DIGITS) / POWERS[codes[i] >>> 24];
    values[i] = codes[i] & 1 ? -size : size;
  }
  return values;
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

interface BlockHeader {
  words: readonly string[];
  dimensions: number;
  isDecimal: boolean;
}

export function packVectors({ words, dimensions, matrix }: WordVectors): Uint8Array {
  const decimals = asDecimals(matrix);
  const { buffer, byteOffset, byteLength } = decimals ?? matrix;
  const header: BlockHeader = { words, dimensions, isDecimal: decimals !== undefined };
  return pack(header, transposed(new Uint8Array(buffer, byteOffset, byteLength), 4));
}

export function unpackVectors(packs: readonly Uint8Array[]): WordVectors {
  const blocks = packs.map(unpack) as { header: BlockHeader; body: Uint8Array }[];
  const words = blocks.flatMap(({ header }) => header.words);
  const { dimensions } = blocks[0].header;
  const matrix = new Float32Array(words.length * dimensions);
  let at = 0;
  for (const { header, body } of blocks) {
    const { buffer } = transposed(body, body.length / 4);
    matrix.set(
      header.isDecimal ? fromDecimals(new Uint32Array(buffer)) : new Float32Array(buffer),
      at,
    );
    at += body.length / 4;
  }
  return new WordVectors(words, dimensions, matrix);
}

/** A sentence's id and offsets are not enumerable, so JSON would lose them. */
export function packCorpus(corpus: Corpus): Uint8Array {
  return pack(corpus.map(({ tokens, spans, id, offsets }) => ({ tokens, spans, id, offsets })));
}

export function unpackCorpus(bytes: Uint8Array): Corpus {
  const sentences = unpack(bytes).header as Sentence[];
  return sentences.map(({ tokens, spans, ...from }) => withProvenance({ tokens, spans }, from));
}

export function packFiles(files: ReadonlyMap<string, Uint8Array>): Uint8Array {
  const sizes = Array.from(files, ([name, { length }]) => [name, length]);
  return pack(sizes, ...files.values());
}

export function unpackFiles(bytes: Uint8Array): Map<string, Uint8Array> {
  const { header, body } = unpack(bytes);
  let at = 0;
  const sizes = header as [string, number][];
  return new Map(sizes.map(([name, size]) => [name, body.subarray(at, (at += size))]));
}
