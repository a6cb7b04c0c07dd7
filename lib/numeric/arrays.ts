import { scratch } from "./workspace.js";

export type Vector = ArrayLike<number>;

/** 0, 1, …, n − 1. */
export function range(n: number): number[] {
  return Array.from({ length: n }, (_, i) => i);
}

export function dot(a: Vector, b: Vector): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** The Euclidean distance between two vectors. */
export function distance(a: Vector, b: Vector): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += (a[i] - b[i]) ** 2;
  return Math.sqrt(sum);
}

/** A copy of length 1. The zero vector stays zero. */
export function toUnit(vector: Vector): Float32Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  const unit = new Float32Array(vector.length);
  for (let i = 0; i < unit.length; i++) unit[i] = vector[i] / length;
  return unit;
}

/** The mean of one or more vectors. */
export function centroid(vectors: readonly Vector[]): Float32Array {
  const sum = new Float64Array(vectors[0].length);
  for (const vector of vectors) for (let i = 0; i < sum.length; i++) sum[i] += vector[i];
  return Float32Array.from(sum, (value) => value / vectors.length);
}

export function sigmoid(x: number): number {
  return 1 / (1 + Math.exp(-x));
}

/** The given vectors as the columns of a row-major matrix `width` wide. */
export function asColumns(columns: readonly Vector[], width = columns.length): Float32Array {
  const matrix = new Float32Array(columns[0].length * width);
  columns.forEach((column, j) => {
    for (let i = 0; i < column.length; i++) matrix[i * width + j] = column[i];
  });
  return matrix;
}

/**
 * Calls `visit` with each row of a row-major matrix's dot products with `directions`. They start
 * at `products[at]`, and are overwritten later. The matrix may be of any size.
 */
export function eachProjection(
  matrix: Float32Array,
  directions: readonly Vector[],
  visit: (row: number, products: Float32Array, at: number) => void,
): void {
  const depth = directions[0].length;
  const width = Math.ceil(directions.length / 4) * 4;
  const rows = matrix.length / depth;
  const step = 256;
  scratch((space) => {
    const columns = space.floats(asColumns(directions, width));
    const block = space.floats(step * depth);
    const products = space.floats(step * width);
    for (let first = 0; first < rows; first += step) {
      const size = Math.min(step, rows - first);
      block.set(matrix.subarray(first * depth, (first + size) * depth));
      space.addProduct(products.fill(0), block, columns, size, width, depth);
      for (let i = 0; i < size; i++) visit(first + i, products, i * width);
    }
  });
}
