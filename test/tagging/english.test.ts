import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { trainTagger, WordVectors } from "../../lib/index.js";
import { packagePath } from "../../lib/io/paths.js";
import { asBiLstm } from "../../lib/tagging/bilstm-tagger.js";
import { openEnglish, openPacked, savePacked } from "../../lib/tagging/english.js";
import { bracketed, parsed } from "../review/brackets.js";
import { close, file } from "../support.js";

const STORED = packagePath("test", "stored", "packed-tagger-1.json.gz");
const TOY = ["[Ada]PER left [Oslo]LOC", "[Oslo]LOC met [Ada]PER"];

test("english finds the names of news and of the Bible", async () => {
  const expected = [
    "[Angela Merkel]PER met officials of the [World Health Organization]ORG in [Geneva]LOC on Monday .",
    "Shares in [Toyota]ORG fell after the [Japanese]MISC company cut its forecast .",
    "President [Cyril Ramaphosa]PER will visit [Kenya]LOC and [South Sudan]LOC .",
    "Then [Paul]PER and [Barnabas]PER went up to [Jerusalem]LOC .",
    "The rain stopped before noon .",
    "",
  ];
  const english = await openEnglish();
  const sentences = expected.map((text) => (text ? parsed(text) : { tokens: [] }));
  assert.deepEqual((await english.tag(sentences)).map(bracketed), expected);
  assert.deepEqual(english.types, ["LOC", "MISC", "ORG", "PER"]);
  assert.ok(statSync(packagePath("data", "models", "english.json.gz")).size < 6e6);
});

test("packing keeps the vectors and rounds the weights, and refuses vectors that it would change", async () => {
  const trained = (values: number[]) =>
    trainTagger(TOY.map(parsed), TOY.map(parsed), {
      vectors: new WordVectors(["ada", "zürich"], 2, Float32Array.from(values)),
      units: 4,
      epochs: 1,
      threads: 1,
    });
  const path = file("packed.json.gz", "");
  const original = asBiLstm(await trained([-12, 0, 1, 12]));
  await savePacked(path, original);
  const copy = asBiLstm(await openPacked(path));
  assert.deepEqual(copy.vectors.words, original.vectors.words);
  assert.deepEqual(copy.vectors.matrix, original.vectors.matrix);
  close(copy.network.parameters.weights, original.network.parameters.weights, 1 / 256);
  for (const value of [0.5, 13])
    await assert.rejects(savePacked(path, await trained([value, 0, 1, 2])), /not quantised/);
});

test("a packed tagger of version 1 tags as it did", async () => {
  const tagger = await openPacked(STORED);
  assert.deepEqual((await tagger.tag(TOY.map(parsed))).map(bracketed), TOY);
});

test("a packed tagger that is damaged or too new is refused", async () => {
  const text = gunzipSync(readFileSync(STORED)).toString();
  for (const [from, to, message] of [
    ['"levels":"', '"levels":"m', /damaged/],
    ['"weights":[', '"weights":[0,', /damaged/],
    ['"version":1', '"version":2', /newer namesphere/],
  ] as const)
    await assert.rejects(openPacked(file("changed.json", text.replace(from, to))), message);
});
