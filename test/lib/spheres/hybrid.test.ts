import assert from "node:assert/strict";
import { test } from "node:test";
import {
  dictionaryExamples,
  fitSphere,
  judge,
  openNames,
  openVectors,
  sphereScores,
} from "../../../tools/index.js";
import "../../support.js";

test("from a list with a taste, the default finds more of the missing names than the unit sphere", async () => {
  const vectors = await openVectors("glove", { limit: 20_000 });
  const places = dictionaryExamples(vectors, await openNames("wordnet")).filter(
    ({ type }) => type === "LOC",
  )[0];
  // The list has only the more frequent half of the places.
  const half = places.names.length >> 1;
  const missing = places.names.subarray(half);
  const others = Int32Array.from([...places.others, ...missing]).sort();
  const listed = { ...places, names: places.names.subarray(0, half), others, phrases: [] };
  const [hybrid, unit, metric] = ([undefined, "unit", "metric"] as const).map((method) =>
    judge(sphereScores(fitSphere(listed, { method }), vectors), { ...places, names: missing }),
  );
  assert.ok(hybrid.rPrecision > unit.rPrecision, JSON.stringify([hybrid, unit]));
  assert.ok(hybrid.f1 > Math.max(unit.f1, metric.f1), JSON.stringify([hybrid, unit, metric]));
  assert.ok(hybrid.found >= Math.floor(0.8 * unit.found) - 1);
});
