import { range } from "../numeric/arrays.js";
import { padded, type Parameter, Parameters, type Shapes } from "../numeric/layers/parameters.js";
import type { Random } from "../numeric/random.js";
import type { Workspace } from "../numeric/workspace.js";

/** A vector that has `value` at the given entries and 0 elsewhere, and its class. */
export interface SparseExample {
  entries: readonly number[];
  value: number;
  label: number;
}

const BATCH = 32;
const RHO = 0.9;

/** A matrix with its bias as the last row. Its columns are padded with dead units. */
interface Layer extends Parameter {
  /** How many of its rows and columns are alive. */
  inputs: number;
  units: number;
  /** For a batch: the activations, the gradient of their logits, and room for its transpose. */
  outputs: Float32Array;
  deltas: Float32Array;
  turned: Float32Array;
}

const rowAt = (array: Float32Array, { columns }: Layer, row: number): number =>
  array.byteOffset + 4 * row * columns;

/**
 * The Ewondo paper's network: two sigmoid layers and a softmax, trained by RMSprop. A word occurs
 * in few sentences, so only those rows of the first layer are read and updated.
 */
export class Network {
  /** The layers' matrices, one after another. */
  readonly weights: Float32Array;
  readonly layers: Layer[];
  private readonly squares: Float32Array;
  private readonly lastStep: Int32Array;
  private steps = 0;

  /** `sizes` are those of the input and of the three layers. */
  constructor(
    private readonly space: Workspace,
    sizes: readonly number[],
  ) {
    const shapes: Shapes = {};
    for (const l of [0, 1, 2])
      shapes[l] = [(l ? padded(sizes[l]) : sizes[l]) + 1, padded(sizes[l + 1]), 0];
    const { weights, named } = new Parameters(space, shapes);
    this.weights = weights;
    this.layers = Object.values(named).map((matrix, l) => {
      const [outputs, deltas, turned] = range(3).map(() => space.floats(BATCH * matrix.columns));
      return { ...matrix, inputs: sizes[l], units: sizes[l + 1], outputs, deltas, turned };
    });
    this.squares = space.floats(weights.length);
    this.lastStep = new Int32Array(sizes[0]);
  }

  /** Starts afresh, with Glorot's uniform weights. */
  reset(random: Random): void {
    this.weights.fill(0);
    this.squares.fill(0);
    for (const { values, columns, inputs, units } of this.layers) {
      const bound = Math.sqrt(6 / (inputs + units));
      for (let i = 0; i < inputs; i++)
        for (let j = 0; j < units; j++)
          values[i * columns + j] = bound * (2 * random.uniform() - 1);
    }
  }

  /** One pass over the examples, in their order. */
  train(examples: readonly SparseExample[]): void {
    for (let first = 0; first < examples.length; first += BATCH)
      this.step(examples.slice(first, first + BATCH));
  }

  /** The mean cross-entropy, and each example's likeliest class. */
  evaluate(examples: readonly SparseExample[]): { loss: number; labels: number[] } {
    let loss = 0;
    const labels: number[] = [];
    for (let first = 0; first < examples.length; first += BATCH) {
      const batch = examples.slice(first, first + BATCH);
      this.forward(batch);
      batch.forEach(({ label }, i) => {
        const p = this.probabilities(i);
        loss -= Math.log(Math.max(1e-7, p[label]));
        labels.push(p.indexOf(Math.max(...p)));
      });
    }
    return { loss: loss / examples.length, labels };
  }

  private probabilities(i: number): Float32Array {
    const { outputs, columns, units } = this.layers[2];
    return outputs.subarray(i * columns, i * columns + units);
  }

  private forward(batch: readonly SparseExample[]): void {
    const { axpy, sigmoid } = this.space.kernels;
    const n = batch.length;
    for (const [l, layer] of this.layers.entries()) {
      const { values, outputs, rows, columns } = layer;
      outputs.fill(0);
      batch.forEach(({ entries, value }, i) => {
        const output = rowAt(outputs, layer, i);
        axpy(output, rowAt(values, layer, rows - 1), 1, columns);
        if (l === 0)
          for (const entry of entries) axpy(output, rowAt(values, layer, entry), value, columns);
      });
      if (l > 0)
        this.space.addProduct(outputs, this.layers[l - 1].outputs, values, n, columns, rows - 1);
      if (l < 2) sigmoid(outputs.byteOffset, n * columns);
    }
    for (let i = 0; i < n; i++) {
      const p = this.probabilities(i);
      let top = -Infinity;
      let total = 0;
      for (const logit of p) top = Math.max(top, logit);
      for (let j = 0; j < p.length; j++) total += p[j] = Math.exp(p[j] - top);
      for (let j = 0; j < p.length; j++) p[j] /= total;
    }
  }

  /** Adds the gradient of the batch's mean cross-entropy. */
  private backward(batch: readonly SparseExample[]): void {
    const { axpy, gemm, sigmoidBack, transpose } = this.space.kernels;
    const n = batch.length;
    const last = this.layers[2];
    axpy(last.deltas.fill(0).byteOffset, last.outputs.byteOffset, 1 / n, n * last.columns);
    batch.forEach(({ label }, i) => (last.deltas[i * last.columns + label] -= 1 / n));
    for (const l of [2, 1, 0]) {
      const layer = this.layers[l];
      const { values, gradient, deltas, turned, inputs, rows, columns } = layer;
      batch.forEach(({ entries, value }, i) => {
        const delta = rowAt(deltas, layer, i);
        axpy(rowAt(gradient, layer, rows - 1), delta, 1, columns);
        if (l === 0)
          for (const entry of entries) axpy(rowAt(gradient, layer, entry), delta, value, columns);
      });
      if (l === 0) break;
      const below = this.layers[l - 1];
      const x = below.outputs.byteOffset;
      gemm(gradient.byteOffset, x, deltas.byteOffset, inputs, columns, n, 1, below.columns);
      // δWᵀ is computed as (Wδᵀ)ᵀ: the batch is cheaper to transpose than the weights.
      transpose(turned.byteOffset, deltas.byteOffset, BATCH, columns);
      this.space.addProduct(below.turned.fill(0), values, turned, inputs, BATCH, columns);
      transpose(below.deltas.byteOffset, below.turned.byteOffset, below.columns, BATCH);
      sigmoidBack(below.deltas.byteOffset, x, n * below.columns);
    }
  }

  private step(batch: readonly SparseExample[]): void {
    const { weights, squares, lastStep } = this;
    const [{ gradient, inputs, columns }] = this.layers;
    const { rmsprop } = this.space.kernels;
    const update = (row: number, size: number, keep: number): void => {
      const at = 4 * row * columns;
      rmsprop(
        weights.byteOffset + at,
        squares.byteOffset + at,
        gradient.byteOffset + at,
        size,
        keep,
      );
    };
    this.forward(batch);
    this.backward(batch);
    this.steps++;
    for (const entry of new Set(batch.flatMap(({ entries }) => entries))) {
      update(entry, columns, RHO ** Math.min(150, this.steps - lastStep[entry]));
      lastStep[entry] = this.steps;
    }
    // From the first bias on, every weight has a gradient at every step.
    update(inputs, weights.length - inputs * columns, RHO);
  }
}
