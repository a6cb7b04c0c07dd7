import type { Workspace } from "../workspace.js";
import type { Pass } from "./dense.js";
import type { Block } from "./parameters.js";

/** Layer normalisation without weights: each row gets mean 0 and variance 1. */
export function standardise(space: Workspace, x: Block, epsilon = 1e-5): Pass {
  const { columns } = x;
  const values = space.floats(x.values);
  const scales: number[] = [];
  for (let first = 0; first < values.length; first += columns) {
    let sum = 0;
    let squares = 0;
    for (let i = first; i < first + columns; i++) {
      sum += values[i];
      squares += values[i] * values[i];
    }
    const mean = sum / columns;
    const scale = 1 / Math.sqrt(Math.max(0, squares / columns - mean * mean) + epsilon);
    for (let i = first; i < first + columns; i++) values[i] = (values[i] - mean) * scale;
    scales.push(scale);
  }
  return {
    outputs: { values, columns },
    back(gradient) {
      const ofInputs = space.floats(gradient.values);
      scales.forEach((scale, row) => {
        const first = row * columns;
        const end = (row + 1) * columns;
        let shift = 0;
        let along = 0;
        for (let i = first; i < end; i++) {
          shift += ofInputs[i] / columns;
          along += (ofInputs[i] * values[i]) / columns;
        }
        for (let i = first; i < end; i++)
          ofInputs[i] = scale * (ofInputs[i] - shift - along * values[i]);
      });
      return { values: ofInputs, columns };
    },
  };
}
