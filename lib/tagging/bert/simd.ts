// BERT on our own kernels, which need nothing installed.
import { block, type Block, move, transposed } from "../../numeric/layers/parameters.js";
import { standardise } from "../../numeric/layers/standardise.js";
import { Workspace } from "../../numeric/workspace.js";
import type { Runtime, RuntimeOptions } from "./runtime.js";
import type { Affine, Stack } from "./weights.js";

/** Columns of a matrix that are multiplied together: a narrow strip stays in the cache. */
const STRIP = 96;

/** x · Φ(x), by Abramowitz and Stegun's formula 7.1.26, which is within 2e-7 of erf. */
function gelu(space: Workspace, values: Float32Array): void {
  const bell = space.floats(values.length);
  for (let i = 0; i < values.length; i++) bell[i] = -0.5 * values[i] * values[i];
  space.kernels.exp(bell.byteOffset, bell.length);
  for (let i = 0; i < values.length; i++) {
    const size = Math.abs(values[i]);
    const t = 1 / (1 + 0.3275911 * Math.SQRT1_2 * size);
    const upper = 1.421413741 + t * (-1.453152027 + t * 1.061405429);
    const tail = t * (0.254829592 + t * (-0.284496736 + t * upper)) * bell[i];
    values[i] = 0.5 * (values[i] + size - size * tail);
  }
}

function normalise(space: Workspace, x: Block, norm: Affine, epsilon: number): void {
  const weight = norm.weight.read();
  const bias = norm.bias.read();
  const { values, columns } = standardise(space, x, epsilon).outputs;
  for (let first = 0; first < values.length; first += columns)
    for (let j = 0; j < columns; j++) x.values[first + j] = values[first + j] * weight[j] + bias[j];
}

/** Each head's softmax(q kᵀ / √d) v, for sequences of one length. */
function attend(space: Workspace, qkv: Block[], length: number, heads: number): Block {
  const [width, size] = [qkv[0].columns, qkv[0].columns / heads];
  const outputs = block(space, qkv[0].values.length / width, width);
  for (let first = 0; first < outputs.values.length; first += length * width) {
    for (let column = first; column < first + width; column += size) {
      space.scope(() => {
        const [q, k, v, read] = [0, 1, 2, 3].map(() => block(space, length, size));
        [q, k, v].forEach((own, i) => move(space, own, { ...qkv[i], column }, length, size));
        const scores = space.floats(length * length);
        space.addProduct(scores, q.values, transposed(space, k, length), length, length, size);
        for (let at = 0; at < scores.length; at += length) {
          const row = scores.subarray(at, at + length);
          let [top, total] = [-Infinity, 0];
          for (let i = 0; i < length; i++) top = Math.max(top, row[i]);
          for (let i = 0; i < length; i++) row[i] = (row[i] - top) / Math.sqrt(size);
          space.kernels.exp(row.byteOffset, length);
          for (let i = 0; i < length; i++) total += row[i];
          space.kernels.scale(row.byteOffset, 1 / total, length);
        }
        space.addProduct(read.values, scores, v.values, length, size, length);
        move(space, { ...outputs, column }, read, length, size);
      });
    }
  }
  return outputs;
}

function denseLayer(space: Workspace, dense: Affine): (x: Block) => Block {
  const weight = dense.weight.read();
  const bias = dense.bias.read();
  const depth = weight.length / bias.length;
  const strips = Array.from({ length: Math.ceil(bias.length / STRIP) }, (_, s) => {
    const shift = space.floats(bias.subarray(s * STRIP, (s + 1) * STRIP));
    const values = space.floats(shift.length * depth);
    space.scope(() => {
      const rows = space.floats(weight.subarray(s * STRIP * depth, (s + 1) * STRIP * depth));
      space.kernels.transpose(values.byteOffset, rows.byteOffset, shift.length, depth);
    });
    return { values, shift };
  });
  const width = bias.length;
  return (x) => {
    const rows = x.values.length / depth;
    const outputs = block(space, rows, width);
    strips.forEach(({ values, shift }, s) =>
      space.scope(() => {
        const own = block(space, rows, shift.length);
        move(space, own, { values: shift, columns: 0 }, rows, own.columns);
        space.addProduct(own.values, x.values, values, rows, own.columns, depth);
        move(space, { ...outputs, column: s * STRIP }, own, rows, own.columns);
      }),
    );
    return outputs;
  };
}

export function simdRuntime(
  { width, heads, epsilon, norm, layers: given }: Stack,
  { state }: RuntimeOptions,
): Runtime {
  const space = new Workspace();
  const layers = given.map(({ query, key, value, merge, widen, narrow, ...norms }) => ({
    ...norms,
    qkv: [query, key, value].map((own) => denseLayer(space, own)),
    merge: denseLayer(space, merge),
    widen: denseLayer(space, widen),
    narrow: denseLayer(space, narrow),
  }));
  const run: Runtime["run"] = ({ embedded: values, length, wanted }) =>
    space.scope(() => {
      const [x, mean] = [
        { values: space.floats(values), columns: width },
        space.floats(values.length),
      ];
      normalise(space, x, norm, epsilon);
      for (const { qkv, merge, firstNorm, widen, narrow, secondNorm } of layers) {
        space.scope(() => {
          const parts = qkv.map((layer) => layer(x));
          space.axpy(x.values, merge(attend(space, parts, length, heads)).values, 1);
          normalise(space, x, firstNorm, epsilon);
          const inner = widen(x);
          gelu(space, inner.values);
          space.axpy(x.values, narrow(inner).values, 1);
          normalise(space, x, secondNorm, epsilon);
          space.axpy(mean, x.values, 1 / layers.length);
        });
      }
      const states = state === "mean" ? mean : x.values;
      const rows = new Float32Array(wanted.length * width);
      wanted.forEach((row, i) =>
        rows.set(states.subarray(row * width, (row + 1) * width), i * width),
      );
      return Promise.resolve(rows);
    });
  return { run, batchRows: 768, lanes: 1, close: () => Promise.resolve() };
}
