import { readLines } from "../io/read.js";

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
