// The fused layers as tfjs operations, each with its gradient.
import type * as tfjs from "@tensorflow/tfjs";
import { host } from "../../host.js";
import { lstm } from "../../numeric/layers/lstm.js";
import type { Parameter } from "../../numeric/layers/parameters.js";
import { scratch, type Workspace } from "../../numeric/workspace.js";
import { crfLoss } from "../crf.js";

type Matrix = tfjs.Tensor2D;

let started: typeof tfjs | undefined;

/** tfjs is large, so the host loads it only when it is asked for. */
export async function startTfjs(): Promise<typeof tfjs> {
  return (started = await host.tfjs());
}

/** tfjs, for code that cannot wait: it must come after `startTfjs`. */
export function startedTfjs(): typeof tfjs {
  if (!started) throw new Error("tfjs has not been started");
  return started;
}

function placed(space: Workspace, matrix: Matrix): Parameter {
  return {
    values: space.floats(matrix.dataSync()),
    gradient: space.floats(matrix.size),
    rows: matrix.shape[0],
    columns: matrix.shape[1],
  };
}

const tensorOf = (values: Float32Array, columns: number): Matrix =>
  startedTfjs().tensor2d(values.slice(), [values.length / columns, columns]);

/** An operation's value, the tensors that it saves, and the way from them to its inputs' gradients. */
interface Result {
  value: tfjs.Tensor;
  saved?: tfjs.Tensor[];
  back: (gradient: tfjs.Tensor, saved: tfjs.Tensor[]) => tfjs.Tensor[];
}

function operation(inputs: Matrix[], run: () => Result): Matrix {
  return startedTfjs().customGrad((...args) => {
    const { value, saved = [], back } = run();
    (args.at(-1) as tfjs.GradSaveFunc)(saved);
    return { value, gradFunc: back };
  })(...inputs) as Matrix;
}

/** Some rows of a matrix. The WebAssembly back end has no gradient for `tf.gather`. */
export function rowsOp(x: Matrix, rows: readonly number[]): Matrix {
  const [size, width] = x.shape;
  return operation([x], () => ({
    value: startedTfjs().gather(x, [...rows]),
    back(gradient) {
      const given = gradient.dataSync();
      const sums = new Float32Array(size * width);
      rows.forEach((row, i) => {
        for (let j = 0; j < width; j++) sums[row * width + j] += given[i * width + j];
      });
      return [tensorOf(sums, width)];
    },
  }));
}

/**
 * An LSTM over sequences that lie end to end. Its inputs are their rows, the weights of the input
 * with the bias as the last row, and the weights of the state.
 */
export function lstmOp(inputs: Matrix[], lengths: readonly number[], reverse: boolean): Matrix {
  // The pass is made again for the gradient, so that nothing is held between the two.
  function run<T>(
    space: Workspace,
    given: tfjs.Tensor[],
    finish: (pass: ReturnType<typeof lstm>, weights: Parameter[]) => T,
  ): T {
    const [x, ...weights] = given.map((matrix) => placed(space, matrix as Matrix));
    return finish(lstm(space, weights, x, { lengths }, { reverse }), weights);
  }
  return operation(inputs, () => ({
    value: scratch((space) =>
      run(space, inputs, ({ outputs }) => tensorOf(outputs.values, outputs.columns)),
    ),
    saved: inputs,
    back: (gradient, saved) =>
      scratch((space) =>
        run(space, saved, ({ back }, weights) => {
          const { values, columns } = back(placed(space, gradient as Matrix), inputs[0].shape[1]);
          return [
            tensorOf(values, columns),
            ...weights.map((parameter) => tensorOf(parameter.gradient, parameter.columns)),
          ];
        }),
      ),
  }));
}

/** The CRF's loss, summed over sentences that lie end to end. */
export function crfOp(
  scores: Matrix,
  transitions: Matrix,
  lengths: readonly number[],
  tags: readonly number[],
  types: number,
): tfjs.Scalar {
  const tf = startedTfjs();
  const run = (): Result =>
    scratch((space) => {
      const emissions = placed(space, scores);
      const moves = placed(space, transitions);
      const value = tf.scalar(crfLoss(space, emissions, moves, lengths, tags, types));
      return {
        value,
        saved: [
          tensorOf(emissions.values, emissions.columns),
          tensorOf(moves.gradient, moves.columns),
        ],
        back: (gradient, saved) => saved.map((slope) => tf.mul(slope, gradient)),
      };
    });
  return operation([scores, transitions], run) as tfjs.Tensor as tfjs.Scalar;
}
