import { rm } from "node:fs/promises";
import { join } from "node:path";
import { Option, program } from "@commander-js/extra-typings";
import { count, InputError } from "../../lib/errors.js";
import { FEATURE_NAMES, featureChoices, type FeatureName } from "../../lib/tagging/design.js";
import { namesInText } from "../../lib/tagging/distant/text-names.js";
import type { SequenceTagger } from "../../lib/tagging/tagger.js";
import { requireTrainable, type TrainOptions } from "../../lib/tagging/train.js";
import { lastTenth } from "../../lib/text/corpus.js";
import { openCorpus, openNames, openPhrases, openVectors } from "../io/datasets/open.js";
import { withFolderLock } from "../io/files/lock.js";
import { claimOutputs } from "../io/files/outputs.js";
import { openSpheres, requireOwnVectors } from "../io/files/spheres.js";
import { requireTaggerFolder, saveTagger } from "../models/taggers/store.js";
import { trainFromNames, trainTagger } from "../models/taggers/train.js";
import {
  columnOption,
  limitOption,
  readRawText,
  seedOption,
  tagNamesOption,
  threadsOption,
  whole,
} from "./options.js";
import { note, progress } from "./terminal.js";

const METHODS = ["best", "paper"] as const;
const FORMS = ["shells", "raw", "radius", "z"] as const;
const ENGINES = ["simd", "tfjs"] as const;

const command = program
  .command("train")
  .description("train a tagger on tags, or on raw text and names; if it is stopped, it resumes")
  .option("--train <corpus>", "the tagged sentences to learn from; with --names, raw text")
  .option("--dev <corpus>", "the sentences that choose the best epoch (default: the last tenth)")
  .addOption(columnOption)
  .addOption(tagNamesOption)
  .option("--text <text...>", "raw text to train AutoNER on, with --names or --spheres")
  .option("--names <file>", 'the dictionary that labels the raw text, or "wordnet"')
  .option("--phrases <file>", "terms that may be names, one a line (default: capitalised runs)")
  .option("--tokens <n>", "read only about this many tokens of raw text", whole(1), 500_000)
  .option("--tokenised", "each line of raw text is a sentence, and only spaces part its tokens")
  .option("--vectors <file>", 'word vectors, or "glove"')
  .option("--spheres <file>", "spheres from fit or map, for the same vectors")
  .requiredOption("--out <dir>", "the folder to save the tagger in")
  .option("--epochs <n>", "passes over the sentences (default: 30, or on raw text 6)", whole(1))
  .option(
    "--features <list>",
    `some of ${FEATURE_NAMES.join(", ")}, with commas between; another model as in flair=FILE or bert=NAME (default: the first three)`,
    (text) => text.split(",").map((name) => name.trim() as FeatureName),
  )
  .addOption(
    new Option("--method <name>", "paper: vectors, characters and plain distances only").choices(
      METHODS,
    ),
  )
  .addOption(
    new Option("--form <name>", "use the spheres only as a feature, in this form").choices(FORMS),
  )
  .option("--units <n>", "the LSTM's size in each direction", whole(1), 100)
  .addOption(new Option("--engine <name>", "our kernels, or tfjs").choices(ENGINES).default("simd"))
  .addOption(threadsOption)
  .addOption(limitOption)
  .addOption(seedOption);
type TrainFlags = ReturnType<typeof command.opts>;

/** The data is read and checked before the vectors, which may take long to open. */
type Trainer = (options: TrainOptions) => Promise<SequenceTagger>;

async function fromTags(path: string, flags: TrainFlags): Promise<Trainer> {
  const devPath = flags.dev;
  const all = await openCorpus(path, flags);
  const [corpus, dev] =
    devPath === undefined ? lastTenth(all) : [all, await openCorpus(devPath, flags)];
  requireTrainable(corpus, dev, [path, devPath ?? `the last tenth of ${path}`]);
  return (options) => trainTagger(corpus, dev, options);
}

async function fromText(texts: string[], flags: TrainFlags): Promise<Trainer> {
  const given =
    flags.names === undefined ? undefined : await openNames(flags.names, { asWritten: true });
  const phrases = flags.phrases === undefined ? undefined : await openPhrases(flags.phrases);
  const dev = flags.dev === undefined ? undefined : await openCorpus(flags.dev, flags);
  const sentences = await readRawText(texts, flags);
  return (options) => {
    const { vectors, spheres } = options;
    const found =
      !given && vectors && spheres ? namesInText(sentences, vectors, spheres) : undefined;
    const names = given ?? found?.names;
    if (!names)
      throw new InputError("raw text needs --names, or --vectors and --spheres to find names with");
    return trainFromNames(sentences, names, {
      ...options,
      phrases: phrases ?? found?.phrases,
      dev,
    });
  };
}

function trainerOf(flags: TrainFlags): Promise<Trainer> {
  const { train: path, text, names, phrases } = flags;
  if ((path === undefined) === (text === undefined))
    throw new InputError("give either --train with tagged sentences, or --text with raw text");
  if (path === undefined || names !== undefined) return fromText(text ?? [path ?? ""], flags);
  if (phrases !== undefined) throw new InputError("--phrases is for raw text, with --names");
  return fromTags(path, flags);
}

async function train(flags: TrainFlags, checkpoint: string): Promise<void> {
  if (flags.features) featureChoices(flags.features);
  const trainer = await trainerOf(flags);
  const spheres = flags.spheres === undefined ? undefined : await openSpheres(flags.spheres);
  const vectors = flags.vectors === undefined ? undefined : await openVectors(flags.vectors, flags);
  if (spheres && vectors) requireOwnVectors(spheres, vectors, [flags.spheres, flags.vectors]);
  const judged = flags.dev !== undefined || (flags.text ?? flags.names) === undefined;
  const tagger = await trainer({
    ...flags,
    ...(flags.method === "paper" && {
      form: flags.form ?? "raw",
      features: flags.features ?? ["vectors", "characters"],
    }),
    vectors,
    spheres,
    checkpoint,
    onEpoch: ({ epoch, loss, dev, tokensPerSecond }) =>
      note(
        `epoch ${epoch}: loss ${loss.toFixed(3)}, ${judged ? `dev F1 ${dev.toFixed(2)}, ` : ""}${count(tokensPerSecond)} tokens/s`,
      ),
    onProgress: (text) => (text.startsWith("resuming") ? note(text) : progress(text)),
  });
  await saveTagger(flags.out, tagger);
  await rm(checkpoint, { force: true });
  note(`Wrote ${flags.out}${judged ? ", as it was after the epoch with the best dev F1" : ""}.`);
}

command.action(async (flags: TrainFlags) => {
  await requireTaggerFolder(flags.out);
  const checkpoint = join(flags.out, "checkpoint.bin");
  await claimOutputs(
    [
      { path: join(flags.out, "tagger.json"), kind: "a tagger" },
      { path: checkpoint, kind: "a checkpoint" },
    ],
    [flags.train, flags.dev, flags.names, flags.phrases, flags.vectors, flags.spheres],
  );
  await withFolderLock(flags.out, () => train(flags, checkpoint));
});
