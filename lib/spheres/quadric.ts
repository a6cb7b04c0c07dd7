import { Matrix } from "ml-matrix";
import { dot } from "../numeric/arrays.js";
import { eigenPairs } from "../numeric/pca.js";
import type { WordVectors } from "../vectors/word-vectors.js";
import { allDistances, type Metric, type Sphere } from "./sphere.js";

/** The function x ↦ constant + linear·x − Σ (row·x)². */
export interface Quadric {
  constant: number;
  linear: number[];
  rows: number[][];
}

/** A metric whose distance d gives a quadric's value on unit vectors, as peak − slope·d². */
interface Ellipsoid {
  metric: Metric;
  peak: number;
  slope: number;
}

/**
 * Rewrites a quadric as a distance from a centre. On unit vectors λ|x|² is a constant, so any
 * λ > 0 closes the region without changing a word's value. We take the λ that puts the centre at
 * length 1: the centre is then the direction that looks most like a name.
 */
export function closeQuadric({ constant, linear, rows }: Quadric): Ellipsoid {
  const matrix = new Matrix(rows);
  // With R's singular directions u and values σ, the centre (λI + RᵀR)⁻¹ linear/2 is explicit.
  const axes = (rows.length > 0 ? eigenPairs(matrix.mmul(matrix.transpose())) : [])
    .map(({ value, direction }) => ({
      value,
      axis: Matrix.rowVector(direction).mmul(matrix).getRow(0),
    }))
    .filter(({ value }) => value > 1e-9);
  const centreAt = (slope: number): number[] => {
    const centre = linear.map((value) => value / (2 * slope));
    for (const { value, axis } of axes) {
      const back = dot(axis, linear) / (2 * slope * (slope + value));
      axis.forEach((entry, i) => (centre[i] -= back * entry));
    }
    return centre;
  };
  // The centre's length falls as λ grows. The floor keeps the region closed in few dimensions.
  let high = Math.sqrt(dot(linear, linear)) / 2 || 1;
  let low = high / 1000;
  for (let i = 0; i < 50; i++) {
    const middle = Math.sqrt(low * high);
    const centre = centreAt(middle);
    if (dot(centre, centre) > 1) low = middle;
    else high = middle;
  }
  const centre = centreAt(high);
  const stretch = axes.map(({ axis }) => axis.map((entry) => entry / Math.sqrt(high)));
  return {
    metric: { centre, unit: true, stretch },
    peak: constant + high + dot(linear, centre) / 2,
    slope: high,
  };
}

/** A quadric's value at every word's unit vector. */
export function logitsOf({ metric, peak, slope }: Ellipsoid, vectors: WordVectors): Float32Array {
  return allDistances([metric], vectors)[0].map((distance) => peak - slope * distance * distance);
}

/** The sphere that holds the words whose logit is at least `cut`. */
export function sphereAt(type: string, { metric, peak, slope }: Ellipsoid, cut: number): Sphere {
  return { type, ...metric, radius: Math.sqrt(Math.max(1e-12, (peak - cut) / slope)) };
}
