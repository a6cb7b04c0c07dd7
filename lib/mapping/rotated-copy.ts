import { InputError } from "../errors.js";
import { requireSeed } from "../limits.js";
import { Points, randomRotation } from "../numeric/points.js";
import { Random } from "../numeric/random.js";
import { WordVectors } from "../vectors/word-vectors.js";

/** The same words at unit length, turned at random and moved by noise of about that length. */
export function rotatedCopy(
  { words, dimensions, matrix }: WordVectors,
  noise: number,
  seed = 1,
): WordVectors {
  requireSeed(seed);
  if (!Number.isFinite(noise)) throw new InputError(`the noise must be a number, not ${noise}`);
  const random = new Random(seed + 2 ** 30);
  const turned = new Points(matrix, dimensions).unit().times(randomRotation(dimensions, random));
  const moved = turned.values.map((x) => x + (noise * random.normal()) / Math.sqrt(dimensions));
  return new WordVectors(words, dimensions, moved);
}
