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
  for (; entry < end; entry += 8) {
    const row = base + <usize>load<u32>(entry);
    const weight = v128.load32_splat(entry, 4);
    s0 = addTimes(s0, weight, v128.load(row, 0));
  }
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
