import { InputError } from "../errors.js";
import { distance, dot, eachProjection, toUnit, type Vector } from "../numeric/arrays.js";
import type { WordVectors } from "../vectors/word-vectors.js";

/**
 * The words within `radius` of `centre`. With v = x − centre, the distance of x is
 * √(|v|² + Σ (s·v)²) over the rows s of `stretch`: Euclidean if there are none.
 */
export interface Sphere {
  type: string;
  centre: number[];
  radius: number;
  /** Whether vectors are scaled to length 1 before they are measured. */
  unit: boolean;
  stretch: number[][];
}

/** What a sphere measures with: all but its type and radius. */
export type Metric = Pick<Sphere, "centre" | "unit" | "stretch">;

/** Refuses vectors that a sphere cannot measure. */
function requireDimensions({ centre }: Metric, dimensions: number): void {
  if (centre.length !== dimensions) {
    throw new InputError(
      `the spheres have ${centre.length} dimensions, but the vectors have ${dimensions}`,
    );
  }
}

/** The distance of one vector from a sphere's centre. */
export function sphereDistance(sphere: Metric, vector: Vector): number {
  requireDimensions(sphere, vector.length);
  const x = sphere.unit ? toUnit(vector) : vector;
  const along = sphere.stretch.map((row) => dot(row, x) - dot(row, sphere.centre));
  return Math.hypot(distance(x, sphere.centre), ...along);
}

/** Every word's distance from each of several centres, in one pass over the vectors. */
export function allDistances(metrics: readonly Metric[], vectors: WordVectors): Float32Array[] {
  for (const metric of metrics) requireDimensions(metric, vectors.dimensions);
  const lengths = vectors.lengths();
  const distances = metrics.map(() => new Float32Array(lengths.length));
  const directions = metrics.flatMap(({ centre, stretch }) => [centre, ...stretch]);
  const ofCentre = Float64Array.from(
    metrics.flatMap(({ centre, stretch }) => [centre, ...stretch].map((row) => dot(row, centre))),
  );
  eachProjection(vectors.matrix, directions, (row, products, at) => {
    for (let m = 0, j = 0; m < metrics.length; m++) {
      const scale = metrics[m].unit ? 1 / (lengths[row] || 1) : 1;
      let square = (scale * lengths[row]) ** 2 - 2 * scale * products[at + j] + ofCentre[j++];
      for (let left = metrics[m].stretch.length; left > 0; left--, j++) {
        const along = scale * products[at + j] - ofCentre[j];
        square += along * along;
      }
      distances[m][row] = Math.sqrt(Math.max(0, square));
    }
  });
  return distances;
}

/** Every word's score, 1 − distance / radius: 1 at the centre, 0 on the surface, less outside. */
export function sphereScores(sphere: Sphere, vectors: WordVectors): Float32Array {
  const [scores] = allDistances([sphere], vectors);
  for (let row = 0; row < scores.length; row++) scores[row] = 1 - scores[row] / sphere.radius;
  return scores;
}
