// A support vector machine over unit vectors, with the kernel exp(−γ|x − y|²) + 1. The constant
// makes the sum of the support vectors' weights the bias.
import { asColumns, range, toUnit, type Vector } from "../numeric/arrays.js";
import { Points } from "../numeric/points.js";
import type { Random } from "../numeric/random.js";
import { sum } from "../numeric/statistics.js";
import { scratch } from "../numeric/workspace.js";

/** A training point. Its `label` is ±1, and its `cost` bounds its α. */
export interface SvmExample {
  point: Vector;
  label: number;
  cost: number;
}

/** Writes exp(2γ(x·y − 1)) for unit rows x and the columns y. One side has been scaled by 2γ. */
function gaussian(out: Float32Array, rows: Points, columns: Float32Array, gamma: number): void {
  const { size, dimensions } = rows;
  scratch((space) => {
    space.addProduct(
      out.fill(-2 * gamma),
      rows.values,
      columns,
      size,
      out.length / size,
      dimensions,
    );
    space.kernels.exp(out.byteOffset, out.length);
  });
}

/** Solves the dual one coordinate at a time, and returns each example's weight α·label. */
function dualWeights(examples: readonly SvmExample[], gamma: number, random: Random): number[] {
  const units = examples.map(({ point }) => toUnit(point));
  const n = units.length;
  const alphas = new Float64Array(n);
  scratch((space) => {
    const rows = new Points(space.floats(Points.of(units).values), units[0].length);
    const kernel = space.floats(n * n);
    gaussian(kernel, rows, space.floats(asColumns(units).map((value) => 2 * gamma * value)), gamma);
    const outputs = space.floats(n);
    let bias = 0;
    for (let round = 0, worst = 1; round < 100 && worst > 0.02; round++) {
      worst = 0;
      for (const i of random.sample(range(n))) {
        const { label, cost } = examples[i];
        const shortfall = 1 - label * (outputs[i] + bias);
        const change = Math.min(cost, Math.max(0, alphas[i] + shortfall / 2)) - alphas[i];
        if (Math.abs(change) < 1e-3) continue;
        worst = Math.max(worst, 2 * Math.abs(change));
        alphas[i] += change;
        bias += change * label;
        space.axpy(outputs, kernel.subarray(i * n, (i + 1) * n), change * label);
      }
    }
  });
  return examples.map(({ label }, i) => alphas[i] * label);
}

/** Trains on the examples, and returns the decision value of each of the words. */
export function svmScores(
  examples: readonly SvmExample[],
  gamma: number,
  words: Points,
  random: Random,
): Float32Array {
  const all = dualWeights(examples, gamma, random);
  const weights = all.filter((weight) => weight !== 0);
  const support = Points.of(
    examples.filter((_, i) => all[i] !== 0).map(({ point }) => toUnit(point)),
  );
  const step = 128;
  const scores = new Float32Array(words.size);
  scratch((space) => {
    const rows = new Points(
      space.floats(support.values.map((value) => 2 * gamma * value)),
      words.dimensions,
    );
    const alphas = space.floats(weights);
    const [columns, kernel, sums] = [words.dimensions, support.size, 1].map((height) =>
      space.floats(height * step),
    );
    for (let first = 0; first < words.size; first += step) {
      const block = words.slice(first, first + step).rows();
      columns.set(asColumns(block.map(toUnit), step));
      gaussian(kernel, rows, columns, gamma);
      space.addProduct(sums.fill(sum(weights)), alphas, kernel, 1, step, support.size);
      scores.set(sums.subarray(0, block.length), first);
    }
  });
  return scores;
}
