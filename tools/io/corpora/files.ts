// Corpora on disk, where brat keeps each document in two files.
import { existsSync } from "node:fs";
import { buffer } from "node:stream/consumers";
import { InputError, lineError } from "../../../lib/errors.js";
import { fileSource, readText } from "../files/read.js";
import { utf8Bytes } from "../formats/source.js";
import { documentSentences } from "./offsets.js";
import { type CorpusSource, readSentences } from "./read.js";
import type { ReadOptions, TaggedSentence } from "./sentence.js";

const ENTITY_LINE = /^T\d+\t(\S+) (\d+) (?:\d+;\d+ )*(\d+)\t(.*)$/;

const withExtension = (path: string, extension: string): string =>
  path.replace(/\.(ann|txt)$/, extension);

/** Whether this is one of the two files of a brat document, or looks like its annotations. */
function isBrat(path: string, head: string): boolean {
  return (
    ENTITY_LINE.test(head.split("\n", 1)[0]) ||
    (/\.(ann|txt)$/.test(path) &&
      [".ann", ".txt"].every((end) => existsSync(withExtension(path, end))))
  );
}

/** Reads `NAME.ann` with `NAME.txt`. An entity in several pieces takes in what lies between them. */
async function readBrat(path: string): Promise<TaggedSentence[]> {
  const annotationPath = withExtension(path, ".ann");
  const textPath = withExtension(path, ".txt");
  if (textPath === annotationPath || !existsSync(textPath))
    throw new InputError(
      `${path}: brat's annotations must be in NAME.ann, beside their text in NAME.txt`,
    );
  const annotations = (await readText(annotationPath)).split("\n").flatMap((row, i) => {
    if (!row.startsWith("T")) return [];
    const refuse = (cause: string): InputError => lineError(annotationPath, i + 1, cause);
    const parts = ENTITY_LINE.exec(row);
    if (!parts) throw refuse("expected an entity's type, offsets and text");
    const [, type, start, end, words] = parts;
    const text = row.split("\t")[1].includes(";") ? undefined : words;
    return { refuse, type, start: Number(start), end: Number(end), text };
  });
  // brat's offsets count carriage returns too, so the text is taken as it is once it is known to be text.
  await readText(textPath);
  const text = (await buffer(utf8Bytes(fileSource(textPath)))).toString();
  return documentSentences(path, [{ text, annotations, line: 1 }]);
}

export function corpusFile(path: string): CorpusSource {
  return {
    ...fileSource(path),
    withOtherFiles: (head) => (isBrat(path, head) ? readBrat(path) : undefined),
  };
}

/** Streams the sentences of a corpus. Tags in it are ignored. */
export function readTokens(
  path: string,
  want: ReadOptions["want"] = "tokens",
): AsyncGenerator<Pick<TaggedSentence, "tokens" | "lines">> {
  return readSentences(corpusFile(path), { want });
}
