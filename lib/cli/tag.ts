import { setFlagsFromString } from "node:v8";
import type { Command } from "commander";
import { pathOf } from "../datasets/open.js";
import { InputError } from "../io/errors.js";
import { readLines } from "../io/read.js";
import { requireOutputs, writeAtomic } from "../io/write.js";
import { openTagger } from "../tagging/store.js";
import { tagTexts } from "../tagging/tag-text.js";
import type { Tagger } from "../tagging/tagger.js";
import { readTokens } from "../text/read-corpus.js";
import { bioText } from "../text/tags.js";
import { print } from "./terminal.js";

/** Tags a file of tokens, a few thousand at a time. */
async function* fromTokens(tagger: Tagger, path: string): AsyncGenerator<string> {
  const waiting: { tokens: string[] }[] = [];
  let size = 0;
  for await (const sentence of readTokens(path)) {
    waiting.push(sentence);
    if ((size += sentence.tokens.length) < 12_000) continue;
    yield (await tagger.tag(waiting.splice(0))).map(bioText).join("");
    size = 0;
  }
  yield (await tagger.tag(waiting)).map(bioText).join("");
}

async function* fromProse(tagger: Tagger, path: string, json: boolean): AsyncGenerator<string> {
  let line = 0;
  for await (const lines of readLines(path)) {
    while (lines.length > 0) {
      const texts = lines.splice(0, 200);
      yield (await tagTexts(tagger, texts))
        .map(({ sentences, entities }, i) =>
          json
            ? `${JSON.stringify({ line: ++line, text: texts[i], entities })}\n`
            : sentences.map(bioText).join(""),
        )
        .join("");
    }
  }
}

async function tag(
  file: string,
  flags: { model: string; text?: boolean; json?: boolean; out?: string },
): Promise<void> {
  if (flags.json && !flags.text)
    throw new InputError("--json gives offsets in prose, so it needs --text");
  await requireOutputs([flags.out], [file]);
  // V8 would let garbage grow to four times the live heap, which only a long input reaches.
  setFlagsFromString("--heap-growing-percent=20");
  const [tagger, path] = [await openTagger(flags.model), await pathOf(file)];
  const pieces = flags.text
    ? fromProse(tagger, path, flags.json ?? false)
    : fromTokens(tagger, path);
  if (flags.out) await writeAtomic(flags.out, pieces);
  else for await (const piece of pieces) await print(piece);
}

export function addTag(program: Command): void {
  program
    .command("tag")
    .description("tag sentences, and print them as token and BIO tag")
    .argument(
      "<tokens>",
      "one token a line and a blank line between sentences; or prose, with --text",
    )
    .requiredOption("--model <dir>", "a tagger from train")
    .option("--text", "the file is plain prose, with a paragraph or a sentence on each line")
    .option("--json", "with --text: print a line of JSON for each line, with character offsets")
    .option("--out <file>", "write here, not to standard output")
    .action(tag);
}
