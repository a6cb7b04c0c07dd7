// After Artetxe, Labaka and Agirre, "A robust self-learning method for fully unsupervised
// cross-lingual mappings of word embeddings".
import type { Matrix } from "ml-matrix";
import { centroid, range } from "../numeric/arrays.js";
import { matrixPower } from "../numeric/pca.js";
import { neighbours, orthogonalised, Points } from "../numeric/points.js";
import type { Random } from "../numeric/random.js";
import { hubness, type Report, translations } from "./translate.js";

const QUANTILES = 128;

/** Each word's sorted similarities to its own language, which no rotation changes. */
function profiles(points: Points): Points {
  const rooted = points.times(matrixPower(points.cross(points), -0.25));
  const rows: number[][] = [];
  rooted.eachProducts(rooted, (_, products) => {
    products.sort();
    rows.push(
      range(QUANTILES).map((q) => products[Math.floor(((q + 0.5) * products.length) / QUANTILES)]),
    );
  });
  const unit = Points.of(rows).unit();
  return unit.unit(centroid(unit.rows()));
}

/**
 * Our addition: two more coordinates that no rotation changes and that translations roughly share,
 * a word's place by frequency and how crowded its neighbourhood is. They guide the early steps.
 */
function landmarks(points: Points): number[][] {
  const crowding = hubness(points, points);
  const byCrowding = new Float32Array(points.size);
  range(points.size)
    .sort((a, b) => crowding[a] - crowding[b])
    .forEach((row, rank) => (byCrowding[row] = rank));
  return range(points.size).map((row) =>
    [row, byCrowding[row]].map((rank) => 0.4 * ((2 * rank) / points.size - 1)),
  );
}

function joined(points: Points, more: readonly number[][]): Points {
  const width = points.dimensions + 2;
  const values = new Float32Array(points.size * width);
  more.forEach((last, i) => {
    values.set(points.row(i), i * width);
    values.set(last, (i + 1) * width - 2);
  });
  return new Points(values, width);
}

/** Pairs each point with its best match among a random share of the other side. */
function guesses(
  from: Points,
  to: Points,
  penalty: Float32Array,
  share: number,
  random: Random,
): number[] {
  return range(Math.ceil(from.size / 512)).flatMap((block) => {
    const drawn = random.sample(range(to.size), Math.ceil(share * to.size));
    const queries = from.slice(512 * block, 512 * (block + 1));
    const penalties = Float32Array.from(drawn, (row) => penalty[row]);
    return Array.from(neighbours(queries, to.pick(drawn), 1, penalties).rows, (at) => drawn[at]);
  });
}

/**
 * Starts from words with like profiles, then fits a rotation and translates by it, in turn. At
 * first each word sees only a few candidates, which shakes the map out of poor optima.
 */
export function selfLearning(
  xs: Points,
  zs: Points,
  steps: number,
  random: Random,
  report: Report,
): Matrix {
  const size = Math.min(xs.size, zs.size);
  const [ofSource, other] = [xs, zs].map((side) =>
    profiles(side.head(Math.ceil(size * (1 - 0.3 * random.uniform())))),
  );
  function fitted(forward: ArrayLike<number>, backward: ArrayLike<number>): Matrix {
    const there = xs.head(forward.length).cross(zs.pick(forward));
    const back = xs.pick(backward).cross(zs.head(backward.length));
    return orthogonalised(there.add(back));
  }
  let matrix = fitted(translations(ofSource, other), translations(other, ofSource));
  const marks = [xs, zs].map(landmarks);
  let penalties: Float32Array[] = [];
  for (let step = 0; step < steps; step++) {
    report(step, matrix);
    const left = steps - step;
    const searching = left > 10;
    const [from, to] = [xs.times(matrix), zs].map((side, i) =>
      searching ? joined(side, marks[i]) : side,
    );
    if (step === 0 || left % 10 === 0) penalties = [hubness(to, from), hubness(from, to)];
    const share = searching ? Math.max(Math.min(1, 20 / size), 0.008 * 10 ** (step / steps)) : 1;
    matrix = fitted(
      guesses(from, to, penalties[0], share, random),
      guesses(to, from, penalties[1], share, random),
    );
  }
  return matrix;
}
