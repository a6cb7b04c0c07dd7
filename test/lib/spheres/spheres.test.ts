import assert from "node:assert/strict";
import { test } from "node:test";
import { dot, sigmoid } from "../../../lib/numeric/arrays.js";
import { sum } from "../../../lib/numeric/statistics.js";
import { scratch } from "../../../lib/numeric/workspace.js";
import { baselineScores } from "../../../lib/spheres/baselines.js";
import { fitLogistic } from "../../../lib/spheres/logistic.js";
import { MetricModel } from "../../../lib/spheres/metric-model.js";
import { closeQuadric } from "../../../lib/spheres/quadric.js";
import {
  bestRadius,
  corpusExamples,
  dictionaryExamples,
  discover,
  fitSpheres,
  judge,
  range,
  sphereDistance,
  sphereScores,
  splitExamples,
  toUnit,
} from "../../../tools/index.js";
import { close, forSeeds, normals, planted } from "../../support.js";

const { vectors, names } = planted();
const [people] = dictionaryExamples(vectors, names);

test("the radius search finds the F1 that brute force finds, ties included", () =>
  forSeeds(100, (random) => {
    const distances = Float32Array.from(range(40), () => 1 + random.below(15));
    const size = 1 + random.below(20);
    const f1At = (radius: number) => {
      const inside = range(40).filter((row) => distances[row] <= radius);
      return (2 * inside.filter((row) => row < size).length) / (inside.length + size);
    };
    const rows = Int32Array.from(range(40));
    const { radius, f1 } = bestRadius(distances, {
      names: rows.subarray(0, size),
      others: rows.subarray(size),
    });
    close([f1, f1At(radius)], [f1, Math.max(...Array.from(distances, f1At))], 1e-9);
    close(f1, f1At(radius), 1e-9);
  }));

test("ten splits hold out each name and each other word once", () => {
  const splits = range(10).map((split) => splitExamples(people, { split }));
  for (const side of ["names", "others"] as const) {
    assert.deepEqual(
      Int32Array.from(splits.flatMap(({ test: held }) => [...held[side]])).sort(),
      people[side],
    );
    for (const { train, test: held } of splits)
      assert.deepEqual(Int32Array.from([...train[side], ...held[side]]).sort(), people[side]);
  }
});

test("a judgement counts as by hand", () => {
  const examples = { ...people, names: Int32Array.of(0, 1, 2), others: Int32Array.of(3, 4) };
  const { precision, recall, f1, rPrecision } = judge(
    Float32Array.of(0.9, -0.1, -0.5, 0.2, -0.3),
    examples,
  );
  close([precision, recall, f1, rPrecision], [1 / 2, 1 / 3, 2 / 5, 2 / 3]);
});

test("a corpus labels unlisted words by their commonest tag", () => {
  const tokens = ["person0", "person70", "person70", "person70", "word200", "unknown"];
  const examples = corpusExamples(
    vectors,
    [{ tokens, spans: [{ start: 0, end: 3, type: "Person" }] }],
    "PER",
    { without: names },
  );
  assert.deepEqual([[...examples.names], [...examples.others]], [[70], [200]]);
});

for (const method of ["paper", "unit", "centre", "metric"] as const) {
  test(`the ${method} sphere ranks the planted, unlisted names first`, () => {
    const set = fitSpheres(vectors, names, { method });
    const found = discover(vectors, set, { without: names, top: 20 });
    const right = found.filter(({ word, type }) =>
      word.startsWith(type === "PER" ? "person" : "place"),
    );
    assert.ok(right.length >= 38, `${right.length} of 40`);
    const [sphere] = set.spheres;
    close(
      sphereScores(sphere, vectors),
      range(1000).map((row) => 1 - sphereDistance(sphere, vectors.vector(row)) / sphere.radius),
      1e-3,
    );
    assert.deepEqual(fitSpheres(vectors, names, { method }), set);
  });
}

test("the metric's gradient matches finite differences", () =>
  forSeeds(3, (random) => {
    scratch((space) => {
      const model = new MetricModel(space, 5, 2, 6);
      model.weights.set(normals(random, model.weights.length).map((x) => x / 3));
      model.inputs.set(normals(random, 30));
      model.shares.set([1, 2, 1, 3, 1, 2]);
      const loss = (w: number[]) =>
        0.1 * sum(w.slice(0, -1).map((x) => x * x)) +
        sum(
          range(6).map((i) => {
            const along = (j: number) =>
              sum(range(5).map((k) => model.inputs[5 * i + k] * w[k * model.width + j]));
            const p = sigmoid(w[w.length - 1] + along(0) - along(1) ** 2 - along(2) ** 2);
            return -model.shares[i] * Math.log(i < 2 ? p : 1 - 0.5 * p);
          }),
        );
      model.differentiate(2, 0.5, 0.1);
      const nudged = (at: number, by: number) =>
        loss(Array.from(model.weights, (x, i) => x + (i === at ? by : 0)));
      for (const at of range(model.weights.length).filter((i) => i % model.width < 3)) {
        close(model.gradient[at], (nudged(at, 1e-5) - nudged(at, -1e-5)) / 2e-5);
      }
    });
  }));

test("a closed quadric keeps its value on every unit vector", () =>
  forSeeds(10, (random) => {
    const [linear, ...rows] = range(1 + random.below(4)).map(() => Array.from(normals(random, 6)));
    const { metric, peak, slope } = closeQuadric({ constant: 2, linear, rows });
    const x = toUnit(normals(random, 6));
    close(
      peak - slope * sphereDistance(metric, x) ** 2,
      2 + dot(linear, x) - sum(rows.map((row) => dot(row, x) ** 2)),
    );
  }));

test("logistic regression ends where its gradient vanishes", () => {
  const weights = fitLogistic(people);
  const gradient = weights.map((weight, j) => (j < 12 ? weight / 10 : 0));
  for (const row of range(1000)) {
    const x = [...toUnit(vectors.vector(row)), 1];
    x.forEach((value, j) => (gradient[j] += value * (sigmoid(dot(weights, x)) - Number(row < 60))));
  }
  close(
    gradient,
    weights.map(() => 0),
    0.05,
  );
});

test("both baselines separate a planted cluster", () => {
  const whole = {
    ...people,
    names: Int32Array.from(range(80)),
    others: people.others.filter((row) => row >= 80),
  };
  const { train, test: held } = splitExamples(whole);
  for (const method of ["logistic", "svm"] as const)
    assert.ok(judge(baselineScores(train, method, 1), held).f1 > 0.9);
});
