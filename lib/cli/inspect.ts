import { Argument, type Command } from "commander";
import { openCorpus, openNames, openVectors } from "../datasets/open.js";
import { tally } from "../text/corpus.js";
import { columns, limitOption, print } from "./terminal.js";

type Summary = Record<string, number | Record<string, number>>;

const readers: Record<string, (source: string, limit?: number) => Promise<Summary>> = {
  async vectors(source, limit) {
    const { words, dimensions } = await openVectors(source, { limit });
    return { words: words.length, dimensions };
  },
  async corpus(source) {
    const corpus = await openCorpus(source);
    return {
      sentences: corpus.length,
      tokens: corpus.reduce((sum, { tokens }) => sum + tokens.length, 0),
      entities: Object.fromEntries(
        tally(corpus.flatMap(({ spans }) => spans.map(({ type }) => type))),
      ),
    };
  },
  async names(source) {
    return {
      names: Object.fromEntries(
        [...(await openNames(source))].map(([type, names]) => [type, names.length]),
      ),
    };
  },
};

export function addInspect(program: Command): void {
  program
    .command("inspect")
    .description("read a file as the other commands would, and count what it holds")
    .addArgument(new Argument("<kind>", "what the file is").choices(Object.keys(readers)))
    .argument("<file>", 'a file, or "glove" or "wordnet"')
    .option("--json", "print JSON")
    .addOption(limitOption())
    .action(
      async (kind: string, file: string, { json, limit }: { json?: boolean; limit?: number }) => {
        const summary = await readers[kind](file, limit);
        const rows = Object.entries(summary).flatMap(([key, value]) =>
          typeof value === "number"
            ? [[key, value]]
            : Object.entries(value).map(([type, size]) => [`${type} ${key}`, size]),
        );
        await print(json ? `${JSON.stringify(summary)}\n` : columns(rows));
      },
    );
}
