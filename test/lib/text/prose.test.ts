import assert from "node:assert/strict";
import { test } from "node:test";
import { sentencesOf } from "../../../lib/text/prose.js";
import { openCorpus, range, tokenise } from "../../../tools/index.js";
import { file, forSeeds } from "../../support.js";

test("Chinese is cut into words, and keeps its characters", () => {
  assert.deepEqual(tokenise("我們在北京學習"), ["我們", "在", "北京", "學習"]);
});

test("a stop ends a sentence, unless it is an abbreviation's", () => {
  const cut = sentencesOf(`Dr. Li left the U.S. (at last!) Why? It's Li's home.`);
  assert.deepEqual(
    cut.map((sentence) => sentence.map(({ token }) => token).join(" ")),
    ["Dr. Li left the U.S. ( at last ! )", "Why ?", "It 's Li 's home ."],
  );
});

test("tokens lie where they say, and leave out only spaces", () =>
  forSeeds(200, (random) => {
    const pieces = [
      "Mr",
      ".",
      " ",
      "e\u0301",
      "😀",
      "北京",
      "學習",
      "'s",
      "-",
      "3",
      "\u00a0",
      "\u200d",
      "।",
      "ภาษา",
      "’",
    ];
    const text = range(12)
      .map(() => pieces[random.below(pieces.length)])
      .join("");
    const tokens = sentencesOf(text, { byCharacter: random.below(2) > 0 }).flat();
    for (const { token, start, end } of tokens) assert.equal(text.slice(start, end), token);
    assert.equal(tokens.map(({ token }) => token).join(""), text.replace(/\s/g, ""));
  }));

const read = async (text: string) =>
  (await openCorpus(file("corpus", text))).map(({ tokens, spans }) => [tokens.join(" "), spans]);

test("OntoNotes' brackets give spans", async () => {
  const rows = [
    ["Ada", "(PERSON*"],
    ["Li", "*)"],
    ["saw", "*"],
    ["Oslo", "(GPE)"],
  ].map(([word, name], i) => `nw/a/00/a_1  0  ${i}  ${word}  NN  *  -  -  -  -  ${name}  *  -\n`);
  assert.deepEqual(
    await read(`#begin document (nw/a/00/a_1); part 000\n${rows.join("")}\n#end document\n`),
    [
      [
        "Ada Li saw Oslo",
        [
          { start: 0, end: 2, type: "PERSON" },
          { start: 3, end: 4, type: "GPE" },
        ],
      ],
    ],
  );
});

test("word/tag lines give what a character a line gives", async () => {
  assert.deepEqual(
    await read("李明/nr 在/o 北京/ns\n"),
    await read("李 B-PER\n明 I-PER\n在 O\n北 B-LOC\n京 I-LOC\n"),
  );
});
