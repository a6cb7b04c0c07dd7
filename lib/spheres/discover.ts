import { InputError, requireWhole } from "../errors.js";
import { range } from "../numeric/arrays.js";
import type { Gazetteer } from "../text/gazetteer.js";
import type { WordVectors } from "../vectors/word-vectors.js";
import { rowsOf } from "./examples.js";
import { sphereScores } from "./sphere.js";
import { sharesSpace, type SphereSet } from "./sphere-set.js";

/** A word that a sphere proposes as a name. The score is 1 at the centre and 0 on the surface. */
export interface Candidate {
  word: string;
  type: string;
  score: number;
}

export interface DiscoverOptions {
  /** Take this many words of each type, inside the sphere or not. */
  top?: number;
  /** Leave out the words that this dictionary lists, under any type. */
  without?: Gazetteer;
}

/**
 * The words inside each sphere, best first. A word inside several comes once for each. Vectors that
 * a set was not fitted on are refused: if they are aligned with those, pass only `{ spheres }`.
 */
export function discover(
  vectors: WordVectors,
  set: SphereSet | Pick<SphereSet, "spheres">,
  options: DiscoverOptions = {},
): Candidate[] {
  const { top, without } = options;
  if (top !== undefined) requireWhole("top", top);
  if ("anchor" in set && !sharesSpace(set, vectors))
    throw new InputError("the spheres were fitted on other vectors; fit or map them for these");
  const listed = rowsOf(vectors, [...(without?.values() ?? [])].flat());
  // A zero vector is a placeholder, and has no place in the space.
  const lengths = vectors.lengths();
  const rows = range(lengths.length).filter((row) => !listed.has(row) && lengths[row] > 0);
  const candidates = set.spheres.flatMap((sphere) => {
    const scores = sphereScores(sphere, vectors);

    const ascending = Float32Array.from(rows, (row) => scores[row]).sort();
    const least = top === undefined ? 0 : (ascending.at(-top) ?? -Infinity);
    return rows
      .filter((row) => scores[row] >= least)
      .sort((a, b) => scores[b] - scores[a])
      .slice(0, top)
      .map((row) => ({ word: vectors.words[row], type: sphere.type, score: scores[row] }));
  });
  return candidates.sort((a, b) => b.score - a.score);
}
