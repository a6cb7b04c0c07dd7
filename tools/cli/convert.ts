import { Option, program } from "@commander-js/extra-typings";
import { spansOf } from "../../lib/text/tags.js";
import type { TaggedSentence } from "../io/corpora/sentence.js";
import { corpusFormats, corpusText, type WrittenSentence } from "../io/corpora/write.js";
import { openTagged } from "../io/datasets/open.js";
import { claimOutputs } from "../io/files/outputs.js";
import {
  columnOption,
  FORMAT_HELP,
  outputFile,
  outputFormat,
  tagNamesOption,
  writeResults,
} from "./options.js";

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

program
  .command("convert")
  .description("write a tagged corpus in another format")
  .argument("<corpus>", 'a corpus in any format that is read, or "-" for standard input')
  .addOption(new Option("--to <format>", FORMAT_HELP).choices(corpusFormats))
  .option("--out <file>", "write here, not to standard output")
  .addOption(columnOption)
  .addOption(tagNamesOption)
  .action(async (corpus, flags) => {
    const format = outputFormat(flags.to, flags.out);
    await claimOutputs([{ path: outputFile(flags.out), kind: "tagged text" }], [corpus]);
    await writeResults(flags.out, corpusText(batchesOf(await openTagged(corpus, flags)), format));
  });
