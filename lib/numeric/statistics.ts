import { range } from "./arrays.js";

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

/** The sample standard deviation; 0 for a single value. */
export function deviation(values: readonly number[]): number {
  const centre = mean(values);
  return Math.sqrt(
    sum(values.map((value) => (value - centre) ** 2)) / Math.max(1, values.length - 1),
  );
}

/** Pearson's correlation; 0 where either side is constant. */
export function correlation(xs: readonly number[], ys: readonly number[]): number {
  const mx = mean(xs);
  const my = mean(ys);
  const covariance = sum(range(xs.length).map((i) => (xs[i] - mx) * (ys[i] - my)));
  return covariance / (deviation(xs) * deviation(ys) * (xs.length - 1) || Infinity);
}

/** Precision, recall and their harmonic mean, from 0 to 1. */
export interface Accuracy {
  precision: number;
  recall: number;
  f1: number;
}

/** The accuracy of finding `found` items, `correct` of them among the `gold` ones. */
export function accuracy(correct: number, found: number, gold: number): Accuracy {
  return {
    precision: correct / (found || 1),
    recall: correct / (gold || 1),
    f1: (2 * correct) / (found + gold || 1),
  };
}
