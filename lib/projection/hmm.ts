/** The chance that a word translates nothing. The position then stays where it is. */
const NULL = 0.15;
/** A jump's weight falls by this factor with each word, down to that of a leap to anywhere. */
const [DECAY, LEAP] = [0.4, 0.02];

/**
 * Sums `from` over jumps: to[i] = Σ from[k] · (DECAY^|i − k − step| + LEAP). An exponential kernel
 * is two running sums, so this takes n steps instead of n².
 */
function jump(to: Float64Array, from: Float64Array, n: number, step: 1 | -1): void {
  let [rising, falling, total] = [0, 0, 0];
  // Both sweeps run over i − step, which reaches one place past an end.
  for (let k = -1; k <= n; k++) {
    const value = k >= 0 && k < n ? from[k] : 0;
    total += value;
    rising = rising * DECAY + value;
    if (k + step >= 0 && k + step < n) to[k + step] = rising;
  }
  for (let k = n; k >= -1; k--) {
    if (k + step >= 0 && k + step < n) to[k + step] += falling + LEAP * total;
    falling = (falling + (k >= 0 && k < n ? from[k] : 0)) * DECAY;
  }
}

/** Aligns one side's words to the other's by a hidden Markov model that favours the next word. */
export class Hmm {
  private readonly arrays: Float64Array[];
  private readonly arrivals: Float64Array;

  constructor(longest: number) {
    this.arrays = Array.from({ length: 5 }, () => new Float64Array(longest));
    this.arrivals = new Float64Array(longest * longest);
  }

  /**
   * Turns odds into posteriors, in place. `odds[i·stateStep + j·wordStep]` is how much likelier
   * word j is as a translation of word i than as a translation of nothing; there are n of i and m of j.
   */
  posteriors(odds: Float64Array, n: number, m: number, stateStep: number, wordStep: number): void {
    const [leave, belief, moved, work, scales] = this.arrays;
    const { arrivals } = this;
    jump(leave, work.fill(1, 0, n), n, -1);
    for (let i = 0; i < n; i++) [leave[i], belief[i]] = [(1 - NULL) / leave[i], 1 / n];
    for (let j = 0; j < m; j++) {
      for (let i = 0; i < n; i++) work[i] = belief[i] * leave[i];
      jump(moved, work, n, 1);
      let total = 0;
      for (let i = 0; i < n; i++) {
        arrivals[j * n + i] = moved[i] * odds[i * stateStep + j * wordStep];
        total += belief[i] = arrivals[j * n + i] + NULL * belief[i];
      }
      scales[j] = 1 / total;
      for (let i = 0; i < n; i++) belief[i] *= scales[j];
    }
    belief.fill(1, 0, n);
    for (let j = m - 1; j >= 0; j--) {
      for (let i = 0, at = j * wordStep; i < n; i++, at += stateStep) {
        belief[i] *= scales[j];
        work[i] = odds[at] * belief[i];
        odds[at] = arrivals[j * n + i] * belief[i];
      }
      jump(moved, work, n, -1);
      for (let i = 0; i < n; i++) belief[i] = NULL * belief[i] + leave[i] * moved[i];
    }
  }
}
