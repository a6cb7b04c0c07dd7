// Optimiser steps in AssemblyScript. Each clears the gradient, and n is a multiple of four.

/**
 * RMSprop as in Keras 2, with rate 0.001, ρ = 0.9 and ε = 1e-7. `keep` is ρ to the power of the
 * steps since these weights last had a gradient.
 */
export function rmsprop(weights: usize, squares: usize, gradient: usize, n: i32, keep: f32): void {
  const rate = f32x4.splat(0.001);
  const fresh = f32x4.splat(0.1);
  const epsilon = f32x4.splat(1e-7);
  const floor = f32x4.splat(1e-30);
  for (; n > 0; n -= 4, weights += 16, squares += 16, gradient += 16) {
    const g = v128.load(gradient);
    const kept = f32x4.add(f32x4.mul(f32x4.splat(keep), v128.load(squares)), floor);
    const square = f32x4.add(kept, f32x4.mul(fresh, f32x4.mul(g, g)));
    const step = f32x4.div(f32x4.mul(rate, g), f32x4.add(f32x4.sqrt(square), epsilon));
    v128.store(squares, square);
    v128.store(weights, f32x4.sub(v128.load(weights), step));
    v128.store(gradient, f32x4.splat(0));
  }
}
