import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { text as whole } from "node:stream/consumers";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import {
  type Corpus,
  openCorpus,
  openNames,
  openSentences,
  range,
  type Span,
} from "../../../tools/index.js";
import { corpusFormats, corpusText, outputLines } from "../../../tools/io/corpora/write.js";
import { openText } from "../../../tools/io/datasets/texts.js";
import { tableText } from "../../../tools/io/formats/table.js";
import { file, folder, forSeeds } from "../../support.js";

const expected: Corpus = [
  {
    tokens: ["Ada", "King", "saw", "Oslo"],
    spans: [
      { start: 0, end: 2, type: "PER" },
      { start: 3, end: 4, type: "LOC" },
    ],
  },
  { tokens: ["Rain", "fell"], spans: [] },
];
const rows = [
  ["Ada", "B-PER", 1, 1],
  ["King", "I-PER", 1, 2],
  ["saw", "O", 1, 3],
  ["Oslo", "B-LOC", 1, 4],
  ["Rain", "O", 2, 1],
  ["fell", "O", 2, 2],
] as const;
type Row = (token: string, tag: string, sentence: number, index: number) => string;
const unbroken = (row: Row): string =>
  rows.map(([token, tag, sentence, index]) => `${row(token, tag, sentence, index)}\n`).join("");
const broken = (row: Row): string =>
  unbroken((token, tag, s, i) => `${s === 2 && i === 1 ? "\n" : ""}${row(token, tag, s, i)}`);
const conllu = (misc: Row): string =>
  broken((token, tag, s, i) => `${i}\t${token}\t_\tX\t_\t_\t0\tdep\t_\t${misc(token, tag, s, i)}`);
const jsonLines = (...values: unknown[]): string =>
  values.map((value) => `${JSON.stringify(value)}\n`).join("");
const text = "Ada King saw Oslo";
const task = (words: string, ...values: object[]) => ({
  data: { text: words },
  annotations: [
    { was_cancelled: true, result: [] },
    { result: values.map((value) => ({ type: "labels", value })) },
  ],
});
const brackets: Record<string, string> = { Ada: "(e1-PER-new", King: "e1)", Oslo: "(e2-LOC)" };
const webAnno: Record<string, string> = { Ada: "PER[1]", King: "PER[1]", Oslo: "LOC" };

const layouts: Record<string, string> = {
  "tags before chunks and lemmas": broken((token, tag) => `${token} ${tag} B-NP ${token}`),
  "an unused layer": broken((token, tag) => `${token}\t${tag}\tO\t`),
  "a header that decides": `token\tner\tnested\n${broken((token, tag) => `${token}\t${tag}\tB-X`)}`,
  "placeholders for O": `# global.columns = ID FORM NE\n${broken((token, tag, _, i) => `${i}\t${token}\t${tag.replace(/^O/, "*")}`)}`,
  "sentence numbers first": unbroken((token, tag, s) => `${s}\t${token}\t${tag}`),
  "sentence numbers last": unbroken((token, tag, s) => `${token} ${tag} ${s}`),
  "sentence and token numbers": unbroken((token, tag, s, i) => `${s}\t${i}\t${token}\t${tag}`),
  "token numbers alone": unbroken((token, tag, _, i) => `${i}\t${token}\t${tag}`),
  "pandas' index": `\tsentence_id\twords\tlabels\n${unbroken((token, tag, s, i) => `${10 * s + i}\t${s}\t${token}\t${tag}`)}`,
  "a spreadsheet with a title": `My corpus;;\n\nSentence #;Word;Tag\n${unbroken((token, tag, s, i) => `${i === 1 ? `Sentence: ${s}` : ""};"${token}";${tag}`)}`,
  "commas without a header": broken((token, tag) => `${token},${tag}`),
  "quotes between tabs": broken((token, tag) => `"${token}"\t"${tag}"`),
  "a type in two cases": broken((token, tag) => `${token} ${tag.replace("I-PER", "i-per")}`),
  "an empty row in a numbered sentence": `sentence,token,tag\n${unbroken((token, tag, s, i) => `${i === 2 ? ",,\n" : ""}${s},${token},${tag}`)}`,
  "a stop for the dash": broken((token, tag) => `${token} ${tag.replace("-", ".")}`),
  "the tag first": broken((token, tag) => `${tag}\t${token}`),
  "a language prefix": broken((token, tag) => `en:${token}\t${tag}`),
  "the role last": broken((token, tag) => `${token}\t${tag.split("-").reverse().join("_")}`),
  "an empty token": broken((token, tag) =>
    token === "Ada" ? "\tB-PER\nAda\tI-PER" : `${token}\t${tag}`,
  ),
  "CoNLL-U with tags": conllu((_, tag) => (tag === "O" ? "_" : `SpaceAfter=No|NER=${tag}`)),
  "CoNLL-U with a key of its own": conllu((_, tag) => `Gloss=x|Mention=${tag}`),
  "CoNLL-U with no key": conllu((_, tag) => `${tag}|SpaceAfter=No`),
  "tags without a dash": broken((token, tag) => `${token} ${tag.replace("-", "")}`),
  "spaces as tokens": `## a-1\t<Ada:PER> saw\n${broken((token, tag) => `${token}\t${tag}${token === "saw" ? "\n \tO" : ""}`)}`,
  "spaces as tokens, between spaces": broken(
    (token, tag) => `${token} ${tag}${token === "saw" ? "\n  O" : ""}`,
  ),
  "marks of documents, without blank lines": unbroken(
    (token, tag, _, i) => `${i === 1 ? "-DOCSTART- O\n" : ""}${token} ${tag}`,
  ),
  "stray carriage returns": broken((token, tag) => `${token}\r\t${tag}`),
  "CoNLL-U with brackets": conllu((token) =>
    token in brackets ? `Entity=${brackets[token]}` : "_",
  ),
  "WebAnno TSV": `#FORMAT=WebAnno TSV 3.3\n#T_SP=de.tudarmstadt.x.NamedEntity|identifier|value\n\n${broken((token, _, s, i) => `${s}-${i}\t0-1\t${token}\t_\t${token in webAnno ? webAnno[token] : "_"}\t`)}`,
  "doccano's objects": jsonLines(
    {
      text,
      entities: [
        { start_offset: 13, end_offset: 17, label: "LOC" },
        { start_offset: 0, end_offset: 9, label: "PER" },
      ],
    },
    { text: "Rain fell", entities: [] },
  ),
  "spaCy's pairs": JSON.stringify(
    [
      [
        `${text}\nRain fell`,
        {
          entities: [
            [0, 8, "PER"],
            [13, 17, "LOC"],
          ],
        },
      ],
    ],
    null,
    1,
  ),
  Prodigy: jsonLines(
    {
      text,
      spans: [
        { start: 0, end: 8, label: "PER" },
        { start: 13, end: 17, label: "LOC" },
      ],
    },
    { text: "No", spans: [], answer: "reject" },
    { text: "Rain fell", answer: "accept" },
  ),
  "Label Studio": JSON.stringify([
    task(text, { start: 0, end: 8, labels: ["PER"] }, { start: 13, end: 17, labels: ["LOC"] }),
    task("Rain fell"),
  ]),
  "Label Studio's taxonomy, in one of several fields": JSON.stringify([
    {
      data: { text: "Of Ada King", body: text },
      annotations: [
        {
          result: [
            { type: "taxonomy", value: { taxonomy: [["News"]] } },
            {
              type: "taxonomy",
              value: { start: 0, end: 8, text: "Ada King", taxonomy: [["PER"]] },
            },
            {
              type: "taxonomy",
              value: { start: 13, end: 17, text: "Oslo", taxonomy: [["Name", "LOC"]] },
            },
          ],
        },
      ],
    },
    { data: { text: "Weather", body: "Rain fell" }, annotations: [{ result: [] }] },
  ]),
  "Label Studio's short JSON": JSON.stringify([
    {
      id: 1,
      annotator: 1,
      story: text,
      names: [
        { start: 0, end: 8, labels: ["PER"] },
        { start: 13, end: 17, labels: ["LOC"] },
      ],
    },
    { id: 2, annotator: 1, story: "Rain fell" },
    { id: 2, annotator: 2, story: "Rain fell" },
  ]),
};

for (const [name, content] of Object.entries(layouts)) {
  test(`a corpus and its tokens are read from ${name}`, async () => {
    const path = file("corpus", content);
    assert.deepEqual(await openCorpus(path), expected);
    if (name === "Prodigy") return;
    const tokens = expected.map((sentence) => sentence.tokens);
    assert.deepEqual(await openSentences([path]), tokens);
    const lines: string[] = [];
    for await (const batch of openText([path])) lines.push(...batch);
    assert.deepEqual(lines, [text, "Rain fell"]);
  });
}

test("brat's offsets count code points and carriage returns", async () => {
  mkdirSync(join(folder, "brat"));
  file("brat/a.txt", "😀 Rain\r\nOslo's Mr. Li. Bo left");
  const path = file(
    "brat/a.ann",
    "T1\tLOC 8 12\tOslo\nT2\tPER 19 25\tLi. Bo\nR1\tIn Arg1:T2 Arg2:T1\n",
  );
  const corpus = await openCorpus(path);
  assert.deepEqual(corpus[1], {
    tokens: ["Oslo", "'s", "Mr.", "Li", ".", "Bo", "left"],
    spans: [
      { start: 0, end: 1, type: "LOC" },
      { start: 3, end: 6, type: "PER" },
    ],
  });
  assert.deepEqual(await openCorpus(join(folder, "brat")), corpus);
});

test("offsets are read as their tool counted them", async () => {
  const story = "😀😀 Zoë\r\nsaw\r\nNgono in Édéa today";
  const countings = [
    (part: string) => Array.from(part).length,
    (part: string) => part.length,
    (part: string) => Array.from(part.replaceAll("\r", "")).length,
    (part: string) => part.replaceAll("\r", "").length,
    (part: string) => Buffer.byteLength(part),
  ];
  const names = ["Zoë", "Ngono", "Édéa"];
  for (const size of countings) {
    const label = names.map((name) => {
      const start = size(story.slice(0, story.indexOf(name)));
      return [start, start + size(name), "NAME"];
    });
    const corpus = await openCorpus(file("json", jsonLines({ text: story, label })));
    const found = corpus.flatMap(({ tokens, spans }) =>
      spans.map(({ start, end }) => tokens.slice(start, end).join(" ")),
    );
    assert.deepEqual(found, names);
  }
});

test("what only looks like a mark, a prefix or a role is kept", async () => {
  const read = (content: string) => openCorpus(file("corpus", content));
  const [{ tokens }] = await read("-DOCSTART- O\n\nType O\n-DOCSTART- O\nfirst O\n");
  assert.deepEqual(tokens, ["Type", "-DOCSTART-", "first"]);
  assert.deepEqual(await read("re:Invent BRAND\nre:Mars EVENT\nre:do O\n"), [
    {
      tokens: ["re:Invent", "re:Mars", "re:do"],
      spans: [
        { start: 0, end: 1, type: "BRAND" },
        { start: 1, end: 2, type: "EVENT" },
      ],
    },
  ]);
});

test("UTF-16 is read in either order of bytes", async () => {
  const bytes = Buffer.from(`\ufeff${broken((token, tag) => `${token}\t${tag}\r`)}`, "utf16le");
  assert.deepEqual(await openCorpus(file("corpus", bytes)), expected);
  assert.deepEqual(await openCorpus(file("corpus", bytes.swap16())), expected);
});

test("an entity inside a word cuts it, and one inside another is left out aloud", async () => {
  const label = [
    [1, 5, "PER"],
    [0, 1, "LOC"],
    [1, 5, "ORG"],
  ];
  const warning = once(process, "warning");
  assert.deepEqual(await openCorpus(file("json", jsonLines({ text: "uZuma", label }))), [
    {
      tokens: ["u", "Zuma"],
      spans: [
        { start: 0, end: 1, type: "LOC" },
        { start: 1, end: 2, type: "PER" },
      ],
    },
  ]);
  assert.match(String(await warning), /overlap another/);
});

test("layers need a column, and numbers their names", async () => {
  const layers = file(
    "layers",
    broken((token, tag, _, i) => `${i}\t${token}\t${tag}\tB-X`),
  );
  await assert.rejects(openCorpus(layers), /line 1: .* 3, 4; choose one with --column/);
  assert.deepEqual(await openCorpus(layers, { column: 3 }), expected);
  await assert.rejects(openCorpus(layers, { column: 5 }), /only 4 columns/);
  const tagNames = ["O", "B-PER", "I-PER", "B-LOC"];
  for (const content of [
    broken((token, tag) => `${token}\t${tagNames.indexOf(tag)}`),
    jsonLines(
      { tokens: expected[0].tokens, ner_tags: [1, 2, 0, 3] },
      { tokens: expected[1].tokens, ner_tags: [0, 0] },
    ),
  ]) {
    await assert.rejects(openCorpus(file("numbers", content)), /--tag-names/);
    assert.deepEqual(await openCorpus(file("numbers", content), { tagNames }), expected);
  }
});

for (const [content, message] of [
  ["Ada King saw Oslo at last.\nRain fell on it.\n", /line 1: this is running text/],
  ["Ada B-PER\nsaw O\nOslo B-LOC\nNew Bell\n", /line 4: unreadable tag "Bell"/],
  ["Ada PER\nsaw O\nit O\nOslo LOC\nrain fell\n", /line 5: unreadable tag "fell"/],
  ["Ada NNP B-NP\nsaw VBD B-VP\nit PRP B-NP\n", /not entity tags/],
  ["Ada\tB-PER\nKing\tI-PER\tB-X\nsaw\tO\n", /line 2: .*--column/],
  ['word,tag\nAda,B-PER\n",O\nsaw,O\n",O\n', /line 3: a quotation mark/],
  [
    '{"tokens":["a"],"ner_tags":["O"]}\n{"tokens":["a"],"ner_tags":[]}',
    /line 2: .*1 tokens, but 0/,
  ],
  ['{"text":"😀 Ada x","spans":[{"start":1,"end":4,"label":"P","text":"Ada"}]}', /code points/],
  ['{"text":"Ada saw Oslo","label":[[0,2,"PER"],[8,11,"LOC"]]}', /offsets 0–2 .* one past/],
  [JSON.stringify([task("s3://news/1.txt", { start: 0, end: 2, labels: ["P"] })]), /an address/],
  ['{"a":"Ada King","b":"Bo Jones","ner":[[0,3,"PER"]]}', /any of "a", "b" may hold the text/],
  ["Ada B-PER O\nsaw O O\nOslo B-LOC B-NP\n", /--column/],
  [conllu((_, tag) => `Gold=${tag}|Guess=${tag}`), /several keys .* Gold, Guess/],
  ['{"text":"Ada","label":[[0,4,"PER"]]}', /line 1: the offsets 0–4/],
  ['{"text":"Ada"}', /expected "tokens"/],
  ["123|t|A title\n", /PubTator/],
  ['<?xml version="1.0"?><xmi:XMI/>', /UIMA XMI/],
  [gzipSync("\n".repeat(2 ** 23)), /blank lines .* limit/],
] as const) {
  test(`a corpus is refused: ${message.source}`, () =>
    assert.rejects(openCorpus(file("bad", content)), message));
}

test("every format is read back as it was written", () =>
  forSeeds(60, async (random) => {
    const words = [
      "#",
      "@Accra",
      "'=1",
      "-",
      '"',
      ",",
      "New Bell",
      "😀",
      "O",
      "1",
      "U.S.",
      ".",
      "word",
      "\u3000",
      "a=b",
      "北京",
    ];
    const corpus: Corpus = range(1 + random.below(4)).map(() => {
      const tokens = range(1 + random.below(6)).map(() => random.sample(words)[0]);
      const spans: Span[] = [];
      for (let start = random.below(2); start < tokens.length; start += 2 + random.below(2)) {
        const end = Math.min(tokens.length, start + 1 + random.below(2));
        const type = random.sample(["PER", "RAIL FIRM", "R&D"])[0];
        if (!tokens.slice(start, end).includes("\u3000")) spans.push({ start, end, type });
      }
      return { tokens, spans };
    });
    for (const format of corpusFormats) {
      const written = await whole(corpusText([corpus.slice(0, 1), [], corpus.slice(1)], format));
      assert.deepEqual(await openCorpus(file("written", written)), corpus, written);
      const lastLine = written.split("\n")[(outputLines(corpus, format).flat().at(-1) ?? 0) - 1];
      assert.ok(lastLine.includes(corpus[corpus.length - 1].tokens.at(-1) ?? "?"), written);
    }
  }));

test("spaCy's words spell the text, and those that are only gaps are not read back", async () => {
  const text = " Ada  King\u00a0left\n\u200eOslo. ";
  const places = [...text.matchAll(/\w+|\./g)].map(({ 0: { length }, index }) => ({
    start: index,
    end: index + length,
  }));
  const sentence = { tokens: ["Ada", "King", "left", "Oslo", "."], spans: expected[0].spans };
  const origin = { passage: { text }, places };
  const written = await whole(corpusText([[{ ...sentence, origin }]], "spacy"));
  const { words, spaces } = JSON.parse(written) as { words: string[]; spaces: boolean[] };
  assert.equal(words.map((word, i) => (spaces[i] ? `${word} ` : word)).join(""), text);
  assert.deepEqual(await openCorpus(file("written", written)), [sentence]);
});

test("names that are guarded from spreadsheets come back as they were", async () => {
  const names = ["@Accra", "'=x", "'t Zand", "-1"];
  for (const csv of [true, false]) {
    const written = tableText(
      names.map((name) => [name, "RAIL FIRM"]),
      csv,
    );
    assert.doesNotMatch(written, /^\ufeff?[-=@]/m);
    assert.deepEqual(await openNames(file("names", written)), new Map([["RAIL FIRM", names]]));
  }
});

test("stray quotes swallow no names", async () => {
  const many = range(300_000)
    .map((i) => `A rather long name ${i}\tPER\n`)
    .join("");
  const names = await openNames(file("names", `"Ada\tPER\n${many}`));
  assert.equal(names.get("PER")?.length, 300_001);
  const two = await openNames(file("names", '"Ada\tPER\nEve\tPER\nBo"\tPER\n'));
  assert.deepEqual(two.get("PER"), ['"Ada', "Eve", 'Bo"']);
  await assert.rejects(
    openNames(file("names", 'Li,PER\n"Ada,PER\nBo",PER\n')),
    /line 2: a quotation/,
  );
});
