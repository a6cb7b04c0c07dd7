import assert from "node:assert/strict";
import { test } from "node:test";
import { distantLabels, tieTags } from "../../../lib/tagging/distant/labels.js";
import { BREAK, TIE, tiedSpans, tieLoss, UNKNOWN } from "../../../lib/tagging/distant/ties.js";
import { fitSpheres, matchNames, namesInText, range } from "../../../tools/index.js";
import { close, forSeeds, normals } from "../../support.js";
import { names as listed, vectors } from "./toy.js";

const names = new Map([
  ["LOC", ["New York", "York", "Jordan", "US"]],
  ["PER", ["Ada", "Lovelace", "Jordan"]],
  ["DRUG", ["Aspirin", "vitamin B-12", "NO"]],
]);
const found = (text: string) =>
  matchNames([{ tokens: text.split(" ") }], names)[0].spans.map(
    ({ start, end, type }) => `${start}-${end} ${type}`,
  );

test("matching takes the longest name, joins a person's, and minds the case that matters", () => {
  assert.deepEqual(found("Ada Lovelace left NEW YORK"), ["0-2 PER", "3-5 LOC"]);
  assert.deepEqual(found("no aspirin for us , ada"), ["1-2 DRUG"]);
  assert.deepEqual(found("vitamin B - 12 in Yorkshire"), ["0-4 DRUG"]);
});

test("gaps are ties in a name, unknown beside a doubtful phrase, and breaks elsewhere", () => {
  const tokens = "in New York , Jordan met York Barnes today".split(" ");
  const [labels] = distantLabels([tokens], names);
  const tags = tieTags(tokens.length, labels, ["LOC", "PER"]);
  assert.deepEqual(
    tags.map((tag) => tag & 3),
    [BREAK, BREAK, TIE, BREAK, BREAK, BREAK, UNKNOWN, UNKNOWN, UNKNOWN],
  );
  const none = 1;
  const loc = 2;
  const per = 4;
  assert.deepEqual(
    tags.map((tag) => tag >> 2),
    [none, loc, loc, none, loc + per, none, 0, 0, none],
  );
  // With no scores, five known gaps cost log 2 each, five spans log 3, and Jordan log 3/2.
  const zeros = { values: new Float32Array(8 * tokens.length), columns: 8 };
  close(tieLoss(zeros, [tokens.length], tags, 2), 5 * Math.log(6) + Math.log(1.5));
});

test("the loss has the gradient of finite differences, and its minimum decodes to the labels", () =>
  forSeeds(10, (random) => {
    const words = ["New", "York", "Ada", "Lovelace", "and", "in"];
    const texts = range(3).map(() => range(1 + random.below(6)).map(() => words[random.below(6)]));
    const lengths = texts.map(({ length }) => length);
    const labels = distantLabels(texts, names, []);
    const tags = lengths.flatMap((length, s) => tieTags(length, labels[s], ["LOC", "PER"]));
    const lossAt = (values: Float32Array) => tieLoss({ values, columns: 8 }, lengths, tags, 2);
    const values = normals(random, 8 * tags.length);
    const gradient = values.slice();
    lossAt(gradient);
    const moved = (i: number, step: number) => lossAt(values.with(i, values[i] + step));
    close(
      gradient,
      range(values.length).map((i) => (moved(i, 0.01) - moved(i, -0.01)) / 0.02),
      1e-3,
    );
    for (let step = 0; step < 100; step++) {
      gradient.set(values);
      lossAt(gradient);
      gradient.forEach((slope, i) => (values[i] -= slope));
    }
    assert.deepEqual(
      tiedSpans({ values, columns: 8 }, lengths, ["LOC", "PER"]),
      labels.map((own) => own.map(({ start, end, types }) => ({ start, end, type: types[0] }))),
    );
  }));

test("a run of capitals is cut into a title, a place and a person; without capitals, words do", () => {
  const spheres = fitSpheres(vectors, listed, { method: "unit" });
  const text = ["so Word200 Place90 Person3 Zed met Qux", "a word200 left"].map((line) =>
    line.split(" "),
  );
  assert.deepEqual(namesInText(text, vectors, spheres), {
    names: new Map([
      ["PER", ["Person3 Zed"]],
      ["LOC", ["Place90"]],
    ]),
    phrases: ["Qux"],
  });
  assert.ok(namesInText([text[1]], vectors, spheres).names.get("LOC")?.includes("place150"));
});
