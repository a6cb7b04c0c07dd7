import { range, sigmoid } from "../numeric/arrays.js";
import type { Examples } from "./examples.js";

/** A radius, and the F1 that it gives on the examples. */
export interface Cut {
  radius: number;
  f1: number;
}

/**
 * The radius with the best F1, given every word's distance. F1 can only peak just past a name, so
 * only the names are sorted, and the other words are counted into the gaps between them.
 */
export function bestRadius(
  distances: Float32Array,
  { names, others }: Pick<Examples, "names" | "others">,
): Cut {
  const sorted = Float32Array.from(names, (row) => distances[row]).sort();
  const n = sorted.length;
  const inGap = new Int32Array(n + 1);
  const nearestInGap = new Float32Array(n + 1).fill(Infinity);
  // A table of evenly spaced distances starts each search a step or so before its gap.
  const nearest = sorted[0];
  const slots = 8 * n;
  const perSlot = slots / (sorted[n - 1] - nearest || 1);
  const slotOf = (distance: number): number =>
    Math.max(0, Math.min(slots, Math.floor((distance - nearest) * perSlot)));
  const namesBefore = new Int32Array(slots + 1);
  for (let slot = 0, i = 0; slot <= slots; slot++) {
    while (i < n && slotOf(sorted[i]) < slot) i++;
    namesBefore[slot] = i;
  }
  for (let i = 0; i < others.length; i++) {
    const distance = distances[others[i]];
    let low = namesBefore[slotOf(distance)];
    while (low < n && sorted[low] < distance) low++;
    inGap[low]++;
    if (distance < nearestInGap[low]) nearestInGap[low] = distance;
  }
  let best: Cut = { radius: 0, f1: -1 };
  for (let i = 0, intruders = 0; i < n; i++) {
    intruders += inGap[i];
    const f1 = (2 * (i + 1)) / (i + 1 + intruders + n);
    if (f1 <= best.f1) continue;
    // The surface lies halfway to the next word, so that rounding moves no word across it.
    const next = Math.min(nearestInGap[i + 1], sorted[i + 1] ?? Infinity);
    const beyond = sorted[i] + 1e-3 * (Math.abs(sorted[i]) || 1);
    best = { f1, radius: next < Infinity ? (sorted[i] + next) / 2 : beyond };
  }
  return best;
}

/**
 * The cut with the best F1 when each word is counted as inside with probability σ(logit − cut).
 * With few names the hard F1 is jagged, and its peak is luck that does not carry over.
 */
export function smoothCut(logits: Float32Array, { names, others }: Examples): number {
  const bins = 400;
  const bandwidth = 0.3;
  const ofNames = Float32Array.from(names, (row) => logits[row]).sort();
  const low = ofNames[Math.floor(ofNames.length / 50)] - 8;
  const step = (ofNames[ofNames.length - 1] + 2 - low) / bins;
  const histogram = (rows: Int32Array): Float64Array => {
    const counts = new Float64Array(bins);
    for (const row of rows)
      if (logits[row] >= low) counts[Math.min(bins - 1, Math.floor((logits[row] - low) / step))]++;
    return counts;
  };
  const hits = histogram(names);
  const intruders = histogram(others);
  const inside = range(2 * bins).map((i) => sigmoid(((i - bins + 0.5) * step) / bandwidth));
  let best = { cut: low, f1: -1 };
  for (let at = Math.floor(2 / step); at < bins; at++) {
    let correct = 0;
    let wrong = 0;
    for (let bin = 0; bin < bins; bin++) {
      correct += hits[bin] * inside[bin - at + bins];
      wrong += intruders[bin] * inside[bin - at + bins];
    }
    const f1 = (2 * correct) / (correct + wrong + names.length);
    if (f1 > best.f1) best = { cut: low + at * step, f1 };
  }
  return best.cut;
}
