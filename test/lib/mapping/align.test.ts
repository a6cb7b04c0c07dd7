import assert from "node:assert/strict";
import { test } from "node:test";
import {
  alignSpaces,
  dictionaryExamples,
  discover,
  fitSpheres,
  judge,
  mapSpheres,
  mean,
  openNames,
  openVectors,
  Random,
  range,
  rotatedCopy,
  sphereScores,
  WordVectors,
} from "../../../tools/index.js";
import { nearestAlignment } from "../../../lib/mapping/align.js";
import { planted } from "../../support.js";

for (const method of ["self-learning", "sinkhorn", "wgan", "steady-wgan", "adversarial"] as const)
  test(`${method} recovers a known rotation under noise`, async () => {
    const source = (await openVectors("english")).head(1000);
    const { translations } = await alignSpaces(source, rotatedCopy(source, 0.1), {
      method,
      steps: 30,
    });
    assert.ok(mean(translations.map((to, row) => Number(to === row))) > 0.95);
  });

for (const method of ["wgan", "adversarial"] as const)
  test(`${method} has moved the words closer before anything refines its matrix`, async () => {
    const source = (await openVectors("english-16")).head(500);
    const options = { method, start: "random", steps: 60, hidden: [64] } as const;
    const { curve } = await alignSpaces(source, rotatedCopy(source, 0), options);
    assert.ok(curve[curve.length - 2] > curve[0] + 0.03, String(curve));
  });

test("of several runs from random rotations, the one that found the answer is kept", async () => {
  const random = new Random(1);
  const words = range(200).map(String);
  const matrix = Float32Array.from(range(600), (i) => random.uniform() ** (1 + 2 * (i % 3)));
  const source = new WordVectors(words, 3, matrix);
  const copy = rotatedCopy(source, 0);
  async function accuracy(tries: number): Promise<number> {
    const options = { method: "steady-wgan", steps: 300, seed: 1 } as const;
    const { translations } = await nearestAlignment(source, copy, options, tries);
    return mean(translations.map((to, row) => Number(to === row)));
  }
  assert.ok((await accuracy(1)) < 0.1);
  assert.ok((await accuracy(6)) > 0.4);
});

test("spheres are carried to a copy that is shifted by a constant", async () => {
  const source = (await openVectors("english")).head(2000);
  const names = new Map([["LOC", (await openNames("wordnet")).get("LOC") ?? []]]);
  const spheres = fitSpheres(source, names, { method: "unit" });
  for (const shift of [2, 20]) {
    const target = new WordVectors(
      source.words,
      64,
      source.matrix.map((value) => value + shift),
    );
    const alignment = await alignSpaces(source, target, { method: "sinkhorn", steps: 10 });
    for (const method of ["paper", "grow"] as const) {
      const [mapped] = (await mapSpheres(spheres, source, target, { alignment, method })).spheres;
      const { f1 } = judge(sphereScores(mapped, target), dictionaryExamples(target, names)[0]);
      assert.ok(f1 > 0.5, `${method}, by ${shift}: ${f1}`);
    }
  }
});

test("spheres are neither mapped from nor searched in vectors that they were not fitted on", async () => {
  const { vectors, names } = planted();
  const spheres = fitSpheres(vectors, names, { method: "unit" });
  await assert.rejects(mapSpheres(spheres, planted(2).vectors, vectors), /fitted on other vectors/);
  assert.throws(() => discover(planted(2).vectors, spheres), /fitted on other vectors/);
});
