/** The probability that a word translates nothing. The position then stays where it is. */
const NULL = 0.15;
/** A jump's weight falls by this factor with each word, down to that of a leap to anywhere. */
const DECAY = 0.4;
const LEAP = 0.02;

/**
 * Sums `from` over jumps: to[i] = Σ from[k] · (DECAY^|i − k − step| + LEAP). An exponential kernel
 * is two running sums, so this takes n steps instead of n².
 */
function jump(to: Float64Array, from: Float64Array, n: number, step: 1 | -1): void {
  const first = step > 0 ? 0 : n - 1;
  let total = 0;
  let behind = 0;
  for (let i = first, left = n; left > 0; left--, i += step) {
    to[i] = behind;
    behind = behind * DECAY + from[i];
    total += from[i];
  }
  let ahead = 0;
  for (let i = n - 1 - first, left = n; left > 0; left--, i -= step) {
    ahead = (ahead + from[i]) * DECAY;
    to[i] += ahead + LEAP * total;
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
    for (let i = 0; i < n; i++) leave[i] = (1 - NULL) / leave[i];
    belief.fill(1 / n, 0, n);
    for (let j = 0; j < m; j++) {
      const scale = j > 0 ? scales[j - 1] : 1;
      for (let i = 0; i < n; i++) work[i] = scale * belief[i] * leave[i];
      jump(moved, work, n, 1);
      let total = 0;
      for (let i = 0; i < n; i++) {
        const arriving = moved[i] * odds[i * stateStep + j * wordStep];
        const here = arriving + NULL * scale * belief[i];
        arrivals[j * n + i] = arriving;
        belief[i] = here;
        total += here;
      }
      scales[j] = 1 / total;
    }
    belief.fill(1, 0, n);
    for (let j = m - 1; j >= 0; j--) {
      const scale = scales[j];
      for (let i = 0, at = j * wordStep; i < n; i++, at += stateStep) {
        const later = scale * belief[i];
        const posterior = arrivals[j * n + i] * later;
        work[i] = odds[at] * later;
        odds[at] = posterior;
      }
      jump(moved, work, n, -1);
      for (let i = 0; i < n; i++) belief[i] = NULL * scale * belief[i] + leave[i] * moved[i];
    }
  }
}
