// Ghaddar and Langlais's lexical similarity: how near a word is to each fine-grained type.
import { dot, range, toUnit } from "../../numeric/arrays.js";
import { WordVectors } from "../../vectors/word-vectors.js";
import { byWord, type FeatureColumns } from "../feature.js";
import type { ModelShape } from "./model-shapes.js";

/** A word's cosine with each type. As in the paper, its cosines are stretched to reach from −1 to 1. */
export function lexicalSimilarity(
  { types, words, dimensions }: ModelShape<"ls">,
  weights: Float32Array,
): FeatureColumns {
  const cut = types.length * dimensions;
  const typeVectors = new WordVectors(types, dimensions, weights.subarray(0, cut));
  const vectors = new WordVectors(words, dimensions, weights.subarray(cut));
  const directions = range(types.length).map((row) => toUnit(typeVectors.vector(row)));
  return byWord(types.length, (word) => {
    const row = vectors.find(word);
    if (row < 0) return [];
    const unit = toUnit(vectors.vector(row));
    const cosines = directions.map((direction) => dot(direction, unit));
    const low = Math.min(...cosines);
    const high = Math.max(...cosines);
    return cosines.map((cosine) => (2 * (cosine - low)) / (high - low || 1) - 1);
  });
}
