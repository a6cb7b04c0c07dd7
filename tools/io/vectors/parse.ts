import { count, InputError, lineError } from "../../../lib/errors.js";
import { limits } from "../../../lib/limits.js";
import type { WordVectors } from "../../../lib/vectors/word-vectors.js";
import { refuseStandIns } from "../formats/lines.js";
import { asUtf8, peek, type Source, utf8Bytes } from "../formats/source.js";
import { VectorsBuilder } from "./builder.js";
import { decoded, fieldsOf, readBinaryRows, readTextRows, trailingNumbers } from "./rows.js";

const FASTTEXT_MODEL = [0xba, 0x16, 0x4f, 0x2f];
const LF = 10;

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
  const refuse = (cause: string): Error => lineError(path, linesBefore + 1, cause);
  if (/\r[^\r]*\S/.test(firstLine))
    throw refuse("lines end in a bare carriage return; save the file with LF or CRLF");
  const hasHeader = fields.length === 2 && fields.every((field) => /^\d+$/.test(field));
  const dimensions = hasHeader ? Number(fields[1]) : trailingNumbers(fields.slice(1));
  if (dimensions === 0 && !hasHeader)
    throw refuse(
      firstLine.includes("\0")
        ? "this is neither UTF-8 text nor word2vec's binary format"
        : 'expected a header such as "400000 100", or a word and its numbers apart by spaces or tabs',
    );
  if (dimensions < 1 || dimensions > limits.dimensions)
    throw refuse(
      `${count(dimensions)} dimensions, but the limits are 1 and ${count(limits.dimensions)}`,
    );
  const promised = hasHeader ? Number(fields[0]) : undefined;
  const expected = (bytesAtMost * decoded(head).split("\n").length) / head.length;
  const builder = new VectorsBuilder(path, dimensions, promised, limit, expected);
  const start = new TextEncoder().encode(hasHeader ? opening : blank).length;
  if (hasHeader && isBinary(head.subarray(start), dimensions))
    await readBinaryRows(after(start), builder);
  else await readTextRows(after(start), builder, linesBefore + Number(hasHeader));
  return builder.finish();
}
