import { range } from "../arrays.js";
import type { Workspace } from "../workspace.js";
import { dense, type Pass } from "./dense.js";
import {
  addressOf,
  block,
  type Block,
  move,
  type Parameter,
  type Parameters,
  type Place,
  type Shapes,
  transposed,
} from "./parameters.js";

/** Sequences laid end to end. Nothing is padded, so no sequence can change another's result. */
export interface Sequences {
  lengths: readonly number[];
  /** The row of the inputs at each place, if rows are shared. Default: each place has its own. */
  rows?: ArrayLike<number>;
}

/** An LSTM's two matrices, with the gates in the order input, forget, candidate, output. */
export function lstmShapes(name: string, inputs: number, units: number): Shapes {
  return {
    [`${name}.input`]: [inputs + 1, 4 * units, units ** -0.5],
    [`${name}.state`]: [units, 4 * units, units ** -0.5],
  };
}

/** Orders the places by step, the longest sequence first, so that a step's rows lie together. */
function packed(
  lengths: readonly number[],
  reverse: boolean,
): { places: number[]; starts: number[] } {
  let end = 0;
  const firsts = lengths.map((length) => (end += length) - length);
  const longestFirst = range(lengths.length).sort((a, b) => lengths[b] - lengths[a]);
  const places: number[] = [];
  const starts: number[] = [0];
  for (let step = 0; places.length < end; step++) {
    for (const s of longestFirst) {
      if (lengths[s] <= step) break;
      places.push(firsts[s] + (reverse ? lengths[s] - 1 - step : step));
    }
    starts.push(places.length);
  }
  return { places, starts };
}

/** Runs an LSTM over sequences. The outputs have a row for each place. */
export function lstm(
  space: Workspace,
  [input, state]: readonly Parameter[],
  x: Block,
  sequences: Sequences,
  options: { reverse?: boolean } = {},
): Pass {
  const { places, starts } = packed(sequences.lengths, options.reverse ?? false);
  const size = places.length;
  const units = state.rows;
  const { rows } = sequences;
  const { cells, cellsBack, gemm, moveRows } = space.kernels;
  const order = space.integers(places);
  const sources = rows ? space.integers(places.map((place) => rows[place])) : order;
  const projected = dense(space, input, x);
  const [gates, cell, squashed, hidden, outputs] = [4, 1, 1, 1, 1].map((times) =>
    block(space, size, times * units),
  );
  const zeros = block(space, sequences.lengths.length, units);
  const width = 4 * units;
  const at = ({ values, columns }: Block, step: number): number =>
    values.byteOffset + 4 * columns * starts[step];
  const recurrent = addressOf(state);
  /** The addresses of one step's rows, and how many sequences are still running then. */
  const steps = range(starts.length - 1).map((step) => ({
    step,
    active: starts[step + 1] - starts[step],
    gatesAt: at(gates, step),
    cellBefore: step > 0 ? at(cell, step - 1) : addressOf(zeros),
    squashedAt: at(squashed, step),
  }));
  move(space, gates, { ...projected.outputs, at: sources }, size, width);
  for (const { step, active, gatesAt, cellBefore, squashedAt } of steps) {
    if (step > 0) gemm(gatesAt, at(hidden, step - 1), recurrent, active, width, units, units, 1);
    cells(gatesAt, cellBefore, at(cell, step), squashedAt, at(hidden, step), active, width);
  }
  move(space, { ...outputs, at: order }, hidden, size, units);

  function back(gradient: Block, wanted: number): Block {
    const ofHidden = block(space, size, units);
    const earlier = block(space, size, units);
    const ofCell = addressOf(block(space, sequences.lengths.length, units));
    const turned = transposed(space, state, units).byteOffset;
    move(space, ofHidden, { ...gradient, at: order }, size, units);
    for (const { step, active, gatesAt, cellBefore, squashedAt } of steps.toReversed()) {
      cellsBack(gatesAt, cellBefore, squashedAt, at(ofHidden, step), ofCell, active, width);
      if (step === 0) break;
      gemm(at(ofHidden, step - 1), gatesAt, turned, active, units, width, width, 1);
      moveRows(
        at(earlier, step),
        4 * units,
        0,
        at(hidden, step - 1),
        4 * units,
        0,
        active,
        4 * units,
        0,
      );
    }
    const ofState = state.gradient.byteOffset;
    if (size > 0)
      gemm(ofState, at(earlier, 1), at(gates, 1), units, width, size - starts[1], 1, units);
    if (rows) projected.outputs.values.fill(0);
    move(space, { ...projected.outputs, at: sources }, gates, size, width, rows !== undefined);
    return projected.back(projected.outputs, wanted);
  }
  return { outputs, back };
}

export function biLstmShapes(name: string, inputs: number, units: number): Shapes {
  return {
    ...lstmShapes(`${name}.forward`, inputs, units),
    ...lstmShapes(`${name}.backward`, inputs, units),
  };
}

/**
 * An LSTM in each direction, with their outputs side by side: at every place, or with `ends` only
 * where each has read a whole sequence.
 */
export function biLstm(
  space: Workspace,
  { named }: Parameters,
  name: string,
  x: Block,
  sequences: Sequences,
  options: { ends?: boolean } = {},
): Pass {
  const { lengths } = sequences;
  const passes = ["forward", "backward"].map((way) => {
    const matrices = [named[`${name}.${way}.input`], named[`${name}.${way}.state`]];
    return lstm(space, matrices, x, sequences, { reverse: way === "backward" });
  });
  const units = passes[0].outputs.columns;
  let places = 0;
  const lasts = lengths.map((length) => (places += length) - 1);
  const ends = options.ends
    ? [lasts, lasts.map((last, s) => last + 1 - lengths[s])].map((list) => space.integers(list))
    : [];
  const size = options.ends ? lengths.length : places;
  const outputs = block(space, size, 2 * units);
  const half = (both: Block, way: number): Place => ({ ...both, column: way * units });
  for (const [way, pass] of passes.entries())
    move(space, half(outputs, way), { ...pass.outputs, at: ends.at(way) }, size, units);
  return {
    outputs,
    back(gradient, wanted) {
      const [first, second] = passes.map((pass, way) => {
        const stepStates = block(space, places, units);
        move(space, { ...stepStates, at: ends.at(way) }, half(gradient, way), size, units);
        return pass.back(stepStates, wanted);
      });
      space.axpy(first.values, second.values, 1);
      return first;
    },
  };
}
