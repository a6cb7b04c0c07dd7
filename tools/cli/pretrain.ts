import { rm } from "node:fs/promises";
import { Argument, program } from "@commander-js/extra-typings";
import { openNames } from "../io/datasets/open.js";
import { textFiles } from "../io/datasets/texts.js";
import { claimOutputs } from "../io/files/outputs.js";
import { withoutOutput } from "../io/files/paths.js";
import { isReplaceable } from "../io/files/write.js";
import { saveModel } from "../models/pretraining/model-file.js";
import { pretrain } from "../models/pretraining/pretrain.js";
import { seedOption, whole } from "./options.js";
import { note, progress } from "./terminal.js";

program
  .command("pretrain")
  .description("train a tagger's feature on raw text; a language model that is stopped resumes")
  .addArgument(new Argument("<kind>", "the feature").choices(["flair", "elmo", "ls"]))
  .argument("<text...>", "files or folders of raw text")
  .requiredOption("--out <file>", "where to write the model, as gzipped JSON")
  .option("--tokens <n>", "read only about this many tokens", whole(1), 20_000_000)
  .option("--epochs <n>", "passes over the text (default: 1, or for ls as in embed)", whole(1))
  .option("--units <n>", "each LSTM's size (default: 196 for flair, 132 for elmo)", whole(1))
  .option("--names <file>", "for ls: names with fine-grained types (default: WordNet's)")
  .option("--tokenised", "each line is a sentence, and only spaces part its tokens")
  .addOption(seedOption)
  .action(async (kind, texts, flags) => {
    // A pipe or a device has no place beside it.
    const checkpoint = (await isReplaceable(flags.out)) ? `${flags.out}.checkpoint` : undefined;
    await claimOutputs(
      [
        { path: flags.out, kind: "a pretrained model" },
        { path: checkpoint, kind: "a checkpoint" },
      ],
      [...withoutOutput(texts.flatMap(textFiles), checkpoint), flags.names],
    );
    const names = flags.names === undefined ? undefined : await openNames(flags.names);
    const model = await pretrain(kind, texts, {
      ...flags,
      names,
      checkpoint,
      onProgress: progress,
    });
    await saveModel(flags.out, model);
    if (checkpoint) await rm(checkpoint, { force: true });
    const [first, last] = [0, -1].map((at) => model.history.at(at)?.perplexity.toFixed(2));
    if (first && last) note(`Perplexity on held-out sentences fell from ${first} to ${last}.`);
    note(`Wrote ${flags.out}. Use it in train's --features as ${kind}=${flags.out}`);
  });
