import { InputError, quote, requireChoice, requireWhole } from "../errors.js";
import { requireSeed } from "../limits.js";
import type { Gazetteer } from "../text/gazetteer.js";
import type { WordVectors } from "../vectors/word-vectors.js";
import { dictionaryExamples, type Examples } from "./examples.js";
import { fitHybridSphere } from "./hybrid.js";
import { fitLearnedSphere } from "./learned.js";
import { fitPaperSphere } from "./paper.js";
import type { Sphere } from "./sphere.js";
import { anchorOf, type SphereSet } from "./sphere-set.js";

/**
 * The paper's sphere; the same on unit vectors; with a learned centre; with a learned metric, which
 * fits a dictionary best; or a hybrid of that and the unit sphere, which finds the most new names.
 */
export const SPHERE_METHODS = ["paper", "unit", "centre", "metric", "hybrid"] as const;
export type SphereMethod = (typeof SPHERE_METHODS)[number];

export interface FitOptions {
  /** Default: `"hybrid"`. */
  method?: SphereMethod;
  /** For `"metric"` and `"hybrid"`: in how many directions the sphere may be narrower. Default: 16. */
  rank?: number;
  seed?: number;
}

/** Fits one type's sphere. */
export function fitSphere(examples: Examples, options: FitOptions = {}): Sphere {
  const { method = "hybrid", rank = 16, seed = 1 } = options;
  requireWhole("the rank", rank, 0);
  requireSeed(seed);
  requireChoice("method", method, SPHERE_METHODS);
  if (examples.names.length === 0 || examples.others.length === 0) {
    throw new InputError(`a sphere for ${quote(examples.type)} needs both names and other words`);
  }
  if (method === "paper" || method === "unit") return fitPaperSphere(examples, method === "unit");
  if (method === "hybrid") return fitHybridSphere(examples, rank, seed);
  return fitLearnedSphere(examples, method === "centre" ? 0 : rank, seed);
}

/** Fits a sphere to all the names of each type. */
export function fitSpheres(
  vectors: WordVectors,
  names: Gazetteer,
  options: FitOptions = {},
): SphereSet {
  const spheres = dictionaryExamples(vectors, names).map((examples) =>
    fitSphere(examples, options),
  );
  return { method: options.method ?? "hybrid", anchor: anchorOf(vectors), spheres };
}
