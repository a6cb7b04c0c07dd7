import { InputError, quote } from "../../../lib/errors.js";
import { limits } from "../../../lib/limits.js";
import { joinBytes } from "../formats/source.js";
import type { VectorsBuilder } from "./builder.js";
import { decoded } from "./text-rows.js";

const [LF, SPACE] = new TextEncoder().encode("\n ");

/** Reads word2vec's binary rows: a word, a space, little-endian floats and perhaps a line feed. */
export async function readBinaryRows(
  path: string,
  chunks: AsyncIterable<Uint8Array>,
  builder: VectorsBuilder,
): Promise<void> {
  const { dimensions } = builder;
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
      const to = builder.next();
      const { matrix } = builder;
      at = gap + 1;
      for (let i = 0; i < dimensions; i++, at += 4) {
        const value = view.getFloat32(at, true);
        if (!Number.isFinite(value)) throw fail(`the vector of ${quote(word)} holds ${value}`);
        matrix[to + i] = value;
      }
      builder.add(word);
    }
    bytes = bytes.subarray(at);
    if (bytes.length > limits.lineBytes) throw fail("no space ends the word; the file is damaged");
  }
  if (bytes.length > 0) throw fail("the file is cut short in the middle of this row");
}
