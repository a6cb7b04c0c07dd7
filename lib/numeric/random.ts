import { requireWhole } from "../errors.js";

/** Seeded random numbers: the same seed gives the same sequence on every machine. */
export class Random {
  private state: number;

  constructor(seed = 1) {
    requireWhole("the seed", seed, 0);
    this.state = mix(mix(seed) + Math.floor(seed / 2 ** 32));
  }

  /** Uniform in [0, 1). */
  uniform(): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    return (mix(this.state) >>> 0) / 2 ** 32;
  }

  /** A whole number in [0, n). */
  below(n: number): number {
    return Math.floor(this.uniform() * n);
  }

  /** From the standard normal distribution. */
  normal(): number {
    return Math.sqrt(-2 * Math.log(1 - this.uniform())) * Math.cos(2 * Math.PI * this.uniform());
  }

  /** `size` of the items, or all of them, in random order. */
  sample<T>(items: ArrayLike<T>, size = items.length): T[] {
    const pool = new Array<T>(items.length);
    for (let i = 0; i < pool.length; i++) pool[i] = items[i];
    const taken = Math.min(size, pool.length);
    for (let i = 0; i < taken; i++) {
      const j = i + this.below(pool.length - i);
      [pool[i], pool[j]] = [pool[j], pool[i]];
    }
    return pool.slice(0, taken);
  }
}

/** Scrambles 32 bits one to one, with the constants of MurmurHash3's last step. */
export function mix(bits: number): number {
  let x = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
  return x ^ (x >>> 16);
}
