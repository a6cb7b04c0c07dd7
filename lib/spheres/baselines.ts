import { Points } from "../numeric/points.js";
import { Random } from "../numeric/random.js";
import type { Examples } from "./examples.js";
import { fitLogistic, logisticScores } from "./logistic.js";
import { bestRadius } from "./radius.js";
import { svmScores } from "./svm.js";

/** Classifiers to set beside the spheres: logistic regression, and an SVM with a Gaussian kernel. */
export type Baseline = "logistic" | "svm";

const GAMMA = 0.5;
/** The cost of a name on the wrong side; that of another word is 1. */
const NAME_COST = 3;
/** This many of the most name-like other words are all used. */
const HARD = 2500;

/**
 * A kernel matrix of the whole vocabulary would take gigabytes, and far words never become
 * support vectors. So the SVM sees the words that logistic regression finds most like names,
 * and ever fewer of the rest, each weighted by the number that it stands for.
 */
function svmOutputsOf(
  { vectors, names, others }: Examples,
  logits: Float32Array,
  random: Random,
): Float32Array {
  const ranked = Array.from(others).sort((a, b) => logits[b] - logits[a]);
  const positives = random.sample(names, 4000);
  const cost = (NAME_COST * names.length) / positives.length;
  const examples = positives.map((row) => ({ point: vectors.vector(row), label: 1, cost }));
  for (let rank = 0; rank < ranked.length;) {
    const stride = Math.ceil(((rank + 1) / HARD) ** 2);
    examples.push({ point: vectors.vector(ranked[rank]), label: -1, cost: stride });
    rank += stride;
  }
  return svmScores(examples, GAMMA, new Points(vectors.matrix, vectors.dimensions), random);
}

/**
 * Trains a classifier on unit vectors and scores every word. As with a sphere's radius, the
 * threshold is the one with the best training F1, and it is moved to 0.
 */
export function baselineScores(examples: Examples, method: Baseline, seed: number): Float32Array {
  const logits = logisticScores(fitLogistic(examples), examples.vectors);
  const outputs = method === "svm" ? svmOutputsOf(examples, logits, new Random(seed)) : logits;
  const distances = outputs.map((output) => -output);
  const { radius } = bestRadius(distances, examples);
  return outputs.map((output) => output + radius);
}
