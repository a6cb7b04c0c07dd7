// Skip-gram with five negative samples, in AssemblyScript. `width` is a row's size in bytes, a
// multiple of 16. Threads update the shared matrices without locks, as word2vec's do.
import { addTimes, sigmoid4 } from "./elementwise";
import { addRows, moveRows } from "./rows";

let state: u64 = 1;

export function seedSkipGram(seed: u32): void {
  state = <u64>seed;
}

function below(n: u32): u32 {
  state = state * (((<u64>0x5851f42d) << 32) | 0x4c957f2d) + 1;
  return <u32>(((state >> 32) * <u64>n) >> 32);
}

/** A draw by Walker's method. Each word has 8 bytes: its probability out of 2³⁰, and its alias. */
function noise(aliases: usize, words: u32): usize {
  const word = below(words);
  const entry = aliases + 8 * <usize>word;
  return <usize>select<u32>(word, load<u32>(entry, 4), below(1 << 30) < load<u32>(entry));
}

/** The sum of each vector's lanes. */
function totals(a: v128, b: v128, c: v128, d: v128): v128 {
  const ab = f32x4.add(f32x4.shuffle(a, b, 0, 4, 1, 5), f32x4.shuffle(a, b, 2, 6, 3, 7));
  const cd = f32x4.add(f32x4.shuffle(c, d, 0, 4, 1, 5), f32x4.shuffle(c, d, 2, 6, 3, 7));
  return f32x4.add(f32x4.shuffle(ab, cd, 0, 1, 4, 5), f32x4.shuffle(ab, cd, 2, 3, 6, 7));
}

/**
 * Where a product is far from zero there is no step, as in gensim. Otherwise a long run of one word,
 * whose steps all add up, can swing ever wider until it overflows.
 */
function stepsOf(products: v128, labels: v128, rate: f32): v128 {
  const steps = f32x4.mul(f32x4.sub(labels, sigmoid4(products)), f32x4.splat(rate));
  return v128.and(steps, f32x4.lt(f32x4.abs(products), f32x4.splat(8)));
}

/** Writes to `steps` how far x should move towards each of six rows: the first is the true one. */
function judge(steps: usize, x: usize, rows: usize, width: usize, rate: f32): void {
  const a = <usize>load<u32>(rows, 0);
  const b = <usize>load<u32>(rows, 8);
  const c = <usize>load<u32>(rows, 16);
  const d = <usize>load<u32>(rows, 24);
  const e = <usize>load<u32>(rows, 32);
  const f = <usize>load<u32>(rows, 40);
  let sa = f32x4.splat(0),
    sb = sa,
    sc = sa,
    sd = sa,
    se = sa,
    sf = sa;
  for (let i: usize = 0; i < width; i += 16) {
    const v = v128.load(x + i);
    sa = addTimes(sa, v, v128.load(a + i));
    sb = addTimes(sb, v, v128.load(b + i));
    sc = addTimes(sc, v, v128.load(c + i));
    sd = addTimes(sd, v, v128.load(d + i));
    se = addTimes(se, v, v128.load(e + i));
    sf = addTimes(sf, v, v128.load(f + i));
  }
  v128.store(steps, stepsOf(totals(sa, sb, sc, sd), f32x4(1, 0, 0, 0), rate));
  v128.store(steps, stepsOf(totals(se, sf, se, sf), f32x4.splat(0), rate), 16);
}

/**
 * Trains each of `size` input rows to predict the word `wanted`, and not five others. Sharing the
 * five means that every row is written only once. `room` has 64 + 40 · size bytes; the inputs'
 * addresses are given there, in every eighth byte from 64 on. `before` has room for six rows.
 */
export function skipGram(
  room: usize,
  before: usize,
  size: i32,
  wanted: i32,
  outputs: usize,
  width: usize,
  aliases: usize,
  words: u32,
  rate: f32,
): void {
  const inputs = room + 64;
  const steps = inputs + 8 * <usize>size;
  for (let k: usize = 0; k < 6; k++)
    store<u32>(room + 8 * k, <u32>(outputs + width * (k ? noise(aliases, words) : <usize>wanted)));
  for (let j: usize = 0; j < <usize>size; j++)
    judge(steps + 32 * j, <usize>load<u32>(inputs + 8 * j), room, width, rate);
  // Each side must move along the other's old rows. Along the new ones a row would gain a little of
  // itself at every step, and those of frequent words would grow without bound.
  for (let k: usize = 0; k < 6; k++)
    moveRows(before + width * k, 0, 0, <usize>load<u32>(room + 8 * k), 0, 0, 1, width, false);
  for (let k: usize = 0; k < 6; k++) {
    for (let j: usize = 0; j < <usize>size; j++)
      store<f32>(inputs + 8 * j, load<f32>(steps + 32 * j + 4 * k), 4);
    addRows(<usize>load<u32>(room + 8 * k), 0, inputs, size, width);
    store<u32>(room + 8 * k, <u32>(width * k));
  }
  for (let j: usize = 0; j < <usize>size; j++) {
    for (let k: usize = 0; k < 6; k++)
      store<f32>(room + 8 * k, load<f32>(steps + 32 * j + 4 * k), 4);
    addRows(<usize>load<u32>(inputs + 8 * j), before, room, 6, width);
  }
}
