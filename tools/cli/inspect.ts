import { Argument, program } from "@commander-js/extra-typings";
import { InputError } from "../../lib/errors.js";
import { tally } from "../../lib/text/corpus.js";
import { openCorpus, openNames, openPairs, openVectors } from "../io/datasets/open.js";
import { openParallel } from "../io/datasets/parallel.js";
import { openSentences } from "../io/datasets/texts.js";
import {
  columnOption,
  languageOption,
  limitOption,
  sourceLanguageOption,
  tagNamesOption,
} from "./options.js";
import type { CorpusOptions } from "../io/corpora/sentence.js";
import type { LanguageOptions } from "../io/parallel/languages.js";
import { columns, print } from "./terminal.js";

interface Summary {
  counts: Record<string, number | Record<string, number>>;
  /** The last pair of a parallel text, which shows whether its sides have kept in step. */
  last?: [source: string, target: string];
}

type ReadOptions = CorpusOptions & LanguageOptions & { limit?: number };
type Files = [string] | [string, string];

export const readers: Record<string, (files: Files, flags: ReadOptions) => Promise<Summary>> = {
  async vectors([file], { limit }) {
    const { words, dimensions } = await openVectors(file, { limit });
    return { counts: { words: words.length, dimensions } };
  },
  async corpus([file], flags) {
    const corpus = await openCorpus(file, flags);
    const types = tally(corpus.flatMap(({ spans }) => spans.map(({ type }) => type)));
    return {
      counts: {
        sentences: corpus.length,
        tokens: corpus.reduce((sum, { tokens }) => sum + tokens.length, 0),
        entities: Object.fromEntries(types),
      },
    };
  },
  async names([file]) {
    const sizes = [...(await openNames(file))].map(
      ([type, names]) => [type, names.length] as const,
    );
    return { counts: { names: Object.fromEntries(sizes) } };
  },
  async pairs([file]) {
    return { counts: { pairs: (await openPairs(file)).length } };
  },
  async parallel(files, flags) {
    const pairs = await openParallel(files, flags);
    const { source, target } = pairs[pairs.length - 1];
    return { counts: { pairs: pairs.length }, last: [source, target] };
  },
  async text([file]) {
    const sentences = await openSentences([file]);
    const tokens = sentences.reduce((sum, { length }) => sum + length, 0);
    return { counts: { sentences: sentences.length, tokens } };
  },
};

function summaryText({ counts, last }: Summary): string {
  const rows = Object.entries(counts).flatMap(([key, value]) =>
    typeof value === "number"
      ? [[key, value]]
      : Object.entries(value).map(([type, size]) => [`${type} ${key}`, size]),
  );
  return columns(rows) + (last ? `the last pair:\n  ${last.join("\n  ")}\n` : "");
}

program
  .command("inspect")
  .description("read a file as the other commands would, and count what it holds")
  .addArgument(new Argument("<kind>", "what the file is").choices(Object.keys(readers)))
  .argument("<file>", 'a file, or "glove" or "wordnet"')
  .argument("[translation]", "for parallel text in two files: the other side of the English")
  .option("--json", "print JSON")
  .addOption(columnOption)
  .addOption(tagNamesOption)
  .addOption(limitOption)
  .addOption(sourceLanguageOption)
  .addOption(languageOption)
  .action(async (kind, file, translation, flags) => {
    if (translation !== undefined && kind !== "parallel")
      throw new InputError(`inspect ${kind} takes one file`);
    const summary = await readers[kind](translation ? [file, translation] : [file], flags);
    const { counts, last } = summary;
    await print(flags.json ? `${JSON.stringify({ ...counts, last })}\n` : summaryText(summary));
  });
