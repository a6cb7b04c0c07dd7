import { isProse, layoutOf } from "../../core/text/corpora/layout.js";
import { lineReaderFor } from "../../core/text/corpora/other-layouts.js";
import { csvDelimiter, splitLine } from "../../core/text/corpora/rows.js";
import { startsAsJson } from "../../core/text/json-records.js";
import type { ProseCutter } from "../../core/text/prose.js";
import { isFinished, paragraphBlocks } from "../../core/text/prose/paragraphs.js";
import { isWebAnno } from "../../core/text/read-corpus.js";
import { cutWords } from "../../core/text/tokenise.js";
import { readHead, readLines } from "../files/read.js";
import { readTokens } from "./corpus-files.js";

const TEXT_FIELDS = ["text", "context", "context_text", "paragraphs", "data"];

/** The prose in a JSON value: WikiExtractor's articles, SQuAD's passages, or lists of tokens. */
function proseIn(value: unknown): string[] {
  if (typeof value === "string") return value.split("\n");
  if (Array.isArray(value))
    return value.every((item) => typeof item === "string")
      ? [value.join(" ")]
      : value.flatMap(proseIn);
  if (typeof value !== "object" || value === null) return [];
  const field = TEXT_FIELDS.find((name) => name in value);
  return field ? proseIn((value as Record<string, unknown>)[field]) : [];
}

function linesOfProse(line: string): string[] {
  if (/^<\/?doc[ >]/.test(line)) return [""];
  if (!/^\[?\{"/.test(line)) return [line];
  try {
    return proseIn(JSON.parse(line));
  } catch {
    return [line];
  }
}

/** Streams the lines of plain text, or of WikiExtractor's output in either of its forms. */
export async function* readProse(path: string): AsyncGenerator<string[]> {
  for await (const lines of readLines(path, { wrap: true })) yield lines.flatMap(linesOfProse);
}

const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}]/u;

/** Whether a line without spaces is one token, and not a short sentence. */
function isToken(text: string): boolean {
  if (!/^\S{1,40}$/.test(text) || (/\p{L}/u.test(text) && isFinished(text))) return false;
  return !UNSPACED.test(text) || cutWords(text).length === 1;
}

/** Whether a file has a token on each line, with or without other columns. */
function hasTokenLines(head: string): boolean {
  const lines = head.split("\n", 1000);
  const rows = lines.map((text, i) => splitLine(text, i + 1));
  const layout = layoutOf(rows);
  const { sample, regular, width, tagColumns, names } = layout;
  if (sample.length === 0 || isProse(layout)) return false;
  const bare = sample.filter(({ fields, spaced }) =>
    fields.length === 1 ? isToken(fields[0]) : !spaced && fields.slice(0, 2).every(isToken),
  );
  const tagged = tagColumns.length > 0 && (regular || width <= 2);
  return (
    tagged ||
    (names !== undefined && layout.keepsEmpty && bare.length > 0) ||
    bare.length > 0.7 * sample.length
  );
}

/** Whether a file is a corpus, whose tokens are its text, and not prose. */
export async function isCorpus(path: string): Promise<boolean> {
  const head = await readHead(path);
  if (startsAsJson(head))
    return /"(tokens|words|annotations|predictions|entities)"\s*:\s*\[|"annotator"\s*:/.test(head);
  if (isWebAnno(head) || lineReaderFor(path, head)) return true;
  return isTokenTable(head) || hasTokenLines(head);
}

/** A spreadsheet of whole texts has a header too, but spaces in most rows. */
function isTokenTable(head: string): boolean {
  const lines = head.split("\n", 200).filter(Boolean);
  const wordy = lines.filter((line) => line.split(" ").length > 4);
  return csvDelimiter(head) !== undefined && wordy.length < lines.length / 2;
}

export async function* corpusSentences(path: string): AsyncGenerator<string[]> {
  for await (const { tokens } of readTokens(path, "words")) yield tokens;
}

/** Streams a corpus's sentences as lines of text, a batch at a time. */
export async function* corpusLines(path: string): AsyncGenerator<string[]> {
  const lines: string[] = [];
  for await (const tokens of corpusSentences(path))
    if (lines.push(tokens.join(" ")) === 1000) yield lines.splice(0);
  yield lines;
}

export async function* proseSentences(
  text: AsyncIterable<string[]>,
  cutter: ProseCutter,
): AsyncGenerator<string[]> {
  for await (const paragraphs of paragraphBlocks(text)) {
    for (const sentence of cutter.cut(paragraphs.map((paragraph) => paragraph.text)).flat())
      yield sentence.map(({ token }) => token);
  }
}

/** Each line is a sentence, and only spaces part its tokens. */
export async function* tokenisedSentences(text: AsyncIterable<string[]>): AsyncGenerator<string[]> {
  for await (const lines of text)
    for (const line of lines) if (line.trim()) yield line.trim().split(/\s+/);
}
