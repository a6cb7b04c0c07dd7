import assert from "node:assert/strict";
import { copyFileSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { bioText } from "../../../lib/text/tags.js";
import {
  type Corpus,
  openCorpus,
  openTagger,
  saveTagger,
  scoreSpans,
} from "../../../tools/index.js";
import { names, toyCorpus, vectors } from "../../lib/tagging/toy.js";
import { cli, file, folder, refuses, vectorsText } from "../../support.js";
import { changeJson, tinyBert } from "../models/tiny-bert.js";

const written = (name: string, corpus: Corpus) => file(name, corpus.map(bioText).join(""));
const lines = (name: string, corpus: Corpus) =>
  file(name, corpus.map(({ tokens }) => `${tokens.join(" ")}\r\n`).join(""));
const gold = toyCorpus(80, 2);
const text = lines("text", toyCorpus(800, 3));
const train = [
  "train",
  "--train",
  written("train", toyCorpus(300, 1)),
  "--units",
  "16",
  "--threads",
  "1",
];

function succeeds(...args: string[]) {
  const { status, stdout, stderr } = cli(...args);
  assert.equal(status, 0, stderr);
  return stdout;
}
const tagged = (model: string) =>
  openCorpus(file("tagged", succeeds("tag", "--model", model, written("gold", gold))));
const list = (name: string, typeOf: (type: string) => string) =>
  file(
    name,
    [...names].flatMap(([type, own]) => own.map((x) => `${x}\t${typeOf(type)}\n`)).join(""),
  );

for (const kind of ["flair", "elmo", "ls"]) {
  test(`a tagger learns from a user's own ${kind} alone, and no longer needs its file`, async () => {
    const more =
      kind === "ls" ? ["--names", list("names", String)] : ["--units", "24", "--epochs", "4"];
    succeeds("pretrain", kind, text, "--out", `${kind}.gz`, ...more);
    const features = `${kind}=${kind}.gz${kind === "ls" ? ",characters" : ""}`;
    succeeds(...train, "--features", features, "--epochs", "20", "--out", kind);
    for (const name of [`${kind}.gz`, "cache"])
      rmSync(join(folder, name), { recursive: true, force: true });
    assert.ok(scoreSpans(gold, await tagged(kind)).f1 > 80);
  });
}

test("a tagger holds a copy of its BERT's folder and no path, and notices other weights", async () => {
  const tiny = tinyBert("tiny");
  changeJson(join(tiny, "config.json"), { _name_or_path: tiny });
  succeeds(...train, "--features", `characters,bert=${tiny}`, "--epochs", "12", "--out", "first");
  rmSync(tiny, { recursive: true });
  const moved = join(folder, "bert");
  renameSync(join(folder, "first"), moved);
  const [copy] = readdirSync(moved).filter((name) => name.startsWith("model-"));
  for (const name of ["tagger.json", join(copy, "config.json")])
    assert.ok(!readFileSync(join(moved, name), "utf8").includes(basename(folder)), name);
  // The second save reads the copy that it replaces.
  await saveTagger(moved, await openTagger(moved));
  assert.ok(scoreSpans(gold, await tagged("bert")).f1 > 80);
  const weights = "model.safetensors";
  copyFileSync(join(tinyBert("retrained", 2), weights), join(moved, copy, weights));
  refuses(["tag", "--model", "bert", "gold"], /not the weights that the tagger learned on/);
  refuses([...train, "--features", "bert", "--out", "none"], /bert-base-cased is not in the cache/);
});

test("from a list and raw text, a tagger finds names that the list lacks", async () => {
  const listed = list("kinds", (type) => (type === "LOC" ? "Place" : "per"));
  const phrases = file("phrases", vectors.words.slice(0, 160).join("\n"));
  const distant = ["train", "--names", listed, "--vectors", file("v", vectorsText(vectors))];
  succeeds(...distant, "--text", text, "--phrases", phrases, "--units", "16", "--out", "distant");
  const places = (corpus: Corpus, wanted: string) =>
    corpus.map(({ spans }) => ({
      spans: spans.filter(({ type }) => type === wanted).map((span) => ({ ...span, type: "LOC" })),
    }));
  // The list has three quarters of the places.
  assert.ok(scoreSpans(places(gold, "LOC"), places(await tagged("distant"), "Place")).recall > 95);
  const { stderr } = cli(...distant, "--train", file("other", "No name is here."), "--out", "none");
  assert.match(stderr, /none of the listed names occurs/);
  refuses(["train", "--out", "none"], /either --train/);
});

test("project --model tags plain lines and carries the tags over, whatever lines are empty", async () => {
  succeeds(...train, "--features", "characters", "--out", "spelling");
  const target = gold.map(({ tokens, spans }) => ({
    tokens: [...tokens.map((token) => token.replace("word", "mot")), "."],
    spans,
  }));
  const gap = [{ tokens: [], spans: [] }];
  const project = ["project", "--model", "spelling", "--source", lines("en", [...gap, ...gold])];
  const output = succeeds(...project, "--target", lines("fr", [...gap, ...target, ...gap]));
  assert.ok(scoreSpans(target, await openCorpus(file("projected", output))).f1 > 90);
  refuses(
    [...project, "--target", lines("short", target.slice(2))],
    /80 sentences, but .*short has 78/,
  );
});
