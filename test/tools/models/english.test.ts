import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { filled, withHyphensJoined } from "../../../data/recipes/english/derive.js";
import { savePacked } from "../../../data/recipes/english/pack.js";
import { range } from "../../../lib/numeric/arrays.js";
import { Random } from "../../../lib/numeric/random.js";
import { asBiLstm } from "../../../lib/tagging/bilstm-tagger.js";
import {
  type Corpus,
  openCorpus,
  saveTagger,
  trainTagger,
  WordVectors,
} from "../../../tools/index.js";
import { packagePath } from "../../../tools/io/files/paths.js";
import { fileSource } from "../../../tools/io/files/read.js";
import { openTagger } from "../../../tools/models/taggers/open.js";
import { parsePacked } from "../../../tools/models/taggers/packed.js";
import { close, file, folder } from "../../support.js";
import { bracketed, parsed } from "../learn/brackets.js";

const STORED = packagePath("test", "stored", "packed-tagger-1.json.gz");
const TOY = ["[Ada]PER left [Oslo]LOC", "[Oslo]LOC met [Ada]PER"];

test("english finds the names of news and of the Bible", async () => {
  const expected = [
    "[Angela Merkel]PER met officials of the [World Health Organization]ORG in [Geneva]LOC on Monday .",
    "Shares in [Toyota]ORG fell after the [Japanese]MISC company cut its forecast .",
    "President [Cyril Ramaphosa]PER will visit [Kenya]LOC and [South Sudan]LOC .",
    "Then [Paul]PER and [Barnabas]PER went up to [Jerusalem]LOC .",
    "[John Smith]PER left [Oslo]LOC .",
    "The rain stopped before noon .",
    "",
  ];
  const english = await openTagger("english");
  const sentences = expected.map((text) => (text ? parsed(text) : { tokens: [] }));
  assert.deepEqual((await english.tag(sentences)).map(bracketed), expected);
  assert.deepEqual(english.types, ["LOC", "MISC", "ORG", "PER"]);
  assert.ok(statSync(packagePath("data", "models", "english.json.gz")).size < 6e6);
});

/** Runs `tag --model english` on prose, with no network, cache or data sets. */
function tagOffline(prose: string): Promise<Corpus> {
  const empty = mkdtempSync(join(folder, "empty-"));
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [
      packagePath("dist/tools/cli/main.js"),
      "tag",
      "--model",
      "english",
      "--text",
      file("prose.txt", prose),
    ],
    {
      cwd: folder,
      encoding: "utf8",
      env: {
        ...process.env,
        NAMESPHERE_OFFLINE: "1",
        NAMESPHERE_CACHE: empty,
        NAMESPHERE_DATA: empty,
        HF_HUB_CACHE: empty,
      },
    },
  );
  assert.equal(status, 0, stderr);
  assert.deepEqual(readdirSync(empty), []);
  return openCorpus(file("prose.bio", stdout));
}

test("tag --model english reads prose offline, with an empty cache", async () => {
  const prose =
    "Maria Okafor joined Microsoft in Nairobi last spring. I asked her why.\n\n" +
    "“It’s closer to Uganda,” Okafor told the BBC.\n";
  const names = (await tagOffline(prose)).map(({ tokens, spans }) =>
    spans.map(({ start, end, type }) => `${tokens.slice(start, end).join(" ")}/${type}`),
  );
  assert.deepEqual(names, [
    ["Maria Okafor/PER", "Microsoft/ORG", "Nairobi/LOC"],
    [],
    ["Uganda/LOC", "Okafor/PER", "BBC/ORG"],
  ]);
});

test("a folder named english wins over the shipped tagger, and a file of that name does not", async (t) => {
  const before = process.cwd();
  t.after(() => process.chdir(before));
  const withFolder = mkdtempSync(join(folder, "own-"));
  const lessons = range(40).map(() => parsed("[Ada]CAT left [Oslo]DOG"));
  const own = await trainTagger(lessons, lessons, {
    features: ["characters"],
    units: 4,
    epochs: 1,
    threads: 1,
  });
  await saveTagger(join(withFolder, "english"), own);
  process.chdir(withFolder);
  assert.deepEqual((await openTagger("english")).types, ["CAT", "DOG"]);

  const withFile = mkdtempSync(join(folder, "own-"));
  writeFileSync(join(withFile, "english"), "");
  process.chdir(withFile);
  assert.deepEqual((await openTagger("english")).types, ["LOC", "MISC", "ORG", "PER"]);
});

test("the recipe's templates give tokens and tags, and hyphens join as in newswire", () => {
  const stocks = { town: ["New York"], rest: ["met [PER Ada Byron ] ."] };
  assert.deepEqual(filled("The_[ORG <town> Times ] <rest>", stocks, new Random(1)), [
    { tokens: ["The"], type: "O" },
    { tokens: ["New", "York", "Times"], type: "ORG" },
    { tokens: ["met"], type: "O" },
    { tokens: ["Ada", "Byron"], type: "PER" },
    { tokens: ["."], type: "O" },
  ]);
  assert.deepEqual(
    withHyphensJoined(filled("[LOC Paris ] - based [PER Jean - Luc Roy ]", {}, new Random(1))),
    [
      { tokens: ["Paris-based"], type: "MISC" },
      { tokens: ["Jean-Luc", "Roy"], type: "PER" },
    ],
  );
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
  const copy = asBiLstm(await parsePacked(fileSource(path)));
  assert.deepEqual(copy.vectors.words, original.vectors.words);
  assert.deepEqual(copy.vectors.matrix, original.vectors.matrix);
  close(copy.network.parameters.weights, original.network.parameters.weights, 1 / 256);
  for (const value of [0.5, 13])
    await assert.rejects(savePacked(path, await trained([value, 0, 1, 2])), /not quantised/);
});

test("a packed tagger of version 1 tags as it did", async () => {
  const tagger = await parsePacked(fileSource(STORED));
  assert.deepEqual((await tagger.tag(TOY.map(parsed))).map(bracketed), TOY);
});

test("a packed tagger that is damaged or too new is refused", async () => {
  const text = gunzipSync(readFileSync(STORED)).toString();
  for (const [from, to, message] of [
    ['"levels":"', '"levels":"m', /damaged/],
    ['"weights":[', '"weights":[0,', /damaged/],
    ['"version":1', '"version":2', /newer namesphere/],
  ] as const)
    await assert.rejects(
      parsePacked(fileSource(file("changed.json", text.replace(from, to)))),
      message,
    );
});
