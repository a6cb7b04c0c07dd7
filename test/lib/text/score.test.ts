import assert from "node:assert/strict";
import { test } from "node:test";
import { scoreSpans } from "../../../tools/index.js";
import { compareFiles } from "../../../tools/io/corpora/compare-files.js";
import { close, file } from "../../support.js";

async function scoreFiles(goldPath: string, predictedPath: string, strict = false) {
  const { gold, predicted } = await compareFiles(goldPath, predictedPath, { strict });
  return scoreSpans(gold, predicted);
}

const tagged = (name: string, tags: string) => file(name, tags.replace(/(\S+) ?/g, "w $1\n"));

// Precision, recall and F1 as seqeval 1.2.2 gives them: by default, like conlleval, and strict.
for (const [scheme, gold, predicted, lenient, strict] of [
  [
    "BIO",
    "B-PER I-PER O B-LOC B-LOC O B-ORG I-ORG I-ORG B-PER",
    "I-PER I-PER O B-LOC I-LOC O B-ORG I-ORG I-ORG I-LOC",
    [50, 40, 44.4444],
    [50, 20, 28.5714],
  ],
  [
    "BIOES",
    "B-PER E-PER O S-LOC S-LOC O B-ORG I-ORG E-ORG S-PER",
    "B-PER I-PER O S-LOC E-LOC O B-ORG I-ORG E-ORG S-LOC",
    [80, 80, 80],
    [66.6667, 40, 50],
  ],
] as const) {
  test(`broken ${scheme} is scored as seqeval scores it`, async () => {
    for (const expected of [lenient, strict]) {
      const { precision, recall, f1 } = await scoreFiles(
        tagged("gold", gold),
        tagged("predicted", predicted),
        expected === strict,
      );
      close([precision, recall, f1], expected);
    }
  });
}

test("no entities give zeros, not NaN", async () => {
  const { f1, types } = await scoreFiles(tagged("gold", "B-PER O"), tagged("predicted", "O O"));
  assert.deepEqual([f1, types.PER.precision], [0, 0]);
});

test("an entity that is found twice is right once", () => {
  const span = { start: 0, end: 1, type: "PER" };
  const { precision, recall } = scoreSpans([{ spans: [span] }], [{ spans: [span, span] }]);
  assert.deepEqual([precision, recall], [50, 100]);
});
