import { program } from "@commander-js/extra-typings";
import { count } from "../../lib/errors.js";
import { openNames } from "../io/datasets/open.js";
import { textFiles } from "../io/datasets/texts.js";
import { claimOutputs } from "../io/files/outputs.js";
import { saveVectors } from "../io/vectors/files.js";
import { embed } from "../models/embedding/embed.js";
import { seedOption, threadsOption, whole } from "./options.js";
import { note, progress } from "./terminal.js";

program
  .command("embed")
  .description("train word vectors on raw text, by skip-gram")
  .argument(
    "<text...>",
    "files or folders of prose, WikiExtractor output or corpora, gzipped or not; - is standard input",
  )
  .requiredOption("--out <file>", "where to write the vectors, in word2vec's text format")
  .option("--dimensions <d>", "the length of a vector", whole(1), 100)
  .option(
    "--epochs <n>",
    "passes over the text (default: 5, or up to 20 for a small text)",
    whole(1),
  )
  .option("--window <n>", "words of context on each side", whole(1), 3)
  .option("--min-count <n>", "rarer words get no vector", whole(1), 5)
  .option("--names <file>", "join the names of this list into single tokens")
  .option("--no-phrases", "do not join frequent pairs of words")
  .option("--subwords", "use character n-grams too: for small texts and rich morphology")
  .option("--no-subwords", "leave them out for Chinese too")
  .option("--lower-case", "write words in lower case, not as they are usually written")
  .option("--tokenised", "the text is cut already: part tokens at spaces only")
  .addOption(threadsOption)
  .addOption(seedOption)
  .action(async (texts, flags) => {
    await claimOutputs(
      [{ path: flags.out, kind: "vectors" }],
      [...texts.flatMap(textFiles), flags.names],
    );
    const names = flags.names === undefined ? undefined : await openNames(flags.names);
    const vectors = await embed(texts, { ...flags, names, onProgress: progress });
    await saveVectors(flags.out, vectors);
    note(
      `Wrote ${flags.out}: ${count(vectors.words.length)} words of ${vectors.dimensions} dimensions.`,
    );
  });
