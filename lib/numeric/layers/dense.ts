import type { Workspace } from "../workspace.js";
import { addressOf, block, type Block, move, type Parameter, transposed } from "./parameters.js";

/** A layer's outputs, and the way back from their gradient, which adds to the parameters'. */
export interface Pass {
  outputs: Block;
  /** Returns the gradient of the first `wanted` columns of the inputs. It may be called once. */
  back: (gradient: Block, wanted: number) => Block;
}

/** x W + b, where b is the last row of `weights`. */
export function dense(space: Workspace, weights: Parameter, x: Block): Pass {
  const { columns } = weights;
  const size = x.values.length / x.columns;
  const depth = weights.rows - 1;
  const { gemm } = space.kernels;
  const outputs = block(space, size, columns);
  const [inputsAt, outputsAt, weightsAt] = [x, outputs, weights].map(addressOf);
  const bias = { values: weights.values.subarray(depth * columns), columns: 0 };
  move(space, outputs, bias, size, columns);
  gemm(outputsAt, inputsAt, weightsAt, size, columns, depth, x.columns, 1);
  return {
    outputs,
    back({ values }, wanted) {
      const ofWeights = weights.gradient.byteOffset;
      gemm(ofWeights, inputsAt, values.byteOffset, depth, columns, size, 1, x.columns);
      const ofBias = weights.gradient.subarray(depth * columns);
      space.addProduct(ofBias, space.floats(size).fill(1), values, 1, columns, size);
      const ofInputs = block(space, size, wanted);
      if (wanted === 0) return ofInputs;
      const turned = transposed(space, weights, wanted);
      space.addProduct(ofInputs.values, values, turned, size, wanted, columns);
      return ofInputs;
    },
  };
}
