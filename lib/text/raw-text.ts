import { isStream, readLines } from "../io/read.js";
import { sentencesOf } from "./prose.js";
import { readTokens } from "./read-corpus.js";
import { isChinese } from "./tokenise.js";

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

function paragraphsOf(line: string): string[] {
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
  for await (const lines of readLines(path, { wrap: true })) yield lines.flatMap(paragraphsOf);
}

/** Whether a file has a token on each line, with or without tags, and not prose. */
export async function inColumns(path: string): Promise<boolean> {
  if (await isStream(path)) return false;
  const lines: string[] = [];
  for await (const batch of readLines(path, { wrap: true })) {
    lines.push(...batch.slice(0, 1000).filter((line) => line.trim() !== ""));
    if (lines.length > 100) break;
  }
  const single = (line: string): boolean =>
    /^\s*\S{1,40}\s*$/.test(line) && (line.trim().length < 8 || !isChinese(line));
  const tagged = (line: string): boolean => /^# |\s(O|[BIES]-\S+|[IO] None)(\t.*|\s*)$/.test(line);
  return lines.filter((line) => single(line) || tagged(line)).length > 0.7 * lines.length;
}

export async function* columnSentences(path: string): AsyncGenerator<string[]> {
  for await (const { tokens } of readTokens(path)) yield tokens;
}

/** With `tokenised`, each line is a sentence and only spaces part its tokens. */
export async function* proseSentences(
  text: AsyncIterable<string[]>,
  tokenised: boolean,
): AsyncGenerator<string[]> {
  for await (const lines of text) {
    for (const line of lines) {
      if (!tokenised) yield* sentencesOf(line).map((own) => own.map(({ token }) => token));
      else if (line.trim()) yield line.trim().split(/\s+/);
    }
  }
}
