import assert from "node:assert/strict";
import { test } from "node:test";
import { byRatios, mappedCentre } from "../../../lib/mapping/affine.js";
import { neighbours, Points, randomRotation } from "../../../lib/numeric/points.js";
import { distance, range, volumeOverlap } from "../../../tools/index.js";
import { close, forSeeds, normals } from "../../support.js";

const ball = (dimensions: number, at: number, radius: number) => ({
  centre: range(dimensions).map((i) => (i ? 0 : at)),
  radius,
});

test("overlaps are those of the closed forms for discs, balls and nested spheres", () => {
  close(volumeOverlap(ball(2, 0, 1), ball(2, 1, 1)).f1, 2 / 3 - Math.sqrt(3) / 2 / Math.PI);
  close(volumeOverlap(ball(3, 0, 1), ball(3, 1, 1)).f1, 5 / 16);
  const { precision, recall } = volumeOverlap(ball(300, 0, 0.99), ball(300, 0.005, 1));
  close([precision, recall].sort(), [0.99 ** 300, 1]);
  assert.equal(volumeOverlap(ball(5, 0, 1), ball(5, 3, 1)).f1, 0);
});

test("Monte Carlo is within its error of the formula, from 2 to 300 dimensions", () => {
  for (const d of [2, 3, 16, 64, 300]) {
    const pair = [ball(d, 0, 1), ball(d, 1 / Math.sqrt(d), 1 + 0.3 / d)] as const;
    const { f1, error } = volumeOverlap(...pair, { samples: 5000, seed: d });
    assert.ok(error < 0.01 && Math.abs(f1 - volumeOverlap(...pair).f1) < 3 * error);
  }
});

test("pairs give back a linear map, and their ratios a centre and scale", () =>
  forSeeds(10, (random) => {
    const d = 2 + random.below(8);
    const turn = randomRotation(d, random).mul(3);
    const mapped = (x: Float32Array, shift = 0) =>
      new Points(x, d).times(turn).values.map((value) => value + shift);
    const xs = range(3 * d).map(() => normals(random, d));
    const centre = normals(random, d);
    close(
      mappedCentre(
        xs,
        xs.map((x) => mapped(x)),
        centre,
      ),
      mapped(centre),
      1e-3,
    );
    const found = byRatios(
      xs,
      xs.map((x) => mapped(x, 2)),
      centre,
      range(d),
      0,
    );
    close(found.ratio, 3, 1e-2);
    assert.ok(distance(found.centre, mapped(centre, 2)) < 0.01);
  }));

test("nearest neighbours are those of brute force", () =>
  forSeeds(10, (random) => {
    const d = 1 + random.below(20);
    const [queries, among] = [7, 1 + random.below(90)].map((n) =>
      range(n).map(() => normals(random, d)),
    );
    const expected = queries.flatMap((query) => {
      const dots = among.map((point) => point.reduce((sum, value, i) => sum + value * query[i], 0));
      return range(among.length)
        .sort((a, b) => dots[b] - dots[a])
        .slice(0, 5);
    });
    assert.deepEqual([...neighbours(Points.of(queries), Points.of(among), 5).rows], expected);
  }));
