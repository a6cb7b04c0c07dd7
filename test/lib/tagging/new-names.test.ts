import assert from "node:assert/strict";
import { test } from "node:test";
import { proposedNames, withNewNames } from "../../../lib/tagging/new-names.js";
import { namesToSwap } from "../../../notebooks/experiments/tagging-training.js";
import { fitSpheres, Random, range } from "../../../tools/index.js";
import { names, vectors } from "./toy.js";

const sentence = {
  tokens: "Ada Byron left PARIS for the Bank of Japan".split(" "),
  spans: [
    { start: 0, end: 2, type: "PERSON" },
    { start: 3, end: 4, type: "LOC" },
    { start: 6, end: 9, type: "ORG" },
  ],
};
const listOf = (stem: string) => range(10).map((i) => stem + "abcdefghij"[i]);

test("new names take the type, place and case of the old, and nothing else changes", () => {
  const lists = new Map([
    ["PER", listOf("per")],
    ["LOC", listOf("new_loc")],
    ["ORG", listOf("org")],
  ]);
  const made = withNewNames([sentence, { tokens: ["Rain"], spans: [] }], lists, 500, new Random(1));
  const marked = made.map(({ tokens, spans }) =>
    tokens
      .map(
        (token, i) =>
          (spans.some(({ start }) => start === i) ? "[" : "") +
          token +
          (spans.find(({ end }) => end === i + 1)?.type ?? ""),
      )
      .join(" "),
  );
  assert.equal(made.length, 500);
  for (const text of marked)
    assert.match(
      text,
      /^\[(Ada|Per.) (Byron|Per.)PERSON left \[(PARIS|NEW LOC.)LOC for the \[Bank of JapanORG$/,
    );
  const swapped = marked.filter((text) => text.includes("NEW")).length;
  assert.ok(Math.abs(swapped - 400) < 30, String(swapped));
  assert.deepEqual(
    withNewNames([sentence], new Map([["MISC", listOf("x")]]), 5, new Random(1)),
    [],
  );
});

test("no word that the corpus leaves untagged is swapped in, from any source", () => {
  const train = [
    { tokens: ["person1", "person2", "place80"], spans: [{ start: 1, end: 2, type: "PER" }] },
  ];
  const { spheres } = fitSpheres(vectors, names, { method: "unit" });
  const proposed = proposedNames(train, spheres, vectors).get("PER") ?? [];
  assert.ok(proposed.length > 50 && proposed.includes("person70") && !proposed.includes("person1"));
  assert.deepEqual(
    namesToSwap("dictionary", { train, vectors, names }).get("LOC"),
    names.get("LOC")?.slice(1),
  );
  assert.deepEqual(namesToSwap("corpus", { train, vectors, names }).get("PER"), ["person2"]);
});
