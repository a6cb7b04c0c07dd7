import { CholeskyDecomposition, Matrix } from "ml-matrix";
import { dot, eachProjection, sigmoid } from "../numeric/arrays.js";
import { padded } from "../numeric/layers/parameters.js";
import { scratch } from "../numeric/workspace.js";
import type { WordVectors } from "../vectors/word-vectors.js";
import type { Examples } from "./examples.js";

/** scikit-learn's C: the weight of the data against |w|²/2. */
const C = 10;
const BLOCK = 256;

/** Every word's logit, for weights over unit vectors with the bias last. */
export function logisticScores(weights: number[], vectors: WordVectors): Float32Array {
  const lengths = vectors.lengths();
  const logits = new Float32Array(lengths.length);
  const bias = weights[vectors.dimensions];
  eachProjection(vectors.matrix, [weights.slice(0, -1)], (row, products, at) => {
    logits[row] = products[at] / (lengths[row] || 1) + bias;
  });
  return logits;
}

/** The gradient and Hessian of the log loss, from one product Aᵀ[A r] over rows √(p(1−p))·x. */
function derivatives({ vectors, names, others }: Examples, logits: Float32Array): Matrix {
  const d = vectors.dimensions;
  const width = padded(d + 2);
  const lengths = vectors.lengths();
  return scratch((space) => {
    const block = space.floats(BLOCK * width);
    const total = space.floats(width * width);
    for (const rows of [names, others]) {
      for (let first = 0; first < rows.length; first += BLOCK) {
        const some = rows.subarray(first, first + BLOCK);
        some.forEach((row, i) => {
          const p = sigmoid(logits[row]);
          const root = Math.sqrt(p * (1 - p)) + 1e-6;
          const scale = root / (lengths[row] || 1);
          block.set(vectors.vector(row), i * width);
          space.kernels.scale(block.byteOffset + 4 * i * width, scale, d);
          block[i * width + d] = root;
          block[i * width + d + 1] = (p - Number(rows === names)) / root;
        });
        space.addTransposedProduct(total, block, block, width, width, some.length);
      }
    }
    return Matrix.from1DArray(width, width, total).subMatrix(0, d, 0, d + 1);
  });
}

/** H⁻¹g, for a positive definite Hessian H. */
export function newtonStep(hessian: Matrix, gradient: number[]): number[] {
  return new CholeskyDecomposition(hessian).solve(Matrix.columnVector(gradient)).getColumn(0);
}

/** L2-regularised logistic regression on unit vectors, by Newton's method. The bias comes last. */
export function fitLogistic(examples: Examples): number[] {
  const { vectors, names, others } = examples;
  const d = vectors.dimensions;
  const lossOf = (weights: number[], logits: Float32Array): number =>
    names.reduce((sum, row) => sum - Math.log(sigmoid(logits[row])), 0) +
    others.reduce((sum, row) => sum - Math.log(sigmoid(-logits[row])), 0) +
    (dot(weights, weights) - weights[d] ** 2) / (2 * C);
  const at = (weights: number[]): { weights: number[]; logits: Float32Array; loss: number } => {
    const logits = logisticScores(weights, vectors);
    return { weights, logits, loss: lossOf(weights, logits) };
  };
  let now = at([...new Array<number>(d).fill(0), Math.log(names.length / others.length)]);
  for (let round = 0; round < 30; round++) {
    const both = derivatives(examples, now.logits);
    const ridge = now.weights.map((_, i) => (i < d ? 1 / C : 0));
    const gradient = both.getColumn(d + 1).map((value, i) => value + ridge[i] * now.weights[i]);
    const hessian = both.subMatrix(0, d, 0, d).add(Matrix.diag(ridge));
    const step = newtonStep(hessian, gradient);
    const { weights, loss } = now;
    for (let size = 1; size > 1e-3; size /= 2) {
      now = at(weights.map((value, i) => value - size * step[i]));
      if (now.loss <= loss) break;
    }
    if (loss - now.loss < 1e-3 * loss) break;
  }
  return now.weights;
}
