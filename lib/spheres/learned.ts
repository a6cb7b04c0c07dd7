import { centroid, distance, range, toUnit } from "../numeric/arrays.js";
import { Random } from "../numeric/random.js";
import { mean } from "../numeric/statistics.js";
import { scratch } from "../numeric/workspace.js";
import type { Examples } from "./examples.js";
import { MetricModel } from "./metric-model.js";
import { closeQuadric, logitsOf, type Quadric, sphereAt } from "./quadric.js";
import { smoothCut } from "./radius.js";
import { allDistances, type Metric, type Sphere } from "./sphere.js";

const STEPS = 400;
const RATE = 0.03;
/** A batch holds this many names, other words near the sphere, and far ones. */
const NAMES = 128;
const NEAR = 256;
const FAR = 128;
const BATCH = NAMES + NEAR + FAR;

/** How far a learned sphere trusts its dictionary. */
export interface Regularisation {
  /** The share of all true names that the dictionary is taken to list. */
  listed: number;
  weightDecay: number;
  /** The least noise on the inputs, in units of the words' spread. */
  noise: number;
  /** The share of a batch's names that are the means of multi-word names. */
  phraseShare: number;
}

const FOR_THE_DICTIONARY: Regularisation = {
  listed: 0.5,
  weightDecay: 0.02,
  noise: 0.2,
  phraseShare: 0,
};

/** The other words that lie nearest a centre, about ten for each name, and the rest. */
function byNearness(metric: Metric, { vectors, names, others }: Examples): Int32Array[] {
  const size = 10 * names.length + 1000;
  const [distances] = allDistances([metric], vectors);
  const stride = Math.ceil(others.length / 5000);
  const sample = Float32Array.from(
    range(Math.floor(others.length / stride)),
    (i) => distances[others[i * stride]],
  ).sort();
  const edge = sample[Math.floor(Math.min(size / stride, sample.length / 2))];
  return [
    others.filter((row) => distances[row] <= edge),
    others.filter((row) => distances[row] > edge),
  ];
}

/**
 * Learns the logit that a unit vector is a name, with `rank` directions in which it curves.
 * Unlisted words count as unlabelled rather than as negatives. See docs/methods.md.
 */
export function learnLogit(
  examples: Examples,
  rank: number,
  seed: number,
  regularisation: Regularisation,
): Quadric {
  const { vectors, names, others, phrases } = examples;
  const { listed, weightDecay, phraseShare } = regularisation;
  const { dimensions } = vectors;
  const random = new Random(seed);
  const lengths = vectors.lengths();
  const unitOf = (row: number): Float32Array => toUnit(vectors.vector(row));
  const origin = centroid(Array.from(names, unitOf));
  // Words are measured in units of their spread, so that one setting suits all vectors.
  const words = range(500).map(() => unitOf(others[random.below(others.length)]));
  const middle = centroid(words);
  const variance = mean(words.map((word) => distance(word, middle) ** 2));
  const scale = Math.sqrt(dimensions / Math.max(1e-6, variance));
  // Noise on the inputs keeps the sphere from learning its names by heart; few names need more.
  const sd = regularisation.noise + 5 / Math.sqrt(names.length);
  const noise = Float32Array.from({ length: 2 ** 14 + dimensions }, () => sd * random.normal());

  return scratch((space) => {
    const model = new MetricModel(space, dimensions, Math.min(rank, dimensions), BATCH);
    const { weights, inputs, shares, width } = model;
    for (let i = 0; i < dimensions; i++) {
      for (let j = 1; j <= model.rank; j++)
        weights[i * width + j] = (0.1 * random.normal()) / Math.sqrt(dimensions);
    }
    const shift = space.floats(origin);
    const jitter = space.floats(noise);
    const draw = (rows: Int32Array, first: number, size: number): void => {
      shares.fill(rows.length / size / names.length, first, first + size);
      for (let i = first; i < first + size && rows.length > 0; i++) {
        const row = rows[random.below(rows.length)];
        const isPhrase =
          rows === names && phraseShare * phrases.length > 0 && random.uniform() < phraseShare;
        const x = isPhrase ? toUnit(phrases[random.below(phrases.length)]) : vectors.vector(row);
        inputs.set(x, i * dimensions);
        const at = inputs.byteOffset + 4 * i * dimensions;
        space.kernels.scale(at, isPhrase ? scale : scale / (lengths[row] || 1), dimensions);
        space.kernels.axpy(at, shift.byteOffset, -scale, dimensions);
        space.kernels.axpy(at, jitter.byteOffset + 4 * random.below(2 ** 14), 1, dimensions);
      }
    };
    // Nearly all of the gradient comes from the few other words near the sphere, so they are
    // drawn more often, and weighted less.
    let [near, far] = byNearness({ centre: Array.from(origin), unit: true, stretch: [] }, examples);
    for (let step = 0; step < STEPS; step++) {
      if (step === STEPS / 4)
        [near, far] = byNearness(closeQuadric(model.quadric(origin, scale)).metric, examples);
      draw(names, 0, NAMES);
      draw(near, NAMES, NEAR);
      draw(far, NAMES + NEAR, FAR);
      model.differentiate(NAMES, listed, weightDecay);
      model.descend(step + 1, RATE * (1 - step / STEPS));
    }
    return model.quadric(origin, scale);
  });
}

/** A sphere with a learned centre, and `rank` directions in which it is narrower. */
export function fitLearnedSphere(examples: Examples, rank: number, seed: number): Sphere {
  const ellipsoid = closeQuadric(learnLogit(examples, rank, seed, FOR_THE_DICTIONARY));
  const cut = smoothCut(logitsOf(ellipsoid, examples.vectors), examples);
  return sphereAt(examples.type, ellipsoid, cut);
}
