// Weighted sums of scattered rows, in AssemblyScript. The sums stay in registers until the end: in
// a virtual machine a load may have to wait for every earlier store.
import { addTimes } from "./elementwise";

function rows32(y: usize, base: usize, entry: usize, end: usize): void {
  let s0 = v128.load(y, 0);
  let s1 = v128.load(y, 16);
  let s2 = v128.load(y, 32);
  let s3 = v128.load(y, 48);
  let s4 = v128.load(y, 64);
  let s5 = v128.load(y, 80);
  let s6 = v128.load(y, 96);
  let s7 = v128.load(y, 112);
  for (; entry < end; entry += 8) {
    const row = base + <usize>load<u32>(entry);
    const weight = v128.load32_splat(entry, 4);
    s0 = addTimes(s0, weight, v128.load(row, 0));
    s1 = addTimes(s1, weight, v128.load(row, 16));
    s2 = addTimes(s2, weight, v128.load(row, 32));
    s3 = addTimes(s3, weight, v128.load(row, 48));
    s4 = addTimes(s4, weight, v128.load(row, 64));
    s5 = addTimes(s5, weight, v128.load(row, 80));
    s6 = addTimes(s6, weight, v128.load(row, 96));
    s7 = addTimes(s7, weight, v128.load(row, 112));
  }
  v128.store(y, s0, 0);
  v128.store(y, s1, 16);
  v128.store(y, s2, 32);
  v128.store(y, s3, 48);
  v128.store(y, s4, 64);
  v128.store(y, s5, 80);
  v128.store(y, s6, 96);
  v128.store(y, s7, 112);
}

function rows16(y: usize, base: usize, entry: usize, end: usize): void {
  let s0 = v128.load(y, 0);
  let s1 = v128.load(y, 16);
  let s2 = v128.load(y, 32);
  let s3 = v128.load(y, 48);
  for (; entry < end; entry += 8) {
    const row = base + <usize>load<u32>(entry);
    const weight = v128.load32_splat(entry, 4);
    s0 = addTimes(s0, weight, v128.load(row, 0));
    s1 = addTimes(s1, weight, v128.load(row, 16));
    s2 = addTimes(s2, weight, v128.load(row, 32));
    s3 = addTimes(s3, weight, v128.load(row, 48));
  }
  v128.store(y, s0, 0);
  v128.store(y, s1, 16);
  v128.store(y, s2, 32);
  v128.store(y, s3, 48);
}

function rows4(y: usize, base: usize, entry: usize, end: usize): void {
  let s0 = v128.load(y, 0);
  for (; entry < end; entry += 8)
    s0 = addTimes(s0, v128.load32_splat(entry, 4), v128.load(base + <usize>load<u32>(entry)));
  v128.store(y, s0, 0);
}

/**
 * y += Σ weight · row, over rows of `width` bytes, a multiple of 16. Each of the `size` entries is a
 * row's distance from `base` in bytes, and its weight.
 */
export function addRows(y: usize, base: usize, entries: usize, size: i32, width: usize): void {
  const end = entries + 8 * <usize>size;
  let at: usize = 0;
  for (; at + 128 <= width; at += 128) rows32(y + at, base + at, entries, end);
  for (; at + 64 <= width; at += 64) rows16(y + at, base + at, entries, end);
  for (; at < width; at += 16) rows4(y + at, base + at, entries, end);
}

/**
 * Copies or adds `size` rows of `width` bytes, a multiple of 16. Each side has a stride in bytes,
 * and a list of row numbers, or 0 for the rows in order.
 */
export function moveRows(
  to: usize,
  toStride: usize,
  toRows: usize,
  from: usize,
  fromStride: usize,
  fromRows: usize,
  size: i32,
  width: usize,
  add: bool,
): void {
  for (let i: usize = 0; i < <usize>size; i++) {
    const y = to + toStride * (toRows ? <usize>load<i32>(toRows + 4 * i) : i);
    const x = from + fromStride * (fromRows ? <usize>load<i32>(fromRows + 4 * i) : i);
    if (add)
      for (let j: usize = 0; j < width; j += 16)
        v128.store(y + j, f32x4.add(v128.load(y + j), v128.load(x + j)));
    else for (let j: usize = 0; j < width; j += 16) v128.store(y + j, v128.load(x + j));
  }
}

/** Dropout: zeroes a share `rate` of the values, and scales the rest up. A row's seed sets its mask. */
export function dropRows(
  x: usize,
  stride: usize,
  size: i32,
  width: usize,
  seeds: usize,
  rate: f32,
): void {
  const bar = i32x4.splat(<i32>(rate * 65536));
  const scale = f32x4.splat(1 / (1 - rate));
  for (; size > 0; size--, x += stride, seeds += 4) {
    let counter = i32x4.add(v128.load32_splat(seeds), i32x4(0, 0x3c6ef372, 0x78dde6e4, 0x2545f491));
    for (let j: usize = 0; j < width; j += 16) {
      counter = i32x4.add(counter, i32x4.splat(0x61c88647));
      let bits = i32x4.mul(v128.xor(counter, i32x4.shr_u(counter, 16)), i32x4.splat(0x7feb352d));
      bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 15)), i32x4.splat(0x2c1b3c6d));
      const isKept = i32x4.ge_s(i32x4.shr_u(bits, 16), bar);
      v128.store(x + j, v128.and(f32x4.mul(v128.load(x + j), scale), isKept));
    }
  }
}
