import { rm } from "node:fs/promises";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { type Command, Option } from "commander";
import { openCorpus, openVectors, pathOf } from "../datasets/open.js";
import { count, InputError } from "../io/errors.js";
import { readLines } from "../io/read.js";
import { requireOutputs, writeAtomic } from "../io/write.js";
import { openSpheres, sharesSpace } from "../spheres/sphere-set.js";
import { FEATURE_NAMES } from "../tagging/design.js";
import { openTagger, requireTaggerFolder, saveTagger } from "../tagging/store.js";
import { tagTexts } from "../tagging/tag-text.js";
import type { Tagger } from "../tagging/tagger.js";
import { type Epoch, requireTrainable, type TrainOptions, trainTagger } from "../tagging/train.js";
import { lastTenth } from "../text/corpus.js";
import { readTokens } from "../text/read-corpus.js";
import { bioText } from "../text/tags.js";
import {
  limitOption,
  note,
  print,
  progress,
  seedOption,
  threadsOption,
  whole,
} from "./terminal.js";

interface TrainFlags extends Omit<TrainOptions, "vectors" | "spheres"> {
  train: string;
  dev?: string;
  vectors: string;
  spheres?: string;
  method?: "paper";
  limit?: number;
  out: string;
}

async function train(flags: TrainFlags): Promise<void> {
  await requireTaggerFolder(flags.out);
  const all = await openCorpus(flags.train);
  const [corpus, dev] =
    flags.dev === undefined ? lastTenth(all) : [all, await openCorpus(flags.dev)];
  requireTrainable(corpus, dev, [flags.train, flags.dev ?? `the last tenth of ${flags.train}`]);
  const spheres = flags.spheres === undefined ? undefined : await openSpheres(flags.spheres);
  const vectors = await openVectors(flags.vectors, flags);
  if (spheres && !sharesSpace(spheres, vectors)) {
    throw new InputError(
      `${flags.spheres ?? ""} was fitted on other vectors than ${flags.vectors}; fit or map spheres for these`,
    );
  }
  const checkpoint = join(flags.out, "checkpoint.bin");
  const onEpoch = ({ epoch, loss, dev: f1, tokensPerSecond }: Epoch): void =>
    note(
      `epoch ${epoch}: loss ${loss.toFixed(3)}, dev F1 ${f1.toFixed(2)}, ${count(tokensPerSecond)} tokens/s`,
    );
  const onProgress = (text: string): void =>
    text.startsWith("resuming") ? note(text) : progress(text);
  const paper = flags.method === "paper" && {
    form: flags.form ?? "raw",
    features: flags.features ?? (["vectors", "characters"] as const),
  };
  await saveTagger(
    flags.out,
    await trainTagger(corpus, dev, {
      ...flags,
      ...paper,
      vectors,
      spheres,
      checkpoint,
      onEpoch,
      onProgress,
    }),
  );
  await rm(checkpoint, { force: true });
  note(`Wrote ${flags.out}, as it was after the epoch with the best dev F1.`);
}

/** Tags a file of tokens, a few thousand at a time. */
async function* fromTokens(tagger: Tagger, path: string): AsyncGenerator<string> {
  const waiting: { tokens: string[] }[] = [];
  let size = 0;
  for await (const sentence of readTokens(path)) {
    waiting.push(sentence);
    if ((size += sentence.tokens.length) < 12_000) continue;
    yield tagger.tag(waiting.splice(0)).map(bioText).join("");
    size = 0;
  }
  yield tagger.tag(waiting).map(bioText).join("");
}

async function* fromProse(tagger: Tagger, path: string, json: boolean): AsyncGenerator<string> {
  let line = 0;
  for await (const lines of readLines(path)) {
    while (lines.length > 0) {
      const texts = lines.splice(0, 200);
      yield tagTexts(tagger, texts)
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

export function addTaggingCommands(program: Command): void {
  program
    .command("train")
    .description("train a BiLSTM-CRF tagger; if it is stopped, the same command resumes")
    .requiredOption("--train <corpus>", "the tagged sentences to learn from")
    .option("--dev <corpus>", "the sentences that choose the best epoch (default: the last tenth)")
    .requiredOption("--vectors <file>", 'word vectors, or "glove"')
    .option("--spheres <file>", "spheres from fit or map, for the same vectors")
    .requiredOption("--out <dir>", "the folder to save the tagger in")
    .option("--epochs <n>", "passes over the sentences", whole(1), 30)
    .option(
      "--features <list>",
      `some of ${FEATURE_NAMES.join(", ")}, with commas between`,
      (text) => text.split(",").map((name) => name.trim()),
    )
    .addOption(
      new Option("--method <name>", "paper: vectors, characters and plain distances only").choices([
        "best",
        "paper",
      ]),
    )
    .addOption(
      new Option("--form <name>", "use the spheres only as a feature, in this form").choices([
        "shells",
        "raw",
        "radius",
        "z",
      ]),
    )
    .option("--units <n>", "the LSTM's size in each direction", whole(1), 100)
    .addOption(
      new Option("--engine <name>", "our kernels, or tfjs")
        .choices(["simd", "tfjs"])
        .default("simd"),
    )
    .addOption(threadsOption())
    .addOption(limitOption())
    .addOption(seedOption())
    .action(train);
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
