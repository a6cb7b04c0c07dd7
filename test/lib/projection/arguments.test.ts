import assert from "node:assert/strict";
import { test } from "node:test";
import {
  alignSentences,
  project,
  projectedNames,
  type Span,
  trainPaperNetwork,
} from "../../../tools/index.js";

const refusal = (message: RegExp) => ({ name: "InputError", message });
const sentence = (...spans: Span[]) => [{ tokens: ["Ada", "King", "left"], spans }];
const source = sentence({ start: 0, end: 2, type: "PER" });
const target = sentence();

test("spans that no file could hold are not projected", () => {
  for (const [bad, message] of [
    [sentence({ start: 2, end: 4, type: "PER" }), /sentence 1: the span from 2 to 4/],
    [sentence(...source[0].spans, { start: 1, end: 3, type: "LOC" }), /from 1 to 3 .*overlaps/],
    [sentence({ start: 0, end: 1, type: "" }), /"" is no entity type/],
  ] as const) {
    for (const carry of [project, alignSentences, trainPaperNetwork])
      assert.throws(() => carry(bad, target), refusal(message));
  }
});

test("options and sides that do not fit are refused", () => {
  assert.throws(() => project(source, target, { seed: -1 }), refusal(/seed/));
  assert.throws(() => trainPaperNetwork(source, target, { scale: NaN }), refusal(/scale/));
  assert.throws(() => trainPaperNetwork(source, target, { epochs: 1e9 }), refusal(/limit/));
  assert.throws(() => alignSentences(source, target)(1), refusal(/index is 1/));
  assert.throws(() => projectedNames([], project(source, target)), refusal(/0 sentences/));
});
