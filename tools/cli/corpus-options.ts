// What the commands that read or write corpora have in common.
import { extname } from "node:path";
import { gzipSync } from "node:zlib";
import { Option } from "commander";
import { InputError } from "../../lib/errors.js";
import { type CorpusFormat, corpusFormats } from "../io/corpora/write.js";
import { writeAtomic } from "../io/files/write.js";
import { print, whole } from "./terminal.js";

export const commaList = (text: string): string[] =>
  text.split(",").flatMap((item) => item.trim() || []);

export const columnOption = (what = "the entity tags"): Option =>
  new Option("--column <k>", `the column of ${what}, from 1, if several hold tags`).argParser(
    whole(1),
  );

export const tagNamesOption = (): Option =>
  new Option(
    "--tag-names <list>",
    "the tags that whole numbers stand for, as in O,B-PER,I-PER",
  ).argParser(commaList);

export const formatOption = (flag = "--format"): Option =>
  new Option(
    `${flag} <format>`,
    "the format to write (default: by the ending of --out, else conll)",
  ).choices(corpusFormats);

const GZIPPED = /\.gz$/i;
const FORMAT_OF_ENDING = new Map<string, CorpusFormat>([
  [".csv", "csv"],
  [".jsonl", "jsonl"],
  [".ndjson", "jsonl"],
  [".json", "label-studio"],
]);

/** The format that was asked for, or else the one that the output's name promises. */
export function outputFormat(format: CorpusFormat | undefined, out = ""): CorpusFormat {
  const ending = extname(out.replace(GZIPPED, "")).toLowerCase();
  if (!format && /^\.(xlsx?|ods|spacy|parquet|xml|html?)$/.test(ending))
    throw new InputError(
      `${out}: ${ending} files are not written; the formats are ${corpusFormats.join(", ")}`,
    );
  return format ?? FORMAT_OF_ENDING.get(ending) ?? "conll";
}

/** The file that `--out` names, unless it stands for standard output. */
export const outputFile = (out: string | undefined): string | undefined =>
  out === "-" ? undefined : out;

async function* gzipped(pieces: AsyncIterable<string>): AsyncGenerator<Buffer> {
  for await (const piece of pieces) yield gzipSync(piece);
}

/** Writes results to that file, whole or not at all, or else to standard output. */
export async function writeResults(
  out: string | undefined,
  pieces: AsyncIterable<string>,
): Promise<void> {
  const path = outputFile(out);
  if (path) await writeAtomic(path, GZIPPED.test(path) ? gzipped(pieces) : pieces);
  else for await (const piece of pieces) await print(piece);
}
