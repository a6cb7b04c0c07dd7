// Adversarial training in tfjs: a matrix, against a network that tells mapped words from targets.
import type * as tfjs from "@tensorflow/tfjs";
import { Matrix } from "ml-matrix";
import { host } from "../host.js";
import { range } from "../numeric/arrays.js";
import { orthogonalised, type Points } from "../numeric/points.js";
import type { Random } from "../numeric/random.js";
import type { Report } from "./translate.js";

export interface AdversarialSettings {
  /** Zhang et al.'s Wasserstein critic, or Conneau et al.'s discriminator. */
  kind: "wgan" | "adversarial";
  hidden: readonly number[];
  batch: number;
  steps: number;
}

/** Updates of the network for each update of the matrix. */
const ROUNDS = 5;

/** Trains from the rotation `start`, and returns the rotation nearest the final matrix. */
export async function trainAdversarially(
  xs: Points,
  zs: Points,
  start: Matrix,
  settings: AdversarialSettings,
  random: Random,
  report: Report,
): Promise<Matrix> {
  const tf = await host.tfjs();
  const { hidden, batch, steps } = settings;
  const d = xs.dimensions;
  const wasserstein = settings.kind === "wgan";
  const beta = wasserstein ? 0 : 0.01;
  const sizes = [d, ...hidden, 1];
  const variable = (matrix: Matrix): tfjs.Variable =>
    tf.tidy(() => tf.variable(tf.tensor2d(matrix.to2DArray())));
  const generator = variable(start);
  const layers = sizes.slice(1).flatMap((size, l) => {
    const bound = wasserstein ? 0.01 : sizes[l] ** -0.5;
    const uniform = { random: () => (2 * random.uniform() - 1) * bound };
    return [sizes[l], 1].map((rows) => variable(Matrix.rand(rows, size, uniform)));
  });
  // The WebAssembly back end multiplies by a transposed matrix ten times slower than it transposes.
  const product = tf.customGrad((...args) => {
    const [a, b, save] = args as [tfjs.Tensor2D, tfjs.Tensor2D, tfjs.GradSaveFunc];
    save([a, b]);
    return {
      value: tf.matMul(a, b),
      gradFunc: (dy, saved) => [
        tf.matMul(dy, tf.transpose(saved[1])),
        tf.matMul(tf.transpose(saved[0]), dy),
      ],
    };
  });
  const judge = (input: tfjs.Tensor): tfjs.Tensor =>
    range(sizes.length - 1).reduce(
      (x, l) => tf.add(product(l === 0 ? x : tf.relu(x), layers[2 * l]), layers[2 * l + 1]),
      input,
    );
  // The paper draws words by frequency; MUSE draws frequent words evenly.
  const rank = (size: number): number =>
    wasserstein ? Math.floor(100 * ((size / 100 + 1) ** random.uniform() - 1)) : random.below(size);
  const draw = (side: Points): tfjs.Tensor2D =>
    tf.tensor2d(side.pick(range(batch).map(() => rank(side.size))).values, [batch, d]);
  const loss = (sign: number): tfjs.Scalar => {
    const scores = judge(tf.concat([product(draw(xs), generator), draw(zs)]));
    const sides = tf.tensor2d(range(2 * batch).map((i) => [i < batch ? -sign : sign]));
    // Labels of 0.1 and 0.9 keep the discriminator from growing too sure.
    return wasserstein
      ? tf.mean(tf.mul(scores, tf.neg(sides)))
      : tf.losses.sigmoidCrossEntropy(tf.add(tf.mul(sides, 0.4), 0.5), scores);
  };
  const current = (): Matrix => Matrix.from1DArray(d, d, generator.dataSync());
  const [ofNetwork, ofMatrix] = [wasserstein ? 5e-4 : 2e-3, 0.15 / d].map((rate) =>
    tf.train.rmsprop(rate, 0.9, 0, 1e-20),
  );
  try {
    for (let step = 0; step < steps; step++) {
      report(step, current());
      tf.tidy(() => {
        for (let round = 0; round < ROUNDS; round++) {
          ofNetwork.minimize(() => loss(1), false, layers);
          if (wasserstein)
            for (const layer of layers) layer.assign(tf.clipByValue(layer, -0.01, 0.01));
        }
        const before = tf.clone(generator);
        ofMatrix.minimize(() => loss(-1), false, [generator]);
        // Steps shrink towards the end. MUSE follows each with a small one back towards a rotation;
        // a large one would trap the matrix, which could then never flip an axis.
        const moved = tf.add(before, tf.mul(tf.sub(generator, before), 1 - step / steps));
        const cubed = tf.matMul(tf.matMul(moved, tf.transpose(moved)), moved);
        generator.assign(tf.sub(tf.mul(moved, 1 + beta), tf.mul(cubed, beta)));
      });
    }
    return orthogonalised(current());
  } finally {
    tf.dispose([generator, ...layers]);
    ofNetwork.dispose();
    ofMatrix.dispose();
  }
}
