// Functions of single values, four at a time, in AssemblyScript.

/** sum + a · b. */
export function addTimes(sum: v128, a: v128, b: v128): v128 {
  return f32x4.add(sum, f32x4.mul(a, b));
}

export function times(x: v128, factor: f32): v128 {
  return f32x4.mul(x, f32x4.splat(factor));
}

export function clamp(x: v128, limit: f32): v128 {
  return f32x4.pmin(f32x4.pmax(x, f32x4.splat(-limit)), f32x4.splat(limit));
}

/** a · (1 − b), of which the slopes of σ and tanh are made. */
export function timesRest(a: v128, b: v128): v128 {
  return f32x4.mul(a, f32x4.sub(f32x4.splat(1), b));
}

/** eˣ to about seven digits: a power of two, times a Taylor polynomial of the remainder. */
export function exp4(value: v128): v128 {
  const x = clamp(value, 60);
  // Adding 1.5 · 2²³ rounds to a whole number and leaves it in the low bits.
  const shifted = f32x4.add(times(x, 1.44269504), f32x4.splat(12582912));
  const r = f32x4.sub(x, times(f32x4.sub(shifted, f32x4.splat(12582912)), 0.69314718));
  let sum = f32x4.add(f32x4.mul(r, f32x4.splat(1.0 / 720)), f32x4.splat(1.0 / 120));
  sum = f32x4.add(f32x4.mul(r, sum), f32x4.splat(1.0 / 24));
  sum = f32x4.add(f32x4.mul(r, sum), f32x4.splat(1.0 / 6));
  sum = f32x4.add(f32x4.mul(r, sum), f32x4.splat(0.5));
  sum = f32x4.add(f32x4.mul(r, sum), f32x4.splat(1));
  sum = f32x4.add(f32x4.mul(r, sum), f32x4.splat(1));
  return i32x4.add(sum, i32x4.shl(shifted, 23));
}

/** x ← eˣ, over n floats. */
export function exp(x: usize, n: i32): void {
  for (; n >= 4; n -= 4, x += 16) v128.store(x, exp4(v128.load(x)));
  for (; n > 0; n--, x += 4) store<f32>(x, f32x4.extract_lane(exp4(v128.load32_splat(x)), 0));
}

/** x ← 0, over n floats. An array's own `fill` is several times slower in shared memory. */
export function clear(x: usize, n: i32): void {
  memory.fill(x, 0, 4 * <usize>n);
}

/** x ← factor · x, over n floats. */
export function scale(x: usize, factor: f32, n: i32): void {
  for (; n >= 4; n -= 4, x += 16) v128.store(x, f32x4.mul(f32x4.splat(factor), v128.load(x)));
  for (; n > 0; n--, x += 4) store<f32>(x, factor * load<f32>(x));
}

/** 1 / (1 + e⁻ˣ). The floor keeps squared gradients out of the slow subnormal range. */
export function sigmoid4(x: v128): v128 {
  const ones = f32x4.splat(1);
  return f32x4.div(ones, f32x4.add(ones, exp4(f32x4.pmin(f32x4.neg(x), f32x4.splat(30)))));
}

/** x ← σ(x), over n floats, rounded up to a multiple of four. */
export function sigmoid(x: usize, n: i32): void {
  for (; n > 0; n -= 4, x += 16) v128.store(x, sigmoid4(v128.load(x)));
}

/** delta ← delta · y(1 − y), over n floats, rounded up to a multiple of four. */
export function sigmoidBack(delta: usize, y: usize, n: i32): void {
  for (; n > 0; n -= 4, delta += 16, y += 16) {
    const value = v128.load(y);
    v128.store(delta, f32x4.mul(v128.load(delta), timesRest(value, value)));
  }
}

/** The first place from `at` on whose value is above `least`, or n if there is none. */
export function firstAbove(x: usize, at: i32, n: i32, least: f32): i32 {
  const bar = f32x4.splat(least);
  for (; at + 8 <= n; at += 8) {
    const here = x + 4 * <usize>at;
    if (v128.any_true(f32x4.gt(f32x4.pmax(v128.load(here), v128.load(here, 16)), bar))) break;
  }
  while (at < n && !(load<f32>(x + 4 * <usize>at) > least)) at++;
  return at;
}

/** The dot product of n floats, a multiple of four. */
export function dot(x: usize, y: usize, n: i32): f32 {
  let sum = f32x4.splat(0);
  for (; n > 0; n -= 4, x += 16, y += 16) sum = addTimes(sum, v128.load(x), v128.load(y));
  const half = f32x4.extract_lane(sum, 0) + f32x4.extract_lane(sum, 1);
  return half + f32x4.extract_lane(sum, 2) + f32x4.extract_lane(sum, 3);
}

/** x ← 1 where x is above 0, and else 0, over n floats, a multiple of four. */
export function heaviside(x: usize, n: i32): void {
  const ones = f32x4.splat(1);
  for (; n > 0; n -= 4, x += 16)
    v128.store(x, v128.and(f32x4.gt(v128.load(x), f32x4.splat(0)), ones));
}
