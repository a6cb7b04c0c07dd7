import type { Command } from "commander";
import { spansOf } from "../../lib/text/tags.js";
import type { CorpusOptions, TaggedSentence } from "../io/corpora/sentence.js";
import { type CorpusFormat, corpusText, type WrittenSentence } from "../io/corpora/write.js";
import { openTagged } from "../io/datasets/open.js";
import { claimOutputs } from "../io/files/outputs.js";
import {
  columnOption,
  formatOption,
  outputFile,
  outputFormat,
  tagNamesOption,
  writeResults,
} from "./corpus-options.js";

interface ConvertFlags extends CorpusOptions {
  to?: CorpusFormat;
  out?: string;
}

/** A corpus's text can outgrow the longest string. No batch ends inside a passage. */
function* batchesOf(sentences: TaggedSentence[]): Generator<WrittenSentence[]> {
  const batch: WrittenSentence[] = [];
  for (const { tokens, tags, origin } of sentences) {
    const continues = origin !== undefined && origin.passage === batch.at(-1)?.origin?.passage;
    if (batch.length >= 1000 && !continues) yield batch.splice(0);
    batch.push({ tokens, spans: spansOf(tags), origin });
  }
  yield batch;
}

async function convert(corpus: string, flags: ConvertFlags): Promise<void> {
  const format = outputFormat(flags.to, flags.out);
  await claimOutputs([{ path: outputFile(flags.out), kind: "tagged text" }], [corpus]);
  await writeResults(flags.out, corpusText(batchesOf(await openTagged(corpus, flags)), format));
}

export function addCommands(program: Command): void {
  program
    .command("convert")
    .description("write a tagged corpus in another format")
    .argument("<corpus>", 'a corpus in any format that is read, or "-" for standard input')
    .addOption(formatOption("--to"))
    .option("--out <file>", "write here, not to standard output")
    .addOption(columnOption())
    .addOption(tagNamesOption())
    .action(convert);
}
