// ELMo's learned mix of layers: γ · Σ softmax(w)ₗ · layerₗ.
import { range } from "../numeric/arrays.js";
import { type Block, block, move, padded, type Parameter } from "../numeric/layers/parameters.js";
import type { Workspace } from "../numeric/workspace.js";

/** The first features of a word are so many layers of this size. */
export interface Mix {
  layers: number;
  size: number;
}

/** The parameter holds each layer's w, and then log γ. */
export const mixColumns = ({ layers }: Mix): number => padded(layers + 1);

export function sharesOf(values: ArrayLike<number>, layers: number): number[] {
  const raised = range(layers).map((layer) => Math.exp(values[layer]));
  const total = raised.reduce((sum, value) => sum + value);
  return raised.map((value) => value / total);
}

/** Mixes the layers of some rows. `back` takes a gradient whose mixed columns start at `column`. */
export function mixed(
  space: Workspace,
  { values, gradient }: Parameter,
  { layers, size }: Mix,
  rows: readonly Float32Array[],
): { outputs: Block; back: (ofInputs: Block, column: number) => void } {
  const shares = sharesOf(values, layers);
  const gamma = Math.exp(values[layers]);
  const outputs = block(space, rows.length, size);
  const parts = shares.map((share, layer) => {
    const part = space.floats(rows.length * size);
    rows.forEach((row, i) => part.set(row.subarray(layer * size, (layer + 1) * size), i * size));
    space.axpy(outputs.values, part, gamma * share);
    return part;
  });
  return {
    outputs,
    back(ofInputs, column) {
      const ofMixed = block(space, rows.length, size);
      move(space, ofMixed, { ...ofInputs, column }, rows.length, size);
      const pulls = parts.map(
        (part) =>
          gamma * space.kernels.dot(part.byteOffset, ofMixed.values.byteOffset, part.length),
      );
      const whole = pulls.reduce((sum, pull, layer) => sum + shares[layer] * pull, 0);
      pulls.forEach((pull, layer) => (gradient[layer] += shares[layer] * (pull - whole)));
      gradient[layers] += whole;
    },
  };
}
