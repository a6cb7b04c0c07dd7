import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import {
  type Aligner,
  dictionaryTagger,
  type Feature,
  formatCorpus,
  hmmAligner,
  learn,
  openCorpus,
  openTagger,
  parsePharaoh,
  project,
  saveTagger,
  scoreSpans,
  trainFromNames,
  trainTagger,
} from "../../tools/index.js";
import { packagePath } from "../../tools/io/files/paths.js";
import { taggerModel } from "../../tools/tfjs.js";
import { names, toyCorpus, vectors } from "../lib/tagging/toy.js";
import { cli, close, file, folder, refuses } from "../support.js";
import { toyCorpus as toyLanguage, toyTranslations } from "../tools/learn/toy.js";

const source = [{ tokens: ["aa", "bb", "cc"], spans: [{ start: 0, end: 1, type: "PER" }] }];
const target = [{ tokens: ["xx", "yy", "zz"], spans: [] }];

test("an entity goes wherever the given links lead", () => {
  for (const [links, start] of [
    ["0-2 1-1 2-0", 2],
    ["0-1 1-0 2-2\r\n", 1],
  ] as const)
    assert.deepEqual(
      project(source, target, { aligner: parsePharaoh(links) })[0].spans.map((span) => [
        span.start,
        span.end,
      ]),
      [[start, start + 1]],
    );
});

test("our own links, cut down to a Pharaoh file, project about as well as the HMM itself", async () => {
  const [english, french] = await Promise.all(
    ["english", "french"].map((name) =>
      openCorpus(packagePath("data", "samples", `${name}.conll`)),
    ),
  );
  const lines = hmmAligner(
    english.map(({ tokens }, s) => ({ source: tokens, target: french[s].tokens })),
  ).map((links) =>
    links
      .filter(({ weight = 1 }) => weight > 0.3)
      .map((link) => `${link.source}-${link.target}`)
      .join(" "),
  );
  const f1 = (aligner: Aligner) => scoreSpans(french, project(english, french, { aligner })).f1;
  assert.ok(f1(parsePharaoh(lines.join("\n"))) > f1(hmmAligner) - 8);
});

test("project --links takes a file, and refuses one that does not fit by its line", () => {
  const args = [
    "project",
    "--source",
    file("s", formatCorpus(source)),
    "--target",
    file("t", "xx\nyy\nzz\n"),
    "--links",
  ];
  assert.match(cli(...args, file("links", "0-2 1-1 2-0\n")).stdout, /zz\sB-PER/);
  refuses(
    [...args, file("links", "0-3\n")],
    /links, line 1: the link 0-3 lies outside a pair of 3 and 3 tokens/,
  );
  refuses([...args, file("links", "0:1\n")], /links, line 1: expected a link such as 0-1/);
  refuses([...args, file("links", "0-1\n0-1\n")], /has 2 lines, but there are 1 pairs/);
});

test("a user's tagger teaches learn, and one that breaks its contract is told how", async () => {
  const teacher = dictionaryTagger(
    new Map([["LOC", "Paris London Kenya Brazil Canada Berlin".split(" ")]]),
  );
  const options = { encoder: "none", without: ["english-sentences" as const] };
  const inputs = { translations: toyTranslations(150) };
  const { tagger } = await learn(inputs, { ...options, teacher });
  const { types } = scoreSpans(toyLanguage(50, 3), await tagger.tag(toyLanguage(50, 3)));
  assert.ok(types.LOC.recall > 60 && types.PER.recall === 0, JSON.stringify(types));
  const mute = { types: ["LOC"], tag: () => Promise.resolve([]) };
  await assert.rejects(
    learn(inputs, { ...options, teacher: mute }),
    /the teacher must give a list of "spans"/,
  );
});

test("tag runs a user's module", () => {
  const module = (end: number) =>
    `export default { types: ["X"], tag: async (all) => all.map(() => ({ spans: [{ start: 0, end: ${end}, type: "X" }] })) };`;
  const tokens = file("tokens", "aa\nbb\n");
  assert.match(
    cli("tag", "--model", file("mine.mjs", module(1)), tokens).stdout,
    /^aa\sB-X\nbb\sO/,
  );
  refuses(
    ["tag", "--model", file("long.mjs", module(3)), tokens],
    /the output of the default export of .*long.mjs/,
  );
  refuses(["tag", "--model", file("empty.mjs", ""), tokens], /empty.mjs is no tagger/);
});

test("a user's feature is learned from, and asked for again by a saved tagger", async () => {
  const feature: Feature = {
    name: "stem",
    size: 2,
    of: (tokens) =>
      tokens.map((token) => ["person", "place"].map((stem) => Number(token.startsWith(stem)))),
  };
  const train = (features: Feature[]) =>
    trainTagger(toyCorpus(100, 1), toyCorpus(20, 2), { features, epochs: 15 });
  const tagger = await train([feature]);
  const gold = toyCorpus(50, 3);
  assert.ok(scoreSpans(gold, await tagger.tag(gold)).f1 > 90);
  const path = join(folder, "with-feature");
  await saveTagger(path, tagger);
  assert.deepEqual(
    await (await openTagger(path, { features: [feature] })).tag(gold),
    await tagger.tag(gold),
  );
  await assert.rejects(openTagger(path), /your own feature "stem", of size 2/);
  await assert.rejects(train([{ ...feature, size: 3 }]), /"stem" must give 3 finite number/);
});

test("asked for confidences, each tagger gives the same entities with their probabilities", async () => {
  const gold = toyCorpus(300, 3);
  const options = { vectors, features: ["vectors" as const], epochs: 5 };
  const taggers = [
    await trainTagger(toyCorpus(100, 1), toyCorpus(20, 2), options),
    await trainFromNames(
      toyCorpus(200, 1).map(({ tokens }) => tokens),
      names,
      options,
    ),
  ];
  for (const tagger of taggers) {
    const scored = await tagger.tag(gold, { confidence: true });
    const bare = scored.map(({ tokens, spans }) => ({
      tokens,
      spans: spans.map(({ start, end, type }) => ({ start, end, type })),
    }));
    assert.deepEqual(bare, await tagger.tag(gold));
    const confidences = scored.flatMap(({ spans }) =>
      spans.map(({ confidence = NaN }) => confidence),
    );
    assert.ok(confidences.length > 100 && confidences.every((chance) => chance > 0 && chance <= 1));
  }
  // A sentence of one word has one tag, whose probability follows from its loss.
  const words = await taggers[0].tag([{ tokens: ["place90"] }, { tokens: ["person3"] }], {
    confidence: true,
  });
  const model = await taggerModel(taggers[0]);
  for (const word of words)
    close(
      word.spans[0].confidence ?? NaN,
      Math.exp(-(await model.batch([word])).loss().dataSync()[0]),
    );
});
