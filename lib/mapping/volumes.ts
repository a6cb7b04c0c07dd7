import { InputError, requireWhole } from "../errors.js";
import { distance, range } from "../numeric/arrays.js";
import { Random } from "../numeric/random.js";
import { type Accuracy, sum } from "../numeric/statistics.js";
import type { Sphere } from "../spheres/sphere.js";

export type Ball = Pick<Sphere, "centre" | "radius"> & Partial<Pick<Sphere, "stretch">>;

/** The paper's measure: the shared volume over the mapped ball's (P) and the target's (R). */
export interface Overlap extends Accuracy {
  /** The standard error of F1; 0 for the exact formula. */
  error: number;
}

/** log(2 ∫₀^angle sinᴰ θ dθ), by Simpson's rule, for an angle up to a right one. */
function logIntegral(angle: number, dimensions: number): number {
  const steps = 4000;
  const weight = (i: number): number => (i % steps === 0 ? 1 : 2 + 2 * (i % 2));
  const height = (i: number): number => Math.sin((angle * i) / steps) / Math.sin(angle);
  const total = sum(range(steps + 1).map((i) => weight(i) * height(i) ** dimensions));
  return Math.log((2 * total * angle) / (3 * steps)) + dimensions * Math.log(Math.sin(angle));
}

/** The log of the share of a ball that lies beyond a plane `height` radii from its centre. */
function logCap(height: number, dimensions: number): number {
  if (height >= 1) return -Infinity;
  if (height < 0) return Math.log1p(-Math.exp(logCap(-height, dimensions)));
  return (
    logIntegral(Math.acos(height), dimensions) - logIntegral(Math.PI / 2, dimensions) - Math.LN2
  );
}

/** The share of the smaller ball that lies in the larger: two spherical caps. */
function exactShare(small: number, large: number, apart: number, dimensions: number): number {
  if (apart + small <= large) return 1;
  const plane = (apart ** 2 + small ** 2 - large ** 2) / (2 * apart);
  const ofLarge =
    logCap((apart - plane) / large, dimensions) + dimensions * Math.log(large / small);
  return Math.exp(logCap(plane / small, dimensions)) + Math.exp(ofLarge);
}

function sampledShare(small: Ball, large: Ball, samples: number, random: Random): number {
  const point = new Float64Array(small.centre.length);
  let hits = 0;
  for (let n = 0; n < samples; n++) {
    let square = 0;
    for (let i = 0; i < point.length; i++) square += (point[i] = random.normal()) ** 2;
    const scale = (small.radius * random.uniform() ** (1 / point.length)) / Math.sqrt(square);
    for (let i = 0; i < point.length; i++) point[i] = small.centre[i] + scale * point[i];
    if (distance(point, large.centre) <= large.radius) hits++;
  }
  return hits / samples;
}

/**
 * How far two plain spheres overlap by volume: exactly, or with `samples` by Monte Carlo. Points
 * are drawn inside the smaller ball, since a ball fills almost none of a cube around it.
 */
export function volumeOverlap(
  mapped: Ball,
  target: Ball,
  options: { samples?: number; seed?: number } = {},
): Overlap {
  const { samples, seed } = options;
  const dimensions = target.centre.length;
  if (mapped.centre.length !== dimensions || mapped.stretch?.length || target.stretch?.length) {
    throw new InputError(
      "volumes are compared only for spheres of one dimension, without a learned metric",
    );
  }
  if (samples !== undefined) requireWhole("the number of samples", samples);
  const [small, large] = mapped.radius <= target.radius ? [mapped, target] : [target, mapped];
  const share = samples
    ? sampledShare(small, large, samples, new Random(seed))
    : exactShare(small.radius, large.radius, distance(small.centre, large.centre), dimensions);
  const ratio = (small.radius / large.radius) ** dimensions;
  const [precision, recall] = small === mapped ? [share, share * ratio] : [share * ratio, share];
  const weight = (2 * ratio) / (1 + ratio);
  // One more hit and one more miss keep the error above 0 when every point fell on one side.
  const smoothed = samples ? (share * samples + 1) / (samples + 2) : 0;
  const error = weight * Math.sqrt((smoothed * (1 - smoothed)) / (samples ?? 1));
  return { precision, recall, f1: weight * share, error };
}
