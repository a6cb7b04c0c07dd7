// Optimiser steps in AssemblyScript. Each clears the gradient, and n is a multiple of four.
import { clamp, times } from "./elementwise";

/**
 * RMSprop as in Keras 2, with rate 0.001, ρ = 0.9 and ε = 1e-7. `keep` is ρ to the power of the
 * steps since these weights last had a gradient.
 */
export function rmsprop(weights: usize, squares: usize, gradient: usize, n: i32, keep: f32): void {
  const epsilon = f32x4.splat(1e-7);
  const floor = f32x4.splat(1e-30);
  for (; n > 0; n -= 4, weights += 16, squares += 16, gradient += 16) {
    const g = v128.load(gradient);
    const decayed = f32x4.add(times(v128.load(squares), keep), floor);
    const square = f32x4.add(decayed, times(f32x4.mul(g, g), 0.1));
    const step = f32x4.div(times(g, 0.001), f32x4.add(f32x4.sqrt(square), epsilon));
    v128.store(squares, square);
    v128.store(weights, f32x4.sub(v128.load(weights), step));
    v128.store(gradient, f32x4.splat(0));
  }
}

/** Adam with β = 0.9 and 0.999, on the gradient times `clip`. `rate` includes the bias correction. */
export function adam(
  weights: usize,
  means: usize,
  squares: usize,
  gradient: usize,
  n: i32,
  clip: f32,
  rate: f32,
): void {
  // The floor keeps idle weights' moments out of the slow subnormal range.
  const floor = f32x4.splat(1e-15);
  for (let i: usize = 0; i < 4 * <usize>n; i += 16) {
    const g = f32x4.add(f32x4.mul(v128.load(gradient + i), f32x4.splat(clip)), floor);
    const mean = toward(v128.load(means + i), g, 0.1);
    const square = toward(v128.load(squares + i), f32x4.mul(g, g), 0.001);
    const step = f32x4.div(times(mean, rate), f32x4.add(f32x4.sqrt(square), f32x4.splat(1e-8)));
    v128.store(weights + i, f32x4.sub(v128.load(weights + i), step));
    v128.store(means + i, mean);
    v128.store(squares + i, square);
    v128.store(gradient + i, f32x4.splat(0));
  }
}

function toward(from: v128, to: v128, share: f32): v128 {
  return f32x4.add(from, f32x4.mul(f32x4.sub(to, from), f32x4.splat(share)));
}

/**
 * RMSprop as in Lasagne: ρ = 0.9, and `epsilon` goes under the root. The weights are then clipped
 * to ±`limit`.
 */
export function clippedRmsprop(
  weights: usize,
  squares: usize,
  gradient: usize,
  n: i32,
  rate: f32,
  epsilon: f32,
  limit: f32,
): void {
  const floor = f32x4.splat(1e-30);
  for (let i: usize = 0; i < 4 * <usize>n; i += 16) {
    const g = v128.load(gradient + i);
    const square = toward(v128.load(squares + i), f32x4.add(f32x4.mul(g, g), floor), 0.1);
    const size = f32x4.sqrt(f32x4.add(square, f32x4.splat(epsilon)));
    const step = f32x4.div(f32x4.mul(g, f32x4.splat(rate)), size);
    const moved = f32x4.sub(v128.load(weights + i), step);
    v128.store(weights + i, clamp(moved, limit));
    v128.store(squares + i, square);
    v128.store(gradient + i, f32x4.splat(0));
  }
}
