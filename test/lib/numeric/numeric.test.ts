import assert from "node:assert/strict";
import { test } from "node:test";
import { Matrix } from "ml-matrix";
import { correlation, deviation } from "../../../lib/numeric/statistics.js";
import { scratch, Workspace } from "../../../lib/numeric/workspace.js";
import { mean, principalAxes, Random, range } from "../../../tools/index.js";
import { close, forSeeds, normals } from "../../support.js";

test("the SIMD products agree with ml-matrix at any shape", () =>
  forSeeds(40, (random) => {
    const [m, n, k] = [20, 40, 300].map((most) => 1 + random.below(most));
    const a = Matrix.from1DArray(m, k, normals(random, m * k));
    const b = Matrix.from1DArray(k, n, normals(random, k * n));
    scratch((space) => {
      const plain = space.floats(m * n);
      const transposed = space.floats(m * n);
      const right = space.floats(b.to1DArray());
      space.addProduct(plain, space.floats(a.to1DArray()), right, m, n, k);
      space.addTransposedProduct(
        transposed,
        space.floats(a.transpose().to1DArray()),
        right,
        m,
        n,
        k,
      );
      close(plain, a.mmul(b).to1DArray());
      close(transposed, plain);
    });
  }));

test("the SIMD exponential agrees with Math.exp", () => {
  scratch((space) => {
    const inputs = range(83).map((i) => i / 2 - 20.25);
    const values = space.floats(inputs);
    space.kernels.exp(values.byteOffset, values.length);
    close(
      inputs.map((x, i) => values[i] / Math.exp(x)),
      inputs.map(() => 1),
      1e-5,
    );
  });
});

test("random numbers repeat by seed, and have the right moments", () => {
  assert.deepEqual(normals(new Random(7), 5), normals(new Random(7), 5));
  assert.notDeepEqual(normals(new Random(7), 5), normals(new Random(8), 5));
  const values = Array.from(normals(new Random(1), 40_000));
  close([mean(values), deviation(values)], [0, 1], 0.02);
  assert.deepEqual(new Random(3).sample(range(9)).sort(), range(9));
});

test("principal axes of a cross are its arms", () => {
  const { explained, project } = principalAxes(
    [
      [4, 4],
      [-2, -2],
      [2, 0],
      [0, 2],
    ],
    2,
  );
  close(explained, [0.9, 0.1]);
  close(project([4, 4]).map(Math.abs), [Math.sqrt(18), 0]);
});

test("correlation has its closed form", () => {
  close(correlation([1, 2, 3], [1, 3, 2]), 0.5);
  assert.equal(correlation([1, 2, 3], [4, 4, 4]), 0);
});

test("transposing moves every entry, at any shape", () =>
  forSeeds(20, (random) => {
    const rows = 1 + random.below(13);
    const columns = 1 + random.below(13);
    const space = new Workspace();
    const from = space.floats(normals(random, rows * columns));
    const to = space.floats(rows * columns);
    space.kernels.transpose(to.byteOffset, from.byteOffset, rows, columns);
    assert.deepEqual(
      [...to],
      range(rows * columns).map((at) => from[(at % rows) * columns + Math.floor(at / rows)]),
    );
  }));
