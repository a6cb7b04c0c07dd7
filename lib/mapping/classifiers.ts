// The paper's baselines: classifiers trained on names of both languages, in an aligned space.
import { range, type Vector } from "../numeric/arrays.js";
import { neighbours, Points } from "../numeric/points.js";
import type { Random } from "../numeric/random.js";
import { svmScores } from "../spheres/svm.js";
import { commonest } from "../text/corpus.js";

/** A word's vector, with its entity type or "O". */
export interface Labelled {
  point: Vector;
  type: string;
}

/** For each type, every word's score, which is at least 0 for the words given that type. */
export function classify(
  method: "k-NN" | "SVM",
  known: readonly Labelled[],
  words: Points,
  types: readonly string[],
  random: Random,
): Float32Array[] {
  if (method === "k-NN") {
    const { k, rows, scores } = neighbours(words, Points.of(known.map(({ point }) => point)), 3);
    const votes = range(words.size).map((i) =>
      commonest(range(k).map((j) => known[rows[i * k + j]].type)),
    );
    return types.map((type) =>
      Float32Array.from(votes, (vote, i) => scores[i * k] + (vote === type ? 1 : -2)),
    );
  }
  const outputs = [...types, "O"].map((own) => {
    const examples = known.map(({ point, type }) => ({
      point,
      label: type === own ? 1 : -1,
      cost: 1,
    }));
    return svmScores(examples, 1, words, random);
  });
  return types.map((_, t) => {
    const rivals = outputs.toSpliced(t, 1);
    return outputs[t].map((score, row) => score - Math.max(...rivals.map((other) => other[row])));
  });
}
