import { count } from "../../lib/errors.js";
import { openSentences, textFiles } from "../io/datasets/texts.js";
import { withoutOutput } from "../io/files/paths.js";
import { note } from "./terminal.js";

/** The sentences of some raw text, up to `--tokens`, with a note of how much that was. */
export async function readRawText(
  sources: readonly string[],
  flags: { out: string; tokens: number; tokenised?: boolean },
): Promise<string[][]> {
  const text = await openSentences(withoutOutput(sources.flatMap(textFiles), flags.out), flags);
  const tokens = text.reduce((sum, { length }) => sum + length, 0);
  note(
    `Read ${count(tokens)} tokens of text${tokens < flags.tokens ? "" : "; --tokens reads more"}.`,
  );
  return text;
}
