import { centroid, distance, toUnit } from "../numeric/arrays.js";
import type { Examples } from "./examples.js";
import { bestRadius } from "./radius.js";
import { allDistances, type Sphere } from "./sphere.js";

/** The values of q that are tried, as the share of the names that lie within q. */
const KEPT = [1, 0.95, 0.9, 0.8, 0.7, 0.5];

/**
 * The paper's fit: the centre is the mean of the names within q of their plain mean, and q and
 * the radius are those with the best F1. On unit vectors, which are our addition, the means of
 * multi-word names are left out: they pull the centre towards common words.
 */
export function fitPaperSphere(examples: Examples, unit: boolean): Sphere {
  const { type, vectors, names, phrases } = examples;
  const nameVectors = Array.from(names, (row) => vectors.vector(row));
  const points = unit ? nameVectors.map(toUnit) : [...nameVectors, ...phrases];
  const mean = centroid(points);
  const nearestFirst = points
    .map((point) => ({ point, away: distance(point, mean) }))
    .sort((a, b) => a.away - b.away)
    .map(({ point }) => point);
  const metrics = KEPT.map((share) => ({
    centre: Array.from(centroid(nearestFirst.slice(0, Math.ceil(share * points.length)))),
    unit,
    stretch: [],
  }));
  const cuts = allDistances(metrics, vectors).map((distances) => bestRadius(distances, examples));
  const best = cuts.reduce((leader, { f1 }, i) => (f1 > cuts[leader].f1 ? i : leader), 0);
  return { type, ...metrics[best], radius: cuts[best].radius || Number.EPSILON };
}
