import { dot, range, sigmoid } from "../numeric/arrays.js";
import { padded } from "../numeric/layers/parameters.js";
import type { Workspace } from "../numeric/workspace.js";
import type { Quadric } from "./quadric.js";

/**
 * The model behind a learned sphere: a word z is a name with logit b + w·z − |Pᵀz|².
 * `weights` is a row-major matrix with w in column 0 and P after it, followed by b.
 */
export class MetricModel {
  /** Columns of the matrix: w, P, and zeros up to a multiple of four. */
  readonly width: number;
  readonly weights: Float32Array;
  readonly gradient: Float32Array;
  /** The caller writes a batch here: its vectors, and each one's weight in the loss. */
  readonly inputs: Float32Array;
  readonly shares: Float32Array;
  private readonly products: Float32Array;
  /** Adam's two moments. */
  private readonly means: Float32Array;
  private readonly squares: Float32Array;

  constructor(
    private readonly space: Workspace,
    readonly dimensions: number,
    readonly rank: number,
    batch: number,
  ) {
    this.width = padded(rank + 1);
    this.weights = space.floats(dimensions * this.width + 1);
    [this.gradient, this.means, this.squares] = range(3).map(() =>
      space.floats(this.weights.length),
    );
    this.inputs = space.floats(batch * dimensions);
    this.shares = new Float32Array(batch);
    this.products = space.floats(batch * this.width);
  }

  /** The logit as a function of unit vectors x, where z = scale·(x − origin). */
  quadric(origin: Float32Array, scale: number): Quadric {
    const { weights, width, rank, dimensions } = this;
    const [linear, ...rows] = range(rank + 1).map((j) =>
      range(dimensions).map((i) => weights[i * width + j] * scale),
    );
    let constant = weights[weights.length - 1] - dot(linear, origin);
    for (const row of rows) {
      const offset = dot(row, origin);
      constant -= offset * offset;
      row.forEach((value, i) => (linear[i] += 2 * offset * value));
    }
    return { constant, linear, rows };
  }

  /**
   * Sets `gradient` for a batch whose first `names` rows are listed. A true name is listed with
   * probability `listed`, so a listed word costs −log p and any other −log(1 − listed·p): never
   * more than a constant, however sure the model is that it has found an unlisted name.
   */
  differentiate(names: number, listed: number, decay: number): void {
    const { space, weights, gradient, inputs, shares, products, width, rank, dimensions } = this;
    const bias = weights.length - 1;
    space.addProduct(products.fill(0), inputs, weights, shares.length, width, dimensions);
    let ofBias = 0;
    for (let i = 0, at = 0; i < shares.length; i++, at += width) {
      let logit = weights[bias] + products[at];
      for (let j = 1; j <= rank; j++) logit -= products[at + j] * products[at + j];
      const p = sigmoid(logit);
      const slope = shares[i] * (i < names ? p - 1 : (listed * p * (1 - p)) / (1 - listed * p));
      ofBias += slope;
      products[at] = slope;
      for (let j = 1; j <= rank; j++) products[at + j] *= -2 * slope;
    }
    space.axpy(gradient.fill(0), weights, 2 * decay);
    space.addTransposedProduct(gradient, inputs, products, dimensions, width, shares.length);
    gradient[bias] = ofBias;
  }

  /** Takes a step of Adam (Kingma and Ba). Steps count from 1. */
  descend(step: number, rate: number): void {
    const { weights, gradient, means, squares } = this;
    const size = (rate * Math.sqrt(1 - 0.999 ** step)) / (1 - 0.9 ** step);
    for (let i = 0; i < weights.length; i++) {
      means[i] += 0.1 * (gradient[i] - means[i]);
      squares[i] += 0.001 * (gradient[i] * gradient[i] - squares[i]);
      weights[i] -= (size * means[i]) / (Math.sqrt(squares[i]) + 1e-8);
    }
  }
}
