import { Matrix, SingularValueDecomposition } from "ml-matrix";
import { asColumns, range, type Vector } from "./arrays.js";
import type { Random } from "./random.js";
import { scratch } from "./workspace.js";

/** Points as the rows of one row-major matrix. */
export class Points {
  constructor(
    readonly values: Float32Array,
    readonly dimensions: number,
  ) {}

  static of(rows: readonly Vector[]): Points {
    const points = new Points(new Float32Array(rows.length * rows[0].length), rows[0].length);
    rows.forEach((row, i) => points.values.set(row, i * points.dimensions));
    return points;
  }

  get size(): number {
    return this.values.length / this.dimensions;
  }

  row(i: number): Float32Array {
    return this.values.subarray(i * this.dimensions, (i + 1) * this.dimensions);
  }

  rows(): Float32Array[] {
    return range(this.size).map((i) => this.row(i));
  }

  pick(rows: ArrayLike<number>): Points {
    return Points.of(Array.from(rows, (i) => this.row(i)));
  }

  head(size: number): Points {
    return this.slice(0, size);
  }

  slice(from: number, to: number): Points {
    const { values, dimensions } = this;
    return new Points(values.subarray(from * dimensions, to * dimensions), dimensions);
  }

  /** A copy with every row at length 1, after `origin` is taken from it. */
  unit(origin?: Vector): Points {
    const { dimensions } = this;
    const values = this.values.slice();
    for (let at = 0; at < values.length; at += dimensions) {
      let square = 0;
      for (let j = 0; j < dimensions; j++)
        square += (values[at + j] -= origin ? origin[j] : 0) ** 2;
      const scale = 1 / (Math.sqrt(square) || 1);
      for (let j = 0; j < dimensions; j++) values[at + j] *= scale;
    }
    return new Points(values, dimensions);
  }

  /** Each row times a matrix. */
  times(matrix: Matrix): Points {
    const product = new Points(new Float32Array(this.size * matrix.columns), matrix.columns);
    this.eachProducts(Points.of(matrix.transpose().to2DArray()), (i, row) =>
      product.values.set(row, i * matrix.columns),
    );
    return product;
  }

  /** XᵀY, for points Y that are paired with these. */
  cross(other: Points): Matrix {
    const m = this.dimensions;
    const n = other.dimensions;
    return scratch((space) => {
      const total = space.floats(m * n);
      const [xs, ys] = [this, other].map(({ values }) => space.floats(values));
      space.addTransposedProduct(total, xs, ys, m, n, this.size);
      return Matrix.from1DArray(m, n, total);
    });
  }

  /** Calls `visit` with each row's dot products with all of `other`, plus `bias`, in scratch space. */
  eachProducts(
    other: Points,
    visit: (row: number, products: Float32Array) => void,
    bias?: Float32Array,
  ): void {
    // The other points are cut into panels, each of which stays in the cache while it is used.
    const step = 64;
    const depth = this.dimensions;
    const panel = Math.min(128, Math.ceil(other.size / 8) * 8);
    const panels = Math.ceil(other.size / panel);
    scratch((space) => {
      const rows = other.rows();
      const columns = range(panels).map((p) =>
        space.floats(asColumns(rows.slice(p * panel, (p + 1) * panel), panel)),
      );
      const [block, products, line] = [step * depth, panels * step * panel, panels * panel].map(
        (size) => space.floats(size),
      );
      const wanted = line.subarray(0, other.size);
      for (let first = 0; first < this.size; first += step) {
        const size = Math.min(step, this.size - first);
        block.set(this.slice(first, first + size).values);
        products.fill(0);
        columns.forEach((strip, p) =>
          space.addProduct(products.subarray(p * step * panel), block, strip, size, panel, depth),
        );
        for (let i = 0; i < size; i++) {
          if (bias) line.set(bias);
          else line.fill(0);
          for (let p = 0; p < panels; p++) {
            const ofPanel = products.byteOffset + 4 * (p * step + i) * panel;
            space.kernels.axpy(line.byteOffset + 4 * p * panel, ofPanel, 1, panel);
          }
          visit(first + i, wanted);
        }
      }
    });
  }
}

/** For each point, its k best matches, best first, at `rows[i·k]` and `scores[i·k]`. */
interface Neighbours {
  k: number;
  rows: Int32Array;
  scores: Float32Array;
}

/** The k points of `among` with the largest dot product, less their `penalty`, for each query. */
export function neighbours(
  queries: Points,
  among: Points,
  wanted: number,
  penalty?: Float32Array,
): Neighbours {
  const k = Math.min(wanted, among.size);
  const rows = new Int32Array(queries.size * k);
  const scores = new Float32Array(queries.size * k).fill(-Infinity);
  const { firstAbove } = scratch((space) => space.kernels);
  function keepBest(i: number, products: Float32Array): void {
    const first = i * k;
    const last = i * k + k - 1;
    const next = (from: number): number =>
      firstAbove(products.byteOffset, from, products.length, scores[last]);
    for (let j = next(0); j < products.length; j = next(j + 1)) {
      let at = last;
      for (; at > first && scores[at - 1] < products[j]; at--) {
        scores[at] = scores[at - 1];
        rows[at] = rows[at - 1];
      }
      scores[at] = products[j];
      rows[at] = j;
    }
  }
  const bias = penalty?.map((value) => -value);
  queries.eachProducts(among, keepBest, bias);
  return { k, rows, scores };
}

/** Each point's mean cosine to the `k` nearest of some others. */
export function nearness(points: Points, others: Points, k: number): Float32Array {
  const { k: found, scores } = neighbours(points, others, k);
  const means = new Float32Array(points.size);
  scores.forEach((score, at) => (means[Math.floor(at / found)] += score / found));
  return means;
}

/** The orthogonal matrix nearest to a given one: UVᵀ of its singular value decomposition. */
export function orthogonalised(matrix: Matrix): Matrix {
  const svd = new SingularValueDecomposition(matrix, { autoTranspose: true });
  return svd.leftSingularVectors.mmul(svd.rightSingularVectors.transpose());
}

export function randomRotation(dimensions: number, random: Random): Matrix {
  return orthogonalised(Matrix.rand(dimensions, dimensions, { random: () => random.normal() }));
}
