// Matrix kernels in AssemblyScript. Pointers, and the strides of the tiles, are in bytes.

/** sum + a · b, in one instruction where the processor has one. That makes a product a third faster. */
function addTimes(sum: v128, a: v128, b: v128): v128 {
  if (ASC_FEATURE_RELAXED_SIMD) return f32x4.relaxed_madd(a, b, sum);
  return f32x4.add(f32x4.mul(a, b), sum);
}

/**
 * C[4×8] += A[4×k] B[k×8]. The eight sums stay in registers. Of two or three `rows`, the last
 * stands in for those that are missing.
 */
function tile4x8(
  c: usize,
  a: usize,
  b: usize,
  k: i32,
  ar: usize,
  ak: usize,
  n: usize,
  rows: usize,
): void {
  const third = min<usize>(2, rows - 1);
  const fourth = min<usize>(3, rows - 1);
  let s00 = v128.load(c);
  let s01 = v128.load(c, 16);
  let s10 = v128.load(c + n);
  let s11 = v128.load(c + n, 16);
  let s20 = v128.load(c + third * n);
  let s21 = v128.load(c + third * n, 16);
  let s30 = v128.load(c + fourth * n);
  let s31 = v128.load(c + fourth * n, 16);
  // As offsets from `a`, V8 would multiply these out again within the loop.
  let a2 = a + third * ar;
  let a3 = a + fourth * ar;
  for (let p = 0; p < k; p++, a += ak, a2 += ak, a3 += ak, b += n) {
    const b0 = v128.load(b);
    const b1 = v128.load(b, 16);
    let x = v128.load32_splat(a);
    s00 = addTimes(s00, x, b0);
    s01 = addTimes(s01, x, b1);
    x = v128.load32_splat(a + ar);
    s10 = addTimes(s10, x, b0);
    s11 = addTimes(s11, x, b1);
    x = v128.load32_splat(a2);
    s20 = addTimes(s20, x, b0);
    s21 = addTimes(s21, x, b1);
    x = v128.load32_splat(a3);
    s30 = addTimes(s30, x, b0);
    s31 = addTimes(s31, x, b1);
  }
  v128.store(c, s00);
  v128.store(c, s01, 16);
  v128.store(c + n, s10);
  v128.store(c + n, s11, 16);
  v128.store(c + third * n, s20);
  v128.store(c + third * n, s21, 16);
  v128.store(c + fourth * n, s30);
  v128.store(c + fourth * n, s31, 16);
}

/** C[4×4] += A[4×k] B[k×4]. */
function tile4x4(
  c: usize,
  a: usize,
  b: usize,
  k: i32,
  ar: usize,
  ak: usize,
  n: usize,
  rows: usize,
): void {
  const third = min<usize>(2, rows - 1);
  const fourth = min<usize>(3, rows - 1);
  let s0 = v128.load(c);
  let s1 = v128.load(c + n);
  let s2 = v128.load(c + third * n);
  let s3 = v128.load(c + fourth * n);
  for (let p = 0; p < k; p++, a += ak, b += n) {
    const row = v128.load(b);
    s0 = addTimes(s0, v128.load32_splat(a), row);
    s1 = addTimes(s1, v128.load32_splat(a + ar), row);
    s2 = addTimes(s2, v128.load32_splat(a + third * ar), row);
    s3 = addTimes(s3, v128.load32_splat(a + fourth * ar), row);
  }
  v128.store(c, s0);
  v128.store(c + n, s1);
  v128.store(c + third * n, s2);
  v128.store(c + fourth * n, s3);
}

/** C[4×1] += A[4×k] B[k×1]. */
function tile4x1(
  c: usize,
  a: usize,
  b: usize,
  k: i32,
  ar: usize,
  ak: usize,
  n: usize,
  rows: usize,
): void {
  const third = min<usize>(2, rows - 1);
  const fourth = min<usize>(3, rows - 1);
  let s0 = load<f32>(c);
  let s1 = load<f32>(c + n);
  let s2 = load<f32>(c + third * n);
  let s3 = load<f32>(c + fourth * n);
  for (let p = 0; p < k; p++, a += ak, b += n) {
    const x = load<f32>(b);
    s0 += load<f32>(a) * x;
    s1 += load<f32>(a + ar) * x;
    s2 += load<f32>(a + third * ar) * x;
    s3 += load<f32>(a + fourth * ar) * x;
  }
  store<f32>(c, s0);
  store<f32>(c + n, s1);
  store<f32>(c + third * n, s2);
  store<f32>(c + fourth * n, s3);
}

/** C[1×32] += A[1×k] B[k×32]. */
function tile1x32(c: usize, a: usize, b: usize, k: i32, ak: usize, n: usize): void {
  let s0 = v128.load(c, 0);
  let s1 = v128.load(c, 16);
  let s2 = v128.load(c, 32);
  let s3 = v128.load(c, 48);
  let s4 = v128.load(c, 64);
  let s5 = v128.load(c, 80);
  let s6 = v128.load(c, 96);
  let s7 = v128.load(c, 112);
  for (; k > 0; k--, a += ak, b += n) {
    const x = v128.load32_splat(a);
    s0 = addTimes(s0, x, v128.load(b, 0));
    s1 = addTimes(s1, x, v128.load(b, 16));
    s2 = addTimes(s2, x, v128.load(b, 32));
    s3 = addTimes(s3, x, v128.load(b, 48));
    s4 = addTimes(s4, x, v128.load(b, 64));
    s5 = addTimes(s5, x, v128.load(b, 80));
    s6 = addTimes(s6, x, v128.load(b, 96));
    s7 = addTimes(s7, x, v128.load(b, 112));
  }
  v128.store(c, s0, 0);
  v128.store(c, s1, 16);
  v128.store(c, s2, 32);
  v128.store(c, s3, 48);
  v128.store(c, s4, 64);
  v128.store(c, s5, 80);
  v128.store(c, s6, 96);
  v128.store(c, s7, 112);
}

/** One row of C += A B, over `width` bytes. */
function row(c: usize, a: usize, b: usize, k: i32, ak: usize, width: usize): void {
  let j: usize = 0;
  for (; j + 128 <= width; j += 128) tile1x32(c + j, a, b + j, k, ak, width);
  for (; j + 16 <= width; j += 16) {
    let sum = v128.load(c + j);
    for (let q: usize = 0; q < <usize>k; q++)
      sum = addTimes(sum, v128.load32_splat(a + q * ak), v128.load(b + j + q * width));
    v128.store(c + j, sum);
  }
  for (; j < width; j += 4) {
    let sum = load<f32>(c + j);
    for (let q: usize = 0; q < <usize>k; q++)
      sum += load<f32>(a + q * ak) * load<f32>(b + j + q * width);
    store<f32>(c + j, sum);
  }
}

/** y += scale · x, over n floats. */
export function axpy(y: usize, x: usize, scale: f32, n: i32): void {
  const s = f32x4.splat(scale);
  for (; n >= 4; n -= 4, x += 16, y += 16) {
    v128.store(y, f32x4.add(v128.load(y), f32x4.mul(s, v128.load(x))));
  }
  for (; n > 0; n--, x += 4, y += 4) store<f32>(y, load<f32>(y) + scale * load<f32>(x));
}

/**
 * C[m×n] += A[m×k] B[k×n], where A(i, p) lies at float `i·rowStep + p·depthStep`. Every entry is
 * summed in the order of p, so it does not depend on the tile that it falls in.
 */
export function gemm(
  c: usize,
  a: usize,
  b: usize,
  m: i32,
  n: i32,
  k: i32,
  rowStep: i32,
  depthStep: i32,
): void {
  const ar = <usize>rowStep * 4;
  const ak = <usize>depthStep * 4;
  const width = <usize>n * 4;
  for (let p = 0; p < k; p += 128) {
    const depth = min(128, k - p);
    const bp = b + <usize>p * width;
    const ap = a + <usize>p * ak;
    // A row by itself takes about as long as three in a tile, so only a lone last row goes without.
    const tiled = <usize>(m % 4 === 1 ? m - 1 : m);
    // A strip of B and 32 rows of A fit the first cache together.
    for (let first: usize = 0; first < tiled; first += 32) {
      const end = min(tiled, first + 32);
      let j: usize = 0;
      for (; j + 32 <= width; j += 32)
        for (let i = first; i < end; i += 4)
          tile4x8(c + i * width + j, ap + i * ar, bp + j, depth, ar, ak, width, end - i);
      for (; j + 16 <= width; j += 16)
        for (let i = first; i < end; i += 4)
          tile4x4(c + i * width + j, ap + i * ar, bp + j, depth, ar, ak, width, end - i);
      for (; j < width; j += 4)
        for (let i = first; i < end; i += 4)
          tile4x1(c + i * width + j, ap + i * ar, bp + j, depth, ar, ak, width, end - i);
    }
    if (tiled < <usize>m) row(c + tiled * width, ap + tiled * ar, bp, depth, ak, width);
  }
}

/** Writes the transpose of a row-major matrix, in blocks of 4×4 where they fit. */
export function transpose(to: usize, from: usize, rows: i32, columns: i32): void {
  const inRow = <usize>columns * 4;
  const outRow = <usize>rows * 4;
  for (let i = 0; i < rows; i += 4) {
    for (let j = 0; j < columns; j += 4) {
      const source = from + <usize>i * inRow + <usize>j * 4;
      const target = to + <usize>j * outRow + <usize>i * 4;
      if (i + 4 > rows || j + 4 > columns) {
        for (let p: usize = 0; p < <usize>min(4, rows - i); p++) {
          for (let q: usize = 0; q < <usize>min(4, columns - j); q++) {
            store<f32>(target + q * outRow + p * 4, load<f32>(source + p * inRow + q * 4));
          }
        }
        continue;
      }
      const a = v128.load(source);
      const b = v128.load(source + inRow);
      const c = v128.load(source + 2 * inRow);
      const d = v128.load(source + 3 * inRow);
      const ab01 = f32x4.shuffle(a, b, 0, 4, 1, 5);
      const ab23 = f32x4.shuffle(a, b, 2, 6, 3, 7);
      const cd01 = f32x4.shuffle(c, d, 0, 4, 1, 5);
      const cd23 = f32x4.shuffle(c, d, 2, 6, 3, 7);
      v128.store(target, f32x4.shuffle(ab01, cd01, 0, 1, 4, 5));
      v128.store(target + outRow, f32x4.shuffle(ab01, cd01, 2, 3, 6, 7));
      v128.store(target + 2 * outRow, f32x4.shuffle(ab23, cd23, 0, 1, 4, 5));
      v128.store(target + 3 * outRow, f32x4.shuffle(ab23, cd23, 2, 3, 6, 7));
    }
  }
}
