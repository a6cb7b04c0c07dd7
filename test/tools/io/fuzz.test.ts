// Damaged copies of good files: a reader may accept one or refuse it, and do nothing else.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import {
  InputError,
  openCorpus,
  openNames,
  openPairs,
  openSentences,
  openVectors,
  type Random,
} from "../../../tools/index.js";
import { openParallel } from "../../../tools/io/datasets/parallel.js";
import { file, forSeeds } from "../../support.js";

process.removeAllListeners("warning");
const PIECES = [
  "\n",
  "\n\n",
  "\r",
  "\t",
  " ",
  '"',
  ",",
  ";",
  "#",
  "-",
  "B-",
  "\0",
  "\ufeff",
  "é",
  "1e99",
];

function damaged(good: Buffer, random: Random): Buffer {
  let bytes = good;
  for (let edits = 1 + random.below(3); edits > 0; edits--) {
    const at = random.below(bytes.length + 1);
    const from = random.below(bytes.length + 1);
    const put = [
      Buffer.from(PIECES[random.below(PIECES.length)]),
      Buffer.of(random.below(256)),
      bytes.subarray(from, from + random.below(30)),
      Buffer.of(),
    ][random.below(4)];
    const cut = random.below(10) === 0 ? bytes.length : random.below(6);
    bytes = Buffer.concat([bytes.subarray(0, at), put, bytes.subarray(at + cut)]);
  }
  return bytes;
}

const floats = (...values: number[]) => Buffer.from(Float32Array.from(values).buffer);
const vectors = "3 2\nthe 0.5 -1e-2\nNew York 1 2\né 3.25 4\n";
const readers: Record<
  string,
  [sound: (path: string) => Promise<boolean>, ...good: (string | Buffer)[]]
> = {
  vectors: [
    async (path) => {
      const { words, matrix } = await openVectors(path);
      return words.length > 0 && matrix.every(Number.isFinite);
    },
    vectors,
    vectors.slice(4).replace("New ", ""),
    gzipSync(vectors),
    Buffer.concat([Buffer.from("2 2\nthe "), floats(0.5, -1), Buffer.from("\nof "), floats(2, 3)]),
  ],
  corpora: [
    async (path) =>
      (await openCorpus(path)).every(
        ({ tokens, spans }) =>
          tokens.length > 0 &&
          tokens.every((token) => typeof token === "string") &&
          spans.every(
            ({ start, end }, i) =>
              start >= (i > 0 ? spans[i - 1].end : 0) && start < end && end <= tokens.length,
          ),
      ),
    "-DOCSTART- O\n\nAda B-PER\nKing I-PER\nleft O\n\n# O\nOslo S-LOC\n",
    "# text = Ada left\n1\tAda\tB-PER\t-\n2\tleft\tO\t-\n\n1\tOslo\tB-LOC\t-\n",
    "<s> O None\nlithium I Chemical\nsalt O Chemical\nis I None\n<eof> I None\n",
    'Sentence #,Word,Tag\n1,Ada,B-PER\n,",",O\n2,Oslo,B-LOC\n',
    '{"tokens":["Ada","left"],"ner_tags":["B-PER","O"]}\n',
    '{"text":"Ada King left. Oslo","label":[[0,8,"PER"],[15,19,"LOC"]]}\n',
    '[{"data":{"text":"Ada"},"annotations":[{"result":[{"value":{"start":0,"end":3,"labels":["P"]}}]}]}]',
    "#FORMAT=WebAnno TSV 3.3\n#T_SP=a.NamedEntity|value\n\n1-1\t0-3\tAda\tPER[1]\n1-2\t4-6\tLi\tPER[1]\n",
    "北京/ns 很大/o\n李明/nr 来了/o\n",
    "#begin document\nx 0 0 Ada NNP (TOP* - - - - (PERSON* -\nx 0 1 King NNP *) - - - - *) -\n",
  ],
  "name lists": [
    async (path) => [...(await openNames(path))].flat(2).every(Boolean),
    "Ada\tPER\nOslo\tLOC\nLima\tLOC\n",
    'My list;\nname;type\n"King; Ada";per\n;\nOslo;LOC\n',
  ],
  pairs: [
    async (path) => (await openPairs(path)).every(({ source, target }) => source && target),
    'source,target,type\nRome,Roma,LOC\n"Ada",Ada,PER\n',
  ],
  "parallel texts": [
    async (path) => (await openParallel([path])).every(({ source, target }) => source && target),
    "en\tfr\nRain fell\tIl a plu\nYes\tOui\n",
    '{"translation":{"en":"Yes","fr":"Oui"}}\n',
    '<tmx><tu><tuv lang="en"><seg>Yes</seg></tuv><tuv lang="fr"><seg>Oui</seg></tuv></tu></tmx>',
  ],
  "raw texts": [
    async (path) =>
      (await openSentences([path])).every((own) => own.length > 0 && own.every(Boolean)),
    '<doc id="1">\nDr. Ada left. 北京很大。\n</doc>\n{"text": "Oslo is far."}\n',
    "Ada\nleft\n\nOslo\n",
  ],
};

for (const [name, [sound, ...good]] of Object.entries(readers)) {
  test(`damaged ${name} are read soundly, or refused by name`, async () => {
    for (const sample of good) {
      assert.ok(await sound(file("fuzzed", sample)));
      await forSeeds(Number(process.env.NAMESPHERE_FUZZ ?? 120), async (random) => {
        const bytes = damaged(Buffer.from(sample), random);
        const outcome = await sound(file("fuzzed", bytes)).catch((error: unknown) => error);
        const refused = outcome instanceof InputError && outcome.message.includes("fuzzed");
        assert.ok(
          outcome === true || refused,
          `${JSON.stringify(bytes.toString())}: ${String(outcome)}`,
        );
      });
    }
  });
}
