import type { Matrix } from "ml-matrix";
import { centroid, range } from "../numeric/arrays.js";
import { nearness, neighbours, orthogonalised, Points } from "../numeric/points.js";
import type { WordVectors } from "../vectors/word-vectors.js";

/** Where this share of frequent words translate both ways, one space is a copy of the other. */
export const COPY = 0.85;

/** Is told the matrix before each step of a search for it. */
export type Report = (step: number, matrix: Matrix) => void;

/** The most frequent words at unit length. `centred` takes their mean away first, as VecMap does. */
export function unitPoints(vectors: WordVectors, size: number, centred: boolean): Points {
  const points = new Points(vectors.matrix, vectors.dimensions).head(size).unit();
  return centred ? points.unit(centroid(points.rows())) : points;
}

/** The rotation that brings paired points closest together. */
export function procrustes(xs: Points, zs: Points): Matrix {
  return orthogonalised(xs.cross(zs));
}

/** Half of each point's mean cosine to its 10 nearest on the other side: the penalty of CSLS. */
export function hubness(points: Points, other: Points): Float32Array {
  return nearness(points, other, 10).map((cosine) => cosine / 2);
}

/** Each point's translation by CSLS: its nearest neighbour, with hubs held back. */
export function translations(from: Points, to: Points): Int32Array {
  return neighbours(from, to, 1, hubness(to, from)).rows;
}

/** The pairs of rows that are each other's translation, once both sides lie in one space. */
export function mutualPairs(xs: Points, zs: Points): [number[], number[]] {
  const forward = translations(xs, zs);
  const backward = translations(zs, xs);
  const rows = range(xs.size).filter((i) => backward[forward[i]] === i);
  return [rows, rows.map((i) => forward[i])];
}

/** MUSE's refinement: each round takes the rotation that best fits the mutual translations. */
export function refined(xs: Points, zs: Points, start: Matrix, rounds: number): Matrix {
  return range(rounds).reduce((matrix) => {
    const [from, to] = mutualPairs(xs.times(matrix), zs);
    return procrustes(xs.pick(from), zs.pick(to));
  }, start);
}

/** The mean cosine of each mapped point to its nearest target. It needs no dictionary. */
export function closeness(xs: Points, zs: Points, matrix: Matrix): number {
  const { scores } = neighbours(xs.head(1000).times(matrix).unit(), zs, 1);
  return scores.reduce((sum, score) => sum + score) / scores.length;
}
