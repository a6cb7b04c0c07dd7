import assert from "node:assert/strict";
import { readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeEach, test } from "node:test";
import { cachedRows, pruneFeatures } from "../../../tools/models/taggers/feature-cache.js";
import { file, folder } from "../../support.js";

const root = join(folder, "cache", "features");
const cachedFiles = () =>
  readdirSync(root).flatMap((name) =>
    readdirSync(join(root, name)).map((f) => join(root, name, f)),
  );

/** Reads some one-word sentences, and tells which of them had to be computed. */
async function computedOf(words: string, transformer?: string) {
  const lengths = (given: readonly (readonly string[])[]) =>
    given.map(([word]) => Float32Array.of(word.length));
  const computed: string[] = [];
  const of = (given: readonly (readonly string[])[]) => {
    computed.push(...given.flat());
    return Promise.resolve(lengths(given));
  };
  const sentences = words.split(" ").map((word) => [word]);
  const rows = await cachedRows({ size: 1, cacheKey: { name: "toy", transformer }, of }, sentences);
  assert.deepEqual(rows, lengths(sentences));
  return computed.join(" ");
}

beforeEach(() => rmSync(root, { recursive: true, force: true }));

test("a sentence is computed once, and again if its file is cut short or has a bit flipped", async () => {
  assert.deepEqual([await computedOf("abc"), await computedOf("abc")], ["abc", ""]);
  const [path] = cachedFiles();
  const sound = readFileSync(path);
  const flipped = Array.from(sound, (_, at) => sound.map((byte, i) => byte ^ Number(i === at)));
  for (const damaged of [sound.subarray(0, 4), ...flipped]) {
    writeFileSync(path, damaged);
    assert.equal(await computedOf("abc"), "abc");
    assert.deepEqual(readFileSync(path), sound);
  }
});

test("a change to the tokenizer in a model's folder makes its states anew", async () => {
  const model = dirname(file("tokenizer_config.json", "{}"));
  assert.deepEqual([await computedOf("a", model), await computedOf("a", model)], ["a", ""]);
  file("tokenizer_config.json", '{"do_lower_case":true}');
  assert.equal(await computedOf("a", model), "a");
});

test("pruning takes the least recently used, and never what this run has used", async () => {
  await computedOf("a b c");
  const { length } = readFileSync(cachedFiles()[0]);
  for (const path of cachedFiles()) utimesSync(path, 1000, 1000);
  await computedOf("b");
  pruneFeatures(2 * length, Infinity);
  assert.equal(cachedFiles().length, 2);
  pruneFeatures(0, performance.timeOrigin);
  assert.equal(await computedOf("a b c"), "a c");
});
