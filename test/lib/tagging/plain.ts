// The tagger's layers from their definitions, in tfjs's elementary operations.
import * as tf from "@tensorflow/tfjs";
import { range } from "../../../tools/index.js";

export function plainLstm(
  [x, input, state]: tf.Tensor2D[],
  lengths: readonly number[],
  reverse: boolean,
): tf.Tensor2D {
  const depth = x.shape[1];
  const units = state.shape[0];
  const outputs: tf.Tensor2D[] = [];
  let first = 0;
  for (const length of lengths) {
    let cell = tf.zeros([1, units]);
    let hidden = tf.zeros([1, units]);
    for (const step of range(length)) {
      const at = first + (reverse ? length - 1 - step : step);
      const sum = tf.addN([
        tf.matMul(tf.slice(x, at, 1), tf.slice(input, 0, depth)),
        tf.matMul(hidden, state),
        tf.slice(input, depth),
      ]);
      const [i, f, g, o] = tf.split(sum, 4, 1);
      cell = tf.add(tf.mul(tf.sigmoid(f), cell), tf.mul(tf.sigmoid(i), tf.tanh(g)));
      outputs[at] = hidden = tf.mul<tf.Tensor2D>(tf.sigmoid(o), tf.tanh(cell));
    }
    first += length;
  }
  return tf.concat(outputs);
}

/** Every sequence of tags that is well-formed BIOES, found by a pattern over the tags' names. */
export function validPaths(length: number, types: number): number[][] {
  const names = [
    "O",
    ...range(types).flatMap((t) => ["B", "I", "E", "S"].map((role) => `${role}${t}`)),
  ];
  return range(length)
    .reduce<number[][]>((paths) => paths.flatMap((path) => names.map((_, t) => [...path, t])), [[]])
    .filter((path) => /^(O|S\d|B(\d)(I\2)*E\2)*$/.test(path.map((t) => names[t]).join("")));
}

/** The score of each path through one sentence's rows. */
export function pathScores(
  scores: tf.Tensor2D,
  transitions: tf.Tensor2D,
  paths: number[][],
  types: number,
): tf.Tensor {
  const k = scores.shape[1];
  const edge = 4 * types + 1;
  const counts = tf.buffer([paths.length, scores.size + k * k]);
  paths.forEach((path, p) => {
    path.forEach((tag, i) => counts.set(1, p, i * k + tag));
    [...path, edge].forEach((to, i) => {
      const at = scores.size + (path[i - 1] ?? edge) * k + to;
      counts.set(counts.get(p, at) + 1, p, at);
    });
  });
  return tf.matMul(
    counts.toTensor(),
    tf.concat([tf.reshape(scores, [-1, 1]), tf.reshape(transitions, [-1, 1])]),
  );
}
