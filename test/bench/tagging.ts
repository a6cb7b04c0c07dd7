import { availableParallelism } from "node:os";
import { join } from "node:path";
import { bioText } from "../../lib/text/tags.js";
import { openSplits, type TaggingTask } from "../../notebooks/experiments/tagging-data.js";
import { openVectors, saveVectors, WordVectors } from "../../tools/index.js";
import { file, folder } from "../support.js";
import { command, fastest, job, type Line, peer } from "./measure.js";

/** Runs a job on the BiLSTM-CRF of `torch_tagger.py`. */
const torch = (threads: number, ...args: string[]) => peer("torch", threads, ...args);
const EPOCHS = "15";

const task = (vectors: string, [train, dev, test]: string[], types?: string[]): TaggingTask => ({
  name: train,
  train,
  dev,
  test,
  types,
  vectors,
  names: "wordnet",
});
const parts = (pattern: string) =>
  ["train", "dev", "test"].map((part) => pattern.replace("*", part));
const TASKS = {
  EWT: task("glove", parts("ewt/en_ewt-ud-*.iob2"), ["PER", "LOC", "ORG"]),
  "WNUT-17": task("glove", [
    "wnut17/wnut17train.conll",
    "wnut17/emerging.dev.conll",
    "wnut17/emerging.test.annotated",
  ]),
  GSDSimp: task("chinese", parts("gsdsimp/zh_gsdsimp-ud-*.iob2")),
  GSD: { ...task("chinese", parts("gsd/zh_gsd-ud-*.iob2")), simplify: true },
  "idner-news": task("indonesian", parts("idner-news/*.txt")),
  NERGrit: task(
    "indonesian",
    ["train", "valid", "test"].map((part) => `nergrit/${part}_preprocess.txt`),
  ),
};

/** The three parts in plain BIO, and the vectors of their words, in lower case as the peer wants. */
async function filesOf(own: TaggingTask): Promise<string[]> {
  const corpora = Object.entries(await openSplits(own));
  const all = await openVectors(own.vectors);
  const tokens = corpora.flatMap(([, corpus]) => corpus.flatMap((sentence) => sentence.tokens));
  const rows = [...new Set(tokens.map((token) => all.find(token)))]
    .filter((row) => row >= 0)
    .sort((a, b) => a - b);
  const matrix = Float32Array.from(rows.flatMap((row) => [...all.vector(row)]));
  await saveVectors(
    join(folder, "tagger.vec"),
    new WordVectors(
      rows.map((row) => all.words[row].toLowerCase()),
      all.dimensions,
      matrix,
    ),
  );
  return [
    ...corpora.map(([part, corpus]) => file(part, corpus.map(bioText).join(""))),
    join(folder, "tagger.vec"),
  ];
}

/** Two epochs on EWT, and then tagging its training part. */
export async function* tagger(): AsyncGenerator<Line> {
  const [train, dev, , vectors] = await filesOf(TASKS.EWT);
  for (const threads of new Set([1, availableParallelism()])) {
    const measure = torch(threads, "torch_train", train, vectors);
    yield {
      task: `training, ${threads} thread(s)`,
      ours: job("train", train, vectors, "simd", String(threads)),
      peer: { name: "PyTorch", measure },
    };
    if (threads === 1) continue;
    const ours = job("train", train, vectors, "tfjs", "1");
    yield {
      task: "training through tfjs",
      ours,
      peer: { name: "PyTorch", measure },
      remark: ours.stdout.trim(),
    };
  }
  const model = join(folder, "model");
  yield {
    task: "train, one epoch, with GloVe",
    ours: command(
      "train",
      "--train",
      train,
      "--dev",
      dev,
      "--vectors",
      "glove",
      "--epochs",
      "1",
      "--out",
      model,
    ),
  };
  const measure = fastest(
    ...[1, availableParallelism()].map((threads) => torch(threads, "torch_tag", train, vectors)),
  );
  yield { task: "tagging", ours: job("tag", train, model), peer: { name: "PyTorch", measure } };
  const text = (await openSplits(TASKS.EWT)).train.map(bioText).join("");
  for (const copies of [1, 10])
    yield {
      task: `tag, the text ${copies}×`,
      ours: command("tag", "--model", model, file("long", text.repeat(copies))),
    };
}

/** Both sides for as many epochs, on one thread. F1 is on the test part, at the best epoch on dev. */
export async function* accuracy(): AsyncGenerator<Line> {
  for (const [name, own] of Object.entries(TASKS)) {
    const [train, dev, test, vectors] = await filesOf(own);
    const model = join(folder, "model");
    const ours = command(
      "train",
      "--train",
      train,
      "--dev",
      dev,
      "--vectors",
      own.vectors,
      "--epochs",
      EPOCHS,
      "--threads",
      "1",
      "--out",
      model,
    );
    const { f1 } = JSON.parse(
      command(
        "score",
        test,
        file("tagged", command("tag", "--model", model, test).stdout),
        "--json",
      ).stdout,
    ) as { f1: number };
    const measure = torch(1, "torch_whole", vectors, EPOCHS, train, dev, test);
    yield {
      task: `${name}, a whole run`,
      ours,
      peer: { name: "PyTorch", measure },
      remark: `F1 ${f1.toFixed(2)}${measure ? ` against ${Number(measure.stdout).toFixed(2)}` : ""}`,
    };
  }
}
