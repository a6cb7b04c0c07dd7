import assert from "node:assert/strict";
import { test } from "node:test";
import { DataFrame } from "danfojs-node";
import { mean } from "../../../lib/numeric/statistics.js";
import { check, controls, curves, flatRows, pivot } from "../../../tools/book/index.js";
import { frontend } from "../../../tools/book/show/session.js";

const shown: Record<string, unknown>[] = [];
frontend.display = (data) => shown.push(data);
const lastText = () => shown.at(-1)?.["text/plain"];

test("a check passes within its tolerance, waits for an answer, and says where values differ", () => {
  check("the mean", new Float32Array([0.1, 2]), [0.1, 2]);
  assert.equal(lastText(), "✓ the mean");
  check("yours", undefined, 3);
  assert.equal(lastText(), "○ yours: not answered yet");
  assert.throws(() => check("c", { a: [1, 2] }, { a: [1, 3] }), /\[a\]\[1\] is 2, and should be 3/);
  assert.throws(() => check("c", [1], [1, 2]), /\[1\] is undefined/);
  assert.throws(() => check("c", NaN, NaN), /NaN/);
  assert.throws(() => check("c", new Set([1]), new Set([2])), /should be 2/);
});

test("outside a live page, controls show their starting values as text, and draw once", async () => {
  const drawn: unknown[] = [];
  const inputs = { r: { min: 0, max: 2, step: 0.5, value: 1.5 }, word: { value: "<b>" } };
  await controls(inputs, (values) => drawn.push(values));
  assert.deepEqual(drawn, [{ r: 1.5, word: "<b>" }]);
  assert.match(String(shown.at(-1)?.["text/html"]), /r: <strong>1.50<.*&lt;b&gt;/);
  await assert.rejects(controls({ type: { choices: ["PER"], value: "LOC" } }, String), /"type"/);
});

const trials = [
  { method: "a", size: 20, score: { f1: 1 }, parts: ["x", "y"], losses: [1] },
  { method: "a", size: 20, score: { f1: 3 } },
  { size: 10, method: "a", score: { f1: 5 } },
  { method: "b", size: 10, score: { f1: 7 } },
];

test("trials become a frame, a pivot table and curves", () => {
  const frame = new DataFrame(flatRows(trials));
  assert.deepEqual(frame.columns, ["method", "size", "score.f1", "parts"]);
  const options = { rows: "method", values: "score.f1", summary: mean };
  assert.deepEqual(pivot(frame, { ...options, columns: "size" }), {
    columns: ["method", "20", "10"],
    values: [
      ["a", 2, 5],
      ["b", undefined, 7],
    ],
  });
  assert.deepEqual(
    pivot(frame, options).values,
    frame.groupby(["method"]).col(["score.f1"]).mean().values,
  );
  const [first] = curves(frame, { x: "size", y: "score.f1", by: "method" });
  assert.deepEqual([first.name, first.x, first.y], ["a", [10, 20], [5, 2]]);
  // Student's t with one degree of freedom, times a standard error of 1.
  assert.ok(Math.abs((first.error_y as { array: number[] }).array[1] - 12.706) < 0.01);
  assert.throws(() => pivot(frame, { rows: "none", values: "size" }), /no column "none"/);
});
