import { count, InputError, lineError } from "../io/errors.js";
import { limits } from "../io/limits.js";
import { readLines } from "../io/read.js";
import { commonest } from "./corpus.js";
import { parseTag } from "./tags.js";

/** One token's line in a file of columns. */
export interface Row {
  line: number;
  fields: string[];
}

/** How a file of columns is laid out, as its first sentences show. */
export interface Layout {
  /** Whether a column of token numbers comes first, as in CoNLL-U. */
  indexed: boolean;
  /** The usual number of columns. */
  width: number;
  /** The rows that this was judged from. */
  sample: Row[];
}

const SAMPLE_ROWS = 20_000;

/** A line's fields. In a line with tabs only tabs separate, so that a token may hold a space. */
function fieldsOf(text: string): string[] {
  const fields = text.match(/[^\t ](?:[^\t]*[^\t ])?/g) ?? [];
  return fields.length === 1 ? fields[0].split(/ +/) : fields;
}

/** The runs of lines between blank lines and document marks. */
async function* readBlocks(path: string): AsyncGenerator<Row[]> {
  let block: Row[] = [];
  let line = 0;
  for await (const lines of readLines(path)) {
    for (const text of lines) {
      const fields = fieldsOf(text);
      line++;
      if (fields.length === 0 || fields[0].startsWith("-DOCSTART-")) {
        if (block.length > 0) yield block;
        block = [];
      } else if (block.push({ line, fields }) > limits.sentenceTokens) {
        throw lineError(
          path,
          block[0].line,
          `the sentence that starts here is past the limit of ${count(limits.sentenceTokens)} tokens; put a blank line between sentences`,
        );
      }
    }
  }
  if (block.length > 0) yield block;
}

const hashed = ({ fields }: Row): boolean => fields[0].startsWith("#");

function layoutOf(blocks: Row[][]): Layout {
  const plain = blocks.map((block) => block.filter((row) => !hashed(row)));
  const sample = plain.flat();
  const width = sample.length > 0 ? commonest(sample.map(({ fields }) => fields.length)) : 2;
  const numbered = sample.filter(({ fields }) => /^\d+([-.]\d+)?$/.test(fields[0]));
  const indexed =
    width > 1 &&
    numbered.length > 0.9 * sample.length &&
    plain.every((rows) => rows.length === 0 || /^[01]\b/.test(rows[0].fields[0])) &&
    (width > 2 || sample.some(({ fields }) => fields.at(-1) !== "O"));
  return { indexed, width, sample };
}

/** A sentence's rows without comments, and without CoNLL-U's ranges and empty nodes. */
function tokenRows(block: Row[], { indexed, width, sample }: Layout): Row[] {
  if (indexed) return block.filter((row) => !hashed(row) && !/^\d+[-.]\d+$/.test(row.fields[0]));
  // Comments stand before the first token, and "#" or "#tbt" may be that token.
  const isToken = ({ fields }: Row): boolean => {
    if (fields.length === 1) return true;
    const last = fields[fields.length - 1];
    if (fields.length !== width || fields.slice(1).some((field) => field.includes("=")))
      return false;
    return (
      (parseTag(last)?.role ?? "bare") !== "bare" ||
      sample.some((row) => row.fields.at(-1) === last)
    );
  };
  const first = block.findIndex((row) => !hashed(row) || isToken(row));
  return first < 0 ? [] : block.slice(first);
}

/** Streams the sentences of a file that has one token a line. */
export async function* readColumns(path: string): AsyncGenerator<[Row[], Layout]> {
  const blocks = readBlocks(path);
  const opening: Row[][] = [];
  for (let rows = 0; rows < SAMPLE_ROWS;) {
    const next = await blocks.next();
    if (next.done) break;
    opening.push(next.value);
    rows += next.value.length;
  }
  const layout = layoutOf(opening);
  let empty = true;
  for (const source of [opening, blocks]) {
    for await (const block of source) {
      const rows = tokenRows(block, layout);
      if (rows.length === 0) continue;
      empty = false;
      yield [rows, layout];
    }
  }
  if (empty) throw new InputError(`${path}: the file is empty: it holds no tokens`);
}
