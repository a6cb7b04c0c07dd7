import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { openVectors, range, WordVectors } from "../../../tools/index.js";
import { close, file, forSeeds, normals, vectorsText } from "../../support.js";

function binary({ words, dimensions, matrix }: WordVectors, ending: string): Buffer {
  const rows = words.flatMap((word, i) => [
    Buffer.from(`${word} `),
    Buffer.from(matrix.slice(i * dimensions, (i + 1) * dimensions).buffer),
    Buffer.from(ending),
  ]);
  return Buffer.concat([Buffer.from(`${words.length} ${dimensions}\n`), ...rows]);
}

test("every format gives back the same words and values", () =>
  forSeeds(8, async (random) => {
    const words = random.sample(["the", "42", "__proto__", "北京", "a\u00a0b", "</script>", "é"]);
    const dimensions = 2 + random.below(30);
    const vectors = new WordVectors(
      words,
      dimensions,
      normals(random, words.length * dimensions).map((x) => x * 10 ** (random.below(12) - 9)),
    );
    const text = vectorsText(vectors);
    const forms = [
      text,
      text.replace(/.*\n/, ""),
      `\ufeff${text.replaceAll("\n", " \r\n")}`,
      text.replaceAll(" ", "\t"),
      text.trimEnd(),
      binary(vectors, "\n"),
      binary(vectors, ""),
    ];
    for (const form of [...forms, ...forms.map((one) => gzipSync(one))]) {
      const read = await openVectors(file("vectors", form));
      assert.deepEqual(read.words, words);
      assert.deepEqual(read.matrix, vectors.matrix);
      assert.deepEqual(
        (await openVectors(file("vectors", form), { limit: 2 })).words,
        words.slice(0, 2),
      );
    }
  }));

test("rows that straddle the reader's chunks stay whole", () =>
  forSeeds(1, async (random) => {
    const vectors = new WordVectors(
      range(6000).map((i) => `wörd${i}`),
      50,
      normals(random, 300_000),
    );
    for (const form of [vectorsText(vectors).replace(/.*\n/, ""), binary(vectors, "\n")]) {
      const read = await openVectors(file("large", form));
      assert.deepEqual([read.words, read.matrix], [vectors.words, vectors.matrix]);
    }
  }));

test("names are found by case, accent form and phrase, else averaged", async () => {
  const vectors = await openVectors(
    file("names.vec", "new 1 0\nyork 0 1\nsan jose 2 2\nlos_angeles 3 3\ncaf\u00e9 4 4\nnew 9 9\n"),
  );
  assert.deepEqual(
    ["New", "San Jose", "Los Angeles", "cafe\u0301", "rome"].map((name) => vectors.find(name)),
    [0, 2, 3, 4, -1],
  );
  close(vectors.embed("New York") ?? [], [0.5, 0.5]);
  assert.equal(vectors.embed("New Rome"), undefined);
});

for (const [content, message] of [
  ["3 2\na 1 2\n", /line 3: the file is cut short/],
  ["1 2\na 1 2\nb 1 2\n", /line 3: more rows than/],
  ["a 1 2\nb 1\n", /line 2: a short row/],
  ["a 1 2\nb 1 NaN\n", /line 2: "NaN" in the vector of "b"/],
  ["a 1 2\nb 1 1e99\n", /line 2: .*not a finite number/],
  ["a 1,5 2,5\n", /line 1: .*decimals with a point/],
  ["<!DOCTYPE html>\n<html>\n", /web page/],
  ["version https://git-lfs.github.com/spec/v1\n", /Git LFS pointer/],
  ["5 1000000\n", /the limits are/],
  ["99000000 300\n", /past the limit/],
  ["", /empty/],
  ["a 1 2\rb 1 2\r", /line 1: .*carriage return/],
  [gzipSync("a 1 2\n".repeat(99)).subarray(0, 20), /gzip data is cut short/],
  [binary(new WordVectors(["a"], 2, Float32Array.of(1, NaN)), ""), /binary row 1: .*NaN/],
] as const) {
  test(`vectors are refused: ${message.source}`, () =>
    assert.rejects(openVectors(file("bad.vec", content)), message));
}
