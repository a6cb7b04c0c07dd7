import { Matrix, pseudoInverse, solve } from "ml-matrix";
import { distance, dot, type Vector } from "../numeric/arrays.js";
import { mean } from "../numeric/statistics.js";

const matrixOf = (rows: readonly Vector[]): Matrix =>
  new Matrix(rows.map((row) => Array.from(row)));

/** The x with the least |Ax − b|² + λ|x|², where λ is `ridge` times the mean of AᵀA's diagonal. */
function solved(a: Matrix, b: Matrix, ridge: number): Matrix {
  if (ridge === 0) return pseudoInverse(a, 1e-7).mmul(b);
  const gram = a.transpose().mmul(a);
  const lambda = (ridge * gram.trace()) / a.columns || 1;
  return solve(gram.add(Matrix.eye(a.columns).mul(lambda)), a.transpose().mmul(b));
}

/** Solves XW = Z on the seed pairs, and returns WᵀO. Too few pairs give the least W that fits. */
export function mappedCentre(
  xs: readonly Vector[],
  zs: readonly Vector[],
  centre: Vector,
  ridge = 0,
): number[] {
  const w = solved(matrixOf(xs), matrixOf(zs), ridge);
  return matrixOf([centre]).mmul(w).getRow(0);
}

/**
 * Corrects a mapped centre by the equations |Zᵢ − O₂| = K·|Xᵢ − O₁|. Squared, and less their mean,
 * they are linear in O₂ and K². We solve for the change from `start`, held back by `ridge`.
 */
export function byRatios(
  xs: readonly Vector[],
  zs: readonly Vector[],
  centre: Vector,
  start: number[],
  ridge: number,
): { centre: number[]; ratio: number } {
  const before = xs.map((x) => distance(x, centre) ** 2);
  const squaredRatio = (to: Vector): number =>
    mean(zs.map((z) => distance(z, to) ** 2)) / (mean(before) || 1);
  const guess = squaredRatio(start);
  // K² is scaled to a length, like the centre, so that one ridge suits both.
  const length = Math.sqrt(mean(before)) || 1;
  const a = matrixOf(
    zs.map((z, i) => [...Array.from(z, (value) => 2 * value), before[i] / length]),
  );
  const b = Matrix.columnVector(
    zs.map((z, i) => dot(z, z) - 2 * dot(z, start) - guess * before[i]),
  );
  const change = solved(a.center("column"), b.center("column"), ridge).getColumn(0);
  const corrected = start.map((value, i) => value + change[i]);
  // The mean of the equations, which was taken away, gives a K² that cannot be negative.
  return { centre: corrected, ratio: Math.sqrt(squaredRatio(corrected)) };
}
