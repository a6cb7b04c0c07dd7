import { range } from "../arrays.js";
import type { Random } from "../random.js";
import type { Workspace } from "../workspace.js";
import { dense } from "./dense.js";
import { type Block, block, move, type Parameter, transposed } from "./parameters.js";

/** The sum of −log P(target) over the rows of some scores, which are replaced by their gradient. */
export function softmaxLoss(
  space: Workspace,
  { values, columns }: Block,
  targets: readonly number[],
): number {
  let loss = 0;
  targets.forEach((target, row) => {
    const first = row * columns;
    const end = (row + 1) * columns;
    let top = -Infinity;
    for (let at = first; at < end; at++) if (values[at] > top) top = values[at];
    for (let at = first; at < end; at++) values[at] = Math.max(values[at] - top, -30);
    loss -= values[first + target];
    space.kernels.exp(values.byteOffset + 4 * first, columns);
    let total = 0;
    for (let at = first; at < end; at++) total += values[at];
    loss += Math.log(total);
    space.kernels.scale(values.byteOffset + 4 * first, 1 / total, columns);
    values[first + target]--;
  });
  return loss;
}

const RIVALS = 128;

/**
 * The softmax loss over a vocabulary, whose rows hold a word's weights, its bias and padding. With
 * `random` it scores only the targets and a sample of the other words, which stands for them all.
 */
export function wordLoss(
  space: Workspace,
  words: Parameter,
  x: Block,
  targets: readonly number[],
  random?: Random,
): { loss: number; back: () => Block } {
  const wanted = new Set(targets);
  const rest = range(words.rows).filter((row) => !wanted.has(row));
  const rivals = random?.sample(rest, RIVALS + (-wanted.size & 3)) ?? rest;
  const rows = [...wanted, ...rivals];
  const at = space.integers(rows);
  const chosen = block(space, rows.length, words.columns);
  move(space, chosen, { ...words, at }, rows.length, words.columns);
  const values = transposed(space, chosen, rows.length);
  for (let i = wanted.size; i < rows.length; i++)
    values[x.columns * rows.length + i] += Math.log(rest.length / rivals.length);
  const gradient = space.floats(values.length);
  const scores = dense(space, { values, gradient, rows: x.columns + 1, columns: rows.length }, x);
  const columnOf = new Map(rows.map((row, i) => [row, i]));
  const columns = targets.map((target) => columnOf.get(target) ?? 0);
  return {
    loss: softmaxLoss(space, scores.outputs, columns),
    back() {
      const ofInputs = scores.back(scores.outputs, x.columns);
      const ofRows = transposed(space, { values: gradient, columns: rows.length }, words.columns);
      const all = { values: words.gradient, columns: words.columns, at };
      move(space, all, { ...chosen, values: ofRows }, rows.length, words.columns, true);
      return ofInputs;
    },
  };
}
