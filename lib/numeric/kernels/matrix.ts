// Matrix kernels in AssemblyScript. Pointers, and the strides of the tiles, are in bytes.

/** C[4×8] += A[4×k] B[k×8]. The eight sums stay in registers. */
function tile4x8(c: usize, a: usize, b: usize, k: i32, ar: usize, ak: usize, n: usize): void {
  let s00 = v128.load(c);
  let s01 = v128.load(c, 16);
  let s10 = v128.load(c + n);
  let s11 = v128.load(c + n, 16);
  let s20 = v128.load(c + 2 * n);
  let s21 = v128.load(c + 2 * n, 16);
  let s30 = v128.load(c + 3 * n);
  let s31 = v128.load(c + 3 * n, 16);
  for (let p = 0; p < k; p++, a += ak, b += n) {
    const b0 = v128.load(b);
    const b1 = v128.load(b, 16);
    let x = v128.load32_splat(a);
    s00 = f32x4.add(s00, f32x4.mul(x, b0));
    s01 = f32x4.add(s01, f32x4.mul(x, b1));
    x = v128.load32_splat(a + ar);
    s10 = f32x4.add(s10, f32x4.mul(x, b0));
    s11 = f32x4.add(s11, f32x4.mul(x, b1));
    x = v128.load32_splat(a + 2 * ar);
    s20 = f32x4.add(s20, f32x4.mul(x, b0));
    s21 = f32x4.add(s21, f32x4.mul(x, b1));
    x = v128.load32_splat(a + 3 * ar);
    s30 = f32x4.add(s30, f32x4.mul(x, b0));
    s31 = f32x4.add(s31, f32x4.mul(x, b1));
  }
  v128.store(c, s00);
  v128.store(c, s01, 16);
  v128.store(c + n, s10);
  v128.store(c + n, s11, 16);
  v128.store(c + 2 * n, s20);
  v128.store(c + 2 * n, s21, 16);
  v128.store(c + 3 * n, s30);
  v128.store(c + 3 * n, s31, 16);
}

/** C[4×4] += A[4×k] B[k×4]. */
function tile4x4(c: usize, a: usize, b: usize, k: i32, ar: usize, ak: usize, n: usize): void {
  let s0 = v128.load(c);
  let s1 = v128.load(c + n);
  let s2 = v128.load(c + 2 * n);
  let s3 = v128.load(c + 3 * n);
  for (let p = 0; p < k; p++, a += ak, b += n) {
    const row = v128.load(b);
    s0 = f32x4.add(s0, f32x4.mul(v128.load32_splat(a), row));
    s1 = f32x4.add(s1, f32x4.mul(v128.load32_splat(a + ar), row));
    s2 = f32x4.add(s2, f32x4.mul(v128.load32_splat(a + 2 * ar), row));
    s3 = f32x4.add(s3, f32x4.mul(v128.load32_splat(a + 3 * ar), row));
  }
  v128.store(c, s0);
  v128.store(c + n, s1);
  v128.store(c + 2 * n, s2);
  v128.store(c + 3 * n, s3);
}

/** C[4×1] += A[4×k] B[k×1]. */
function tile4x1(c: usize, a: usize, b: usize, k: i32, ar: usize, ak: usize, n: usize): void {
  let s0 = load<f32>(c);
  let s1 = load<f32>(c + n);
  let s2 = load<f32>(c + 2 * n);
  let s3 = load<f32>(c + 3 * n);
  for (let p = 0; p < k; p++, a += ak, b += n) {
    const x = load<f32>(b);
    s0 += load<f32>(a) * x;
    s1 += load<f32>(a + ar) * x;
    s2 += load<f32>(a + 2 * ar) * x;
    s3 += load<f32>(a + 3 * ar) * x;
  }
  store<f32>(c, s0);
  store<f32>(c + n, s1);
  store<f32>(c + 2 * n, s2);
  store<f32>(c + 3 * n, s3);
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
    let ai = a + <usize>p * ak;
    let ci = c;
    let i = 0;
    for (; i + 4 <= m; i += 4, ai += 4 * ar, ci += 4 * width) {
      let j: usize = 0;
      for (; j + 32 <= width; j += 32) tile4x8(ci + j, ai, bp + j, depth, ar, ak, width);
      for (; j + 16 <= width; j += 16) tile4x4(ci + j, ai, bp + j, depth, ar, ak, width);
      for (; j < width; j += 4) tile4x1(ci + j, ai, bp + j, depth, ar, ak, width);
    }
    for (; i < m; i++, ai += ar, ci += width) {
      for (let q: usize = 0; q < <usize>depth; q++)
        axpy(ci, bp + q * width, load<f32>(ai + q * ak), n);
    }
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
