import type { Workspace } from "../workspace.js";
import { dense, type Pass } from "./dense.js";
import { type Block, block, move, type Parameter } from "./parameters.js";

/**
 * Slides filters over sequences of rows of `table`, and keeps each filter's highest answer to each
 * sequence, or 0. The filters' height sets the window, and no sequence may be shorter than that.
 */
export function pooledConvolution(
  space: Workspace,
  table: Parameter,
  filters: Parameter,
  sequences: readonly (readonly number[])[],
): Pass {
  const window = (filters.rows - 1) / table.columns;
  const width = filters.columns;
  const rows: number[] = [];
  const owners: number[] = [];
  sequences.forEach((letterRows, s) => {
    for (let at = 0; at + window <= letterRows.length; at++) {
      for (let k = 0; k < window; k++) rows.push(letterRows[at + k]);
      owners.push(s);
    }
  });
  const at = space.integers(rows);
  const x = block(space, owners.length, filters.rows - 1);
  move(space, { ...x, columns: table.columns }, { ...table, at }, rows.length, table.columns);
  const answers = dense(space, filters, x);
  const all = answers.outputs.values;
  const outputs = block(space, sequences.length, width);
  const highest = outputs.values;
  const winners = space.integers(outputs.values.length).fill(-1);
  owners.forEach((s, place) => {
    for (let from = place * width, to = s * width; to < (s + 1) * width; from++, to++) {
      if (all[from] <= highest[to]) continue;
      highest[to] = all[from];
      winners[to] = from;
    }
  });
  return {
    outputs,
    back({ values }) {
      all.fill(0);
      for (let i = 0; i < winners.length; i++) if (winners[i] >= 0) all[winners[i]] = values[i];
      const ofWindows = { ...answers.back(answers.outputs, x.columns), columns: table.columns };
      const ofTable = { values: table.gradient, columns: table.columns, at };
      move(space, ofTable, ofWindows, rows.length, table.columns, true);
      return ofWindows;
    },
  };
}

/** g · relu(h) + (1 − g) · x, where the gate g and h are the two halves of a dense layer. */
export function highway(space: Workspace, weights: Parameter, x: Block): Pass {
  const width = x.columns;
  const size = x.values.length / x.columns;
  const inputs = x.values;
  const inner = dense(space, weights, x);
  const both = inner.outputs.values;
  const outputs = block(space, size, width);
  for (let row = 0; row < size; row++) {
    space.kernels.sigmoid(both.byteOffset + 8 * row * width, width);
    for (let i = row * width, g = 2 * i; i < (row + 1) * width; i++, g++)
      outputs.values[i] = inputs[i] + both[g] * (Math.max(0, both[g + width]) - inputs[i]);
  }
  return {
    outputs,
    back({ values }) {
      const carried = space.floats(inputs.length);
      for (let row = 0; row < size; row++) {
        for (let i = row * width, g = 2 * i; i < (row + 1) * width; i++, g++) {
          const gate = both[g];
          const h = Math.max(0, both[g + width]);
          carried[i] = values[i] * (1 - gate);
          both[g] = carried[i] * gate * (h - inputs[i]);
          both[g + width] = h > 0 ? values[i] * gate : 0;
        }
      }
      const ofInputs = inner.back(inner.outputs, width);
      space.axpy(ofInputs.values, carried, 1);
      return ofInputs;
    },
  };
}
