// After Zhang, Liu, Luan and Sun, Earth Mover's Distance Minimization for Unsupervised Bilingual
// Lexicon Induction.
//
// The critic is f(x) = Σⱼ vⱼ · relu(wⱼ·x), where x has a 1 appended for the bias. Let Sⱼ be the sum
// of a batch's words that switch unit j on, over the batch's size. The mean of f is then
// Σⱼ vⱼ · wⱼ·Sⱼ, and every gradient follows from S. So a batch costs two matrix products.
import { Matrix } from "ml-matrix";
import { padded } from "../numeric/layers/parameters.js";
import { orthogonalised, type Points } from "../numeric/points.js";
import type { Random } from "../numeric/random.js";
import { Workspace } from "../numeric/workspace.js";
import type { AdversarialSettings } from "./adversarial.js";
import { zipfWeights } from "./sinkhorn.js";
import type { Report } from "./translate.js";

/** One language's unit vectors, and how often each word is drawn. */
export interface WordDistribution {
  points: Points;
  frequencies: ArrayLike<number>;
}

interface GameSettings {
  /** The critic's hidden units. */
  units: number;
  /** The words a side in a batch. */
  batch: number;
  criticRate: number;
  /** RMSprop's. Where it is larger than the squared gradients, steps follow the gradient's size. */
  epsilon: number;
  /** The critic's steps for each of the generator's. Default: 5, as published. */
  criticRounds?: number;
  /** How far G is drawn back towards a rotation after each step. Default: 0, as published. */
  pull?: number;
}

/** Each distinct word of a batch, with its share of it. */
type Batch = ReadonlyMap<number, number>;

const CLIP = 0.01;
/** The activations of this many words stay in the processor's cache. */
const CHUNK = 64;

/** Draws batches by frequency. A word that is drawn twice is computed once. */
function samplerOf(frequencies: ArrayLike<number>, size: number): (random: Random) => Batch {
  let total = 0;
  const cumulative = Float64Array.from(frequencies, (frequency) => (total += frequency));
  return (random) => {
    const batch = new Map<number, number>();
    for (let drawn = 0; drawn < size; drawn++) {
      const wanted = random.uniform() * total;
      let row = 0;
      for (let high = cumulative.length - 1; row < high;) {
        const middle = (row + high) >> 1;
        if (cumulative[middle] > wanted) high = middle;
        else row = middle + 1;
      }
      batch.set(row, (batch.get(row) ?? 0) + 1 / size);
    }
    return batch;
  };
}

/** Weights with their gradient, and RMSprop's mean squares. */
interface Trained {
  values: Float32Array;
  gradient: Float32Array;
  squares: Float32Array;
}

/** A square matrix that maps the source's words, and a critic with one hidden layer. */
export class WassersteinGan {
  /** G, with a last 1 on its diagonal that carries the bias through. It is `width` square. */
  readonly generator: Trained;
  /** `width` rows of hidden weights, one column for each unit, and then the row v. */
  readonly critic: Trained;
  readonly width: number;
  readonly units: number;
  private readonly space = new Workspace();
  private readonly dimensions: number;
  private readonly drawSource: (random: Random) => Batch;
  private readonly drawTarget: (random: Random) => Batch;

  constructor(
    private readonly source: WordDistribution,
    private readonly target: WordDistribution,
    start: Matrix,
    private readonly settings: GameSettings,
    random: Random,
  ) {
    const dimensions = (this.dimensions = source.points.dimensions);
    const width = (this.width = padded(dimensions + 1));
    const units = (this.units = padded(settings.units));
    this.drawSource = samplerOf(source.frequencies, settings.batch);
    this.drawTarget = samplerOf(target.frequencies, settings.batch);
    const trained = (size: number): Trained => ({
      values: this.space.floats(size),
      gradient: this.space.floats(size),
      squares: this.space.floats(size),
    });
    this.generator = trained(width * width);
    start.to2DArray().forEach((row, i) => this.generator.values.set(row, i * width));
    this.generator.values[dimensions * width + dimensions] = 1;
    this.critic = trained((width + 1) * units);
    for (const row of [...Array(dimensions).keys(), width])
      for (let unit = 0; unit < settings.units; unit++)
        this.critic.values[row * units + unit] = CLIP * (2 * random.uniform() - 1);
  }

  /** All that training changes. */
  get state(): Float32Array[] {
    return [this.generator, this.critic].flatMap(({ values, squares }) => [values, squares]);
  }

  /** A source vector x lands at x times this. */
  matrix(): Matrix {
    const last = this.dimensions - 1;
    const whole = Matrix.from1DArray(this.width, this.width, this.generator.values);
    return whole.subMatrix(0, last, 0, last);
  }

  /** The critic's steps, and then one of the generator. Returns the critic's last estimate. */
  step(generatorRate: number, random: Random): number {
    const { criticRounds = 5, pull = 0 } = this.settings;
    let estimate = 0;
    for (let round = 0; round < criticRounds; round++) {
      estimate = this.differentiateCritic(this.drawSource(random), this.drawTarget(random));
      this.descend(this.critic, this.settings.criticRate, CLIP);
    }
    this.differentiateGenerator(this.drawSource(random));
    this.descend(this.generator, generatorRate, Infinity);
    if (pull > 0) this.pullTowardsRotation(pull);
    return estimate;
  }

  /**
   * Returns the mean of f(z) less that of f(xG), which estimates the Wasserstein distance up to a
   * factor. Sets the critic's gradient of minus half of that: the mean loss over both sides' words.
   */
  differentiateCritic(sourceBatch: Batch, targetBatch: Batch): number {
    const { space, width, units } = this;
    const { values, gradient } = this.critic;
    return space.scope(() => {
      const ofSource = this.activeSums(this.source.points, sourceBatch, this.mappedCritic());
      const gap = this.activeSums(this.target.points, targetBatch, values);
      space.kernels.scale(gap.byteOffset, -1, gap.length);
      space.addTransposedProduct(gap, this.generator.values, ofSource, width, units, width);
      const outputs = width * units;
      gradient.fill(0, outputs);
      for (let row = 0; row < outputs; row += units) {
        for (let unit = 0; unit < units; unit++) {
          const half = 0.5 * gap[row + unit];
          gradient[row + unit] = half * values[outputs + unit];
          gradient[outputs + unit] += half * values[row + unit];
        }
      }
      const ofOutputs = gradient.byteOffset + 4 * outputs;
      return -2 * space.kernels.dot(ofOutputs, values.byteOffset + 4 * outputs, units);
    });
  }

  /** Sets the generator's gradient of minus the mean of f(xG). */
  differentiateGenerator(batch: Batch): void {
    const { space, width, units, dimensions } = this;
    const { values } = this.critic;
    space.scope(() => {
      const sums = this.activeSums(this.source.points, batch, this.mappedCritic());
      const pulls = space.floats(units * width);
      for (let unit = 0; unit < units; unit++)
        for (let i = 0; i < dimensions; i++)
          pulls[unit * width + i] = -values[width * units + unit] * values[i * units + unit];
      space.addProduct(this.generator.gradient.fill(0), sums, pulls, dimensions, width, units);
    });
  }

  /** G ← G + β (G − G GᵀG), as in MUSE. It moves every singular value towards 1. */
  private pullTowardsRotation(pull: number): void {
    const { space, width } = this;
    const { values } = this.generator;
    space.scope(() => {
      const square = space.floats(values.length);
      const cube = space.floats(values.length);
      space.addTransposedProduct(square, values, values, width, width, width);
      space.addProduct(cube, values, square, width, width, width);
      for (let i = 0; i < values.length; i++) values[i] += pull * (values[i] - cube[i]);
    });
  }

  /** G W: the hidden weights as the source's words meet them. */
  private mappedCritic(): Float32Array {
    const { space, width, units } = this;
    const product = space.floats(width * units);
    space.addProduct(product, this.generator.values, this.critic.values, width, units, width);
    return product;
  }

  /** S, with a column for each unit. */
  private activeSums(points: Points, batch: Batch, hidden: Float32Array): Float32Array {
    const { space, width, units, dimensions } = this;
    const sums = space.floats(width * units);
    const words = space.floats(CHUNK * width);
    const active = space.floats(CHUNK * units);
    const entries = [...batch];
    for (let first = 0; first < entries.length; first += CHUNK) {
      const chunk = entries.slice(first, first + CHUNK);
      chunk.forEach(([row], i) => {
        words.set(points.row(row), i * width);
        words[i * width + dimensions] = 1;
      });
      space.addProduct(active.fill(0), words, hidden, chunk.length, units, width);
      space.kernels.heaviside(active.byteOffset, chunk.length * units);
      chunk.forEach(([, share], i) =>
        space.kernels.scale(words.byteOffset + 4 * i * width, share, width),
      );
      space.addTransposedProduct(sums, words, active, width, units, chunk.length);
    }
    return sums;
  }

  private descend({ values, squares, gradient }: Trained, rate: number, limit: number): void {
    const { clippedRmsprop } = this.space.kernels;
    const [weights, means, slopes] = [values, squares, gradient].map(
      ({ byteOffset }) => byteOffset,
    );
    clippedRmsprop(weights, means, slopes, values.length, rate, this.settings.epsilon, limit);
  }
}

/** A cheaper game than the published one, which keeps G near a rotation. It is for centred vectors. */
export const STEADY_GAME: GameSettings = {
  units: 128,
  batch: 128,
  criticRate: 3e-3,
  epsilon: 1e-20,
  criticRounds: 1,
  pull: 0.1,
};
export const steadyRate = (shareDone: number): number => 0.006 * (1 - 0.7 * shareDone);

/** One run of that game. Words are drawn by the square root of their frequency under Zipf's law. */
export function steadyGan(
  xs: Points,
  zs: Points,
  start: Matrix,
  steps: number,
  random: Random,
  report: Report,
): Matrix {
  const [source, target] = [xs, zs].map((points) => ({
    points,
    frequencies: zipfWeights(points.size).map(Math.sqrt),
  }));
  const gan = new WassersteinGan(source, target, start, STEADY_GAME, random);
  for (let step = 0; step < steps; step++) {
    if (step % 100 === 0) report(step, gan.matrix());
    gan.step(steadyRate(step / steps), random);
  }
  return orthogonalised(gan.matrix());
}

/**
 * A short run, in which the generator's steps shrink to nothing, and words are drawn by Zipf's law.
 * Returns the rotation nearest the final matrix.
 */
export function briefGan(
  xs: Points,
  zs: Points,
  start: Matrix,
  { hidden: [units], batch, steps }: Omit<AdversarialSettings, "kind">,
  random: Random,
  report: Report,
): Matrix {
  const [source, target] = [xs, zs].map((points) => ({
    points,
    frequencies: zipfWeights(points.size),
  }));
  const settings = { units, batch, criticRate: 5e-4, epsilon: 1e-20 };
  const gan = new WassersteinGan(source, target, start, settings, random);
  for (let step = 0; step < steps; step++) {
    report(step, gan.matrix());
    gan.step((0.15 / xs.dimensions) * (1 - step / steps), random);
  }
  return orthogonalised(gan.matrix());
}
