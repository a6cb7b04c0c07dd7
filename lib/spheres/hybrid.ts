// The sphere for finding new names. A learned metric also learns its dictionary's taste, and the
// unit sphere cannot, so the two are averaged. See docs/methods.md.
import { dot } from "../numeric/arrays.js";
import { deviation } from "../numeric/statistics.js";
import type { Examples } from "./examples.js";
import { learnLogit, type Regularisation } from "./learned.js";
import { fitPaperSphere } from "./paper.js";
import { closeQuadric, logitsOf, type Quadric, sphereAt } from "./quadric.js";
import { smoothCut } from "./radius.js";
import { allDistances, type Sphere } from "./sphere.js";

const FOR_NEW_NAMES: Regularisation = {
  listed: 0.3,
  weightDecay: 0.1,
  noise: 0.4,
  phraseShare: 0.15,
};
/** The unit sphere's weight in the average. */
const UNIT_WEIGHT = 0.2;
/** Past this row so many words are unlisted names that only one in `THINNING` counts against them. */
const FREQUENT = 50_000;
const THINNING = 10;
/** Of the unit sphere's number of frequent unlisted words, the sphere holds at least this share. */
const LEAST_FINDS = 0.8;

/** (1 − w) · logit − w · scale · |x − centre|², on unit vectors x. */
function averaged(logit: Quadric, centre: number[], scale: number): Quadric {
  const learned = 1 - UNIT_WEIGHT;
  const unit = UNIT_WEIGHT * scale;
  return {
    constant: learned * logit.constant - unit * (1 + dot(centre, centre)),
    linear: logit.linear.map((value, i) => learned * value + 2 * unit * centre[i]),
    rows: logit.rows.map((row) => row.map((value) => Math.sqrt(learned) * value)),
  };
}

export function fitHybridSphere(examples: Examples, rank: number, seed: number): Sphere {
  const { type, vectors, others } = examples;
  const unitSphere = fitPaperSphere(examples, true);
  const [unitDistances] = allDistances([unitSphere], vectors);
  const thinned = others.filter((row, i) => row < FREQUENT || i % THINNING === 0);
  const logit = learnLogit({ ...examples, others: thinned }, rank, seed, FOR_NEW_NAMES);
  const learnedSpread = deviation(Array.from(logitsOf(closeQuadric(logit), vectors)));
  const unitSpread = deviation(Array.from(unitDistances, (distance) => distance * distance));
  const ellipsoid = closeQuadric(
    averaged(logit, unitSphere.centre, learnedSpread / (unitSpread || 1)),
  );

  const logits = logitsOf(ellipsoid, vectors);
  const frequent = others.filter((row) => row < FREQUENT);
  const unitFinds = frequent.filter((row) => unitDistances[row] <= unitSphere.radius).length;
  const leastFinds = Math.floor(LEAST_FINDS * unitFinds);
  const ranked = Float32Array.from(frequent, (row) => logits[row]).sort();
  const wideCut = leastFinds > 0 ? ranked[ranked.length - leastFinds] : Infinity;
  return sphereAt(type, ellipsoid, Math.min(smoothCut(logits, examples), wideCut));
}
