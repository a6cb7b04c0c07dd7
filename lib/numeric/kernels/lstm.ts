// One step of an LSTM for several sequences, in AssemblyScript. A row of `gates` holds the input,
// forget, candidate and output gates; `width` is one gate's size in bytes, a multiple of 16.
import { addTimes, clamp, times, timesRest } from "./elementwise";

/** to ← outer · tanh(inner · from) + shift, by a Padé approximant that is within 1e-4 of tanh. */
function squash(to: usize, from: usize, width: usize, factor: f32): void {
  const scale = f32x4.splat(factor);
  const shift = f32x4.splat(1 - factor);
  for (let i: usize = 0; i < width; i += 16) {
    const x = clamp(times(v128.load(from + i), factor), 4.97);
    const s = f32x4.mul(x, x);
    let above = addTimes(f32x4.splat(17325), s, f32x4.add(s, f32x4.splat(378)));
    above = addTimes(f32x4.splat(135135), s, above);
    let below = addTimes(f32x4.splat(62370), s, addTimes(f32x4.splat(3150), s, f32x4.splat(28)));
    below = addTimes(f32x4.splat(135135), s, below);
    v128.store(to + i, addTimes(shift, scale, f32x4.div(f32x4.mul(x, above), below)));
  }
}

/** Activates the gates in place, and writes the cells, their tanh and the outputs. */
export function cells(
  gates: usize,
  before: usize,
  cell: usize,
  squashed: usize,
  output: usize,
  size: i32,
  width: usize,
): void {
  const all = <usize>size * width;
  for (let at: usize = 0; at < all; at += width) {
    const g = gates + 4 * at;
    // With a factor of one half, `squash` is the sigmoid.
    squash(g, g, 2 * width, 0.5);
    squash(g + 2 * width, g + 2 * width, width, 1);
    squash(g + 3 * width, g + 3 * width, width, 0.5);
  }
  for (let at: usize = 0; at < all; at += width) {
    for (let i = at, g = gates + 4 * at; i < at + width; i += 16, g += 16) {
      const taken = f32x4.mul(v128.load(g), v128.load(g + 2 * width));
      v128.store(cell + i, addTimes(taken, v128.load(g + width), v128.load(before + i)));
    }
  }
  squash(squashed, cell, all, 1);
  for (let at: usize = 0; at < all; at += width) {
    for (let i = at, g = gates + 4 * at + 3 * width; i < at + width; i += 16, g += 16)
      v128.store(output + i, f32x4.mul(v128.load(g), v128.load(squashed + i)));
  }
}

/** Replaces the gates by the gradient of their inputs, and takes `ofCell` one step back. */
export function cellsBack(
  gates: usize,
  before: usize,
  squashed: usize,
  ofOutput: usize,
  ofCell: usize,
  size: i32,
  width: usize,
): void {
  for (let at: usize = 0; at < <usize>size * width; at += width) {
    for (let i = at, g = gates + 4 * at; i < at + width; i += 16, g += 16) {
      const input = v128.load(g);
      const forget = v128.load(g + width);
      const candidate = v128.load(g + 2 * width);
      const output = v128.load(g + 3 * width);
      const tanh = v128.load(squashed + i);
      const through = f32x4.mul(v128.load(ofOutput + i), output);
      const cell = f32x4.add(v128.load(ofCell + i), timesRest(through, f32x4.mul(tanh, tanh)));
      const remembered = f32x4.mul(cell, forget);
      const taken = f32x4.mul(cell, input);
      v128.store(g + width, timesRest(f32x4.mul(remembered, v128.load(before + i)), forget));
      v128.store(g, timesRest(f32x4.mul(taken, candidate), input));
      v128.store(g + 2 * width, timesRest(taken, f32x4.mul(candidate, candidate)));
      v128.store(g + 3 * width, timesRest(f32x4.mul(through, tanh), output));
      v128.store(ofCell + i, remembered);
    }
  }
}
