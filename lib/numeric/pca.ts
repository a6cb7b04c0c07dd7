import { EigenvalueDecomposition, Matrix } from "ml-matrix";
import { centroid, dot, range, type Vector } from "./arrays.js";
import { scratch } from "./workspace.js";

/** The mean of xxᵀ over the points, after `origin` is taken from each. */
export function secondMoment(points: readonly Vector[], origin: Vector): Matrix {
  const d = origin.length;
  return scratch((space) => {
    const block = space.floats(256 * d);
    const total = space.floats(d * d);
    for (let first = 0; first < points.length; first += 256) {
      const some = points.slice(first, first + 256);
      some.forEach((point, i) => {
        for (let j = 0; j < d; j++) block[i * d + j] = point[j] - origin[j];
      });
      space.addTransposedProduct(total, block, block, d, d, some.length);
    }
    return Matrix.from1DArray(d, d, total).div(points.length);
  });
}

/** A symmetric matrix's eigenvalues, largest first, each with its direction. */
export function eigenPairs(matrix: Matrix): { value: number; direction: number[] }[] {
  const eigen = new EigenvalueDecomposition(matrix, { assumeSymmetric: true });
  return eigen.realEigenvalues
    .map((value, i) => ({ value, direction: eigen.eigenvectorMatrix.getColumn(i) }))
    .sort((a, b) => b.value - a.value);
}

/** A view of points along their directions of greatest variance. */
export interface PrincipalAxes {
  /** The share of the variance along each axis. */
  explained: number[];
  /** A vector's coordinates on the axes. Axes beyond its dimension give 0. */
  project: (vector: Vector) => number[];
}

/** Principal component analysis. */
export function principalAxes(points: readonly Vector[], size: number): PrincipalAxes {
  const origin = centroid(points);
  const covariance = secondMoment(points, origin);
  const axes = eigenPairs(covariance);
  const onAxes = (read: (axis: (typeof axes)[number]) => number): number[] =>
    range(size).map((i) => (i < axes.length ? read(axes[i]) : 0));
  return {
    explained: onAxes(({ value }) => value / covariance.trace()),
    project: (vector) => onAxes(({ direction }) => dot(vector, direction) - dot(origin, direction)),
  };
}

/** A power of a covariance matrix. `floor` times its mean eigenvalue is added to each first. */
export function matrixPower(matrix: Matrix, power: number, floor = 1e-6): Matrix {
  const pairs = eigenPairs(matrix);
  const axes = new Matrix(pairs.map(({ direction }) => direction));
  const added = (floor * matrix.trace()) / matrix.rows || 1;
  return axes
    .transpose()
    .mulRowVector(pairs.map(({ value }) => (Math.max(0, value) + added) ** power))
    .mmul(axes);
}
