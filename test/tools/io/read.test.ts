import assert from "node:assert/strict";
import { test } from "node:test";
import {
  openCorpus,
  openNames,
  openPairs,
  openSentences,
  range,
  type Sentence,
  type Span,
} from "../../../tools/index.js";
import { file, forSeeds } from "../../support.js";

/** Tags in a scheme given as its letters for single, first, middle and last; or in IOB1. */
function tagsIn(scheme: string, { tokens, spans }: Sentence): string[] {
  const tags = tokens.map(() => "O");
  spans.forEach(({ start, end, type }, s) => {
    const touches = s > 0 && spans[s - 1].end === start && spans[s - 1].type === type;
    const letters = scheme === "IOB1" ? (touches ? "BBII" : "IIII") : scheme;
    for (let i = start; i < end; i++)
      tags[i] = `${letters[end - start === 1 ? 0 : i === start ? 1 : i < end - 1 ? 2 : 3]}-${type}`;
  });
  return tags;
}

test("every scheme and layout gives the same spans", () =>
  forSeeds(10, async (random) => {
    const corpus = range(6).map((): Sentence => {
      const tokens = range(3 + random.below(8)).map(
        () => random.sample(["a", "#", "北", "\u3000", "O", "it's"])[0],
      );
      const spans: Span[] = [];
      for (
        let start = random.below(2);
        start < tokens.length;
        start = spans[spans.length - 1].end + random.below(3)
      ) {
        spans.push({
          start,
          end: Math.min(tokens.length, start + 1 + random.below(3)),
          type: random.sample(["PER", "creative-work"])[0],
        });
      }
      return { tokens, spans };
    });
    const layouts: ((token: string, tag: string, i: number) => string)[] = [
      (token, tag) => `${token}\t${tag}\n`,
      (token, tag) => `${token} NN B-NP ${tag} \r\n`,
      (token, tag, i) => `${i === 0 ? "# text = a b\n" : ""}${i + 1}\t${token}\t${tag}\t-\t-\n`,
    ];
    for (const scheme of ["IOB1", "BBII", "SBIE", "UBIL", "SBME"]) {
      for (const layout of layouts) {
        const text = corpus
          .map((one) =>
            tagsIn(scheme, one)
              .map((tag, i) => layout(one.tokens[i], tag, i))
              .join(""),
          )
          .join(" \n\n");
        assert.deepEqual(
          await openCorpus(file("corpus", `\ufeff-DOCSTART- O\n${text.trimEnd()}`)),
          corpus,
        );
      }
    }
  }));

test("bare tags in a row are one entity", async () => {
  const [{ spans }] = await openCorpus(
    file("bare", "Ada Person\nKing Person\nof O\nKent Location\n"),
  );
  assert.deepEqual(spans, [
    { start: 0, end: 2, type: "Person" },
    { start: 3, end: 4, type: "Location" },
  ]);
});

for (const [content, message] of [
  ["a O\nb\nc O\n", /line 2: the token "b" has no tag/],
  ["1\tAda\tB-PER\t-\n".repeat(20) + "2\n", /line 21: the token "2" has no tag/],
  ["a O\nb O\nc X-?\n", /line 3: unreadable tag "X-\?"/],
  ["the DT\ncat NN\n", /line 1: unreadable tags/],
  ["\n\n", /empty/],
  [Buffer.from("a O\ncaf\xe9 O\n", "latin1"), /line 2: this is not UTF-8/],
  ["a O\n".repeat(10_001), /line 1: .*limit of 10,000 tokens/],
] as const) {
  test(`a corpus is refused: ${message.source}`, () =>
    assert.rejects(openCorpus(file("bad", content)), message));
}

test("AutoNER's ties and breaks are read, and a first token like w/o is only a token", async () => {
  const text =
    "<s> O None\nlead I Chemical\nsalt O Chemical\ngout I Disease\nor I None\n<eof> I None\n";
  const spans = [
    { start: 0, end: 2, type: "Chemical" },
    { start: 2, end: 3, type: "Disease" },
  ];
  const tokens = ["lead", "salt", "gout", "or"];
  assert.deepEqual(await openCorpus(file("ties", text)), [{ tokens, spans }]);
  assert.deepEqual(await openSentences([file("tokens", "w/o\nAda\n\nit\n")]), [
    ["w/o", "Ada"],
    ["it"],
  ]);
});

test("pairs with their types in another column need a header", async () => {
  const rows = "LOC;Roma;Rome\nPER;José;Joseph\n";
  await assert.rejects(
    openPairs(file("pairs", rows)),
    /line 1: the source column holds entity types/,
  );
  const [first] = await openPairs(file("pairs", `Type;Target;Source\n${rows}`));
  assert.deepEqual(first, { source: "Rome", target: "Roma", type: "LOC" });
});

test("name lists read the same however a spreadsheet saved them", async () => {
  const expected = new Map([
    ["PER", ["Ada", "Paris"]],
    ["LOC", ["Paris", "Bath, Avon"]],
  ]);
  for (const text of [
    "Ada\tPER\nParis\tPER\nParis\tLOC\nBath, Avon\tLOC\n",
    '\ufeffname,type\r\nAda,per\r\n,\r\n Paris ,Per\r\nParis,LOC\r\n"Bath, Avon",LOC\r\nAda,PER',
    "PER\t\tAda\nPER.\t\tParis\nＬＯＣ\t\tParis\nLOC\t\tBath, Avon\n",
    "My names;\n\nType;Name\nPER;Ada\nPER;Paris\nLOC;Paris\nLOC;Bath,  Avon\n",
  ]) {
    assert.deepEqual(await openNames(file("names", text)), expected);
  }
  await assert.rejects(
    openNames(file("names", "Ada\tPER\nBath\nRome\tLOC\n")),
    /line 2: "Bath" has no type/,
  );
  await assert.rejects(
    openNames(file("names", 'Ada,PER\n"Bath,LOC\n')),
    /line 2: a quotation mark/,
  );
});
