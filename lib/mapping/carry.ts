import { Matrix } from "ml-matrix";
import { centroid, range, toUnit, type Vector } from "../numeric/arrays.js";
import { eigenPairs, secondMoment } from "../numeric/pca.js";
import { orthogonalised, Points } from "../numeric/points.js";
import type { WordVectors } from "../vectors/word-vectors.js";
import type { Seed } from "./seeds.js";
import { mutualPairs } from "./translate.js";

/** A vocabulary on its principal axes, half whitened and at unit length. */
interface View {
  vectors: WordVectors;
  points: Points;
  place: (vectors: readonly Vector[]) => Points;
}

/** Rotations are fitted to, and judged on, this many words a side: rarer ones translate badly. */
export const FREQUENT = 3000;

export function viewOf(vectors: WordVectors, dimensions: number): View {
  const unit = new Points(vectors.matrix, vectors.dimensions).unit();
  const middle = centroid(unit.rows());
  const axes = eigenPairs(secondMoment(unit.rows(), middle)).slice(0, dimensions);
  const basis = new Matrix(
    axes.map(({ value, direction }) =>
      direction.map((entry) => entry * (value + 1e-3 * axes[0].value || 1) ** -0.25),
    ),
  ).transpose();
  const onAxes = (points: Points): Points => points.unit(middle).times(basis).unit();
  return { vectors, points: onAxes(unit), place: (some) => onAxes(Points.of(some.map(toUnit))) };
}

/**
 * The rotation of one view onto another. It is fitted to the seeds and to the words that both spell
 * alike, which are mostly names and numbers, and then to its own translations too.
 */
export function rotationFrom(source: View, target: View, seeds: readonly Seed[]): Matrix {
  const xs = source.place(seeds.map(({ x }) => x)).rows();
  const zs = target.place(seeds.map(({ z }) => z)).rows();
  target.vectors.words.forEach((word, row) => {
    const twin = word.length > 3 ? source.vectors.find(word) : -1;
    if (twin < 0) return;
    xs.push(source.points.row(twin));
    zs.push(target.points.row(row));
  });
  const given = Points.of(xs).cross(Points.of(zs)).div(xs.length);
  const [frequent, other] = [source, target].map(({ points }) => points.head(FREQUENT));
  return range(3).reduce((matrix) => {
    const [from, to] = mutualPairs(frequent.times(matrix), other);
    return orthogonalised(frequent.pick(from).cross(other.pick(to)).div(from.length).add(given));
  }, orthogonalised(given));
}
