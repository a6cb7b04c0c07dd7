import { InputError, lineError } from "../../../lib/errors.js";
import type { WordVectors } from "../../../lib/vectors/word-vectors.js";
import { refuseStandIns } from "../formats/lines.js";
import { asUtf8, peek, type Source, utf8Bytes } from "../formats/source.js";
import { readBinaryRows } from "./binary-rows.js";
import { VectorsBuilder } from "./builder.js";
import { decoded, fieldsOf, readTextRows, trailingNumbers } from "./text-rows.js";

const FASTTEXT_MODEL = [0xba, 0x16, 0x4f, 0x2f];
const LF = 10;

const byteLength = (text: string): number => new TextEncoder().encode(text).length;

/** Whether the rows after a header are binary: the first is no text row, and looks like none. */
function isBinary(body: Uint8Array, dimensions: number): boolean {
  const [firstRow] = decoded(body).trimStart().split("\n", 1);
  const fields = fieldsOf(firstRow);
  if (fields.length > dimensions && trailingNumbers(fields) >= dimensions) return false;
  const sample = body.subarray(0, body.indexOf(LF, 4096) + 1 || body.length);
  return asUtf8(sample) === undefined || sample.some((byte) => byte < 9);
}

/**
 * Reads word2vec (text or binary), GloVe or fastText `.vec`, by its content. A generous guess at its
 * unpacked size saves copying a file that has no header.
 */
export async function readVectors(
  source: Source,
  limit = Infinity,
  bytesAtMost = 0,
): Promise<WordVectors> {
  const path = source.name;
  const [head, chunks] = await peek(utf8Bytes(source), 2 ** 19);
  async function* after(skipped: number): AsyncGenerator<Uint8Array> {
    for await (const chunk of chunks) {
      yield chunk.subarray(skipped);
      skipped = 0;
    }
  }
  refuseStandIns(path, head);
  if (FASTTEXT_MODEL.every((byte, i) => head[i] === byte)) {
    throw new InputError(`${path}: this is a fastText model; give its .vec file instead`);
  }
  const [opening, blank, firstLine] = /^(\ufeff?[ \t\r\n]*)([^\n]*)\n?/.exec(decoded(head)) ?? [""];
  const linesBefore = blank.split("\n").length - 1;
  const fields = fieldsOf(firstLine);
  if (fields.length === 0) throw new InputError(`${path}: the file is empty`);

  if (/\r[^\r]*\S/.test(firstLine)) {
    throw lineError(
      path,
      linesBefore + 1,
      "lines end in a bare carriage return; save the file with LF or CRLF",
    );
  }
  if (fields.length === 2 && fields.every((field) => /^\d+$/.test(field))) {
    const builder = new VectorsBuilder(path, Number(fields[1]), Number(fields[0]), limit);
    const size = byteLength(opening);
    if (isBinary(head.subarray(size), builder.dimensions))
      await readBinaryRows(path, after(size), builder);
    else await readTextRows(path, after(size), builder, linesBefore + 1);
    return builder.finish();
  }
  const dimensions = trailingNumbers(fields.slice(1));
  if (dimensions === 0) {
    const cause = firstLine.includes("\0")
      ? "this is neither UTF-8 text nor word2vec's binary format"
      : 'expected a header such as "400000 100", or a word and its numbers apart by spaces or tabs';
    throw lineError(path, linesBefore + 1, cause);
  }
  const builder = new VectorsBuilder(
    path,
    dimensions,
    undefined,
    limit,
    (bytesAtMost * decoded(head).split("\n").length) / head.length,
  );
  await readTextRows(path, after(byteLength(blank)), builder, linesBefore);
  return builder.finish();
}
