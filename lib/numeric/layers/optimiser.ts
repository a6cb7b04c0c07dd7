import type { Workspace } from "../workspace.js";
import type { Parameters } from "./parameters.js";

const CLIP = 5;

/** Adam with a clipped gradient, as one fused step. It also keeps a running mean of the weights. */
export class Optimiser {
  /** The two moments and the mean weights, one after another. With `steps`, all that it knows. */
  readonly state: Float32Array;
  readonly average: Float32Array;
  steps = 0;

  constructor(
    private readonly space: Workspace,
    private readonly parameters: Pick<Parameters, "weights" | "gradient">,
  ) {
    this.state = space.floats(3 * parameters.weights.length);
    this.average = this.state.subarray(2 * parameters.weights.length);
  }

  /** Steps by the gradient times `scale`, and clears it. The mean looks back about `memory` steps. */
  step(rate: number, scale: number, memory: number): void {
    const { weights, gradient } = this.parameters;
    const { kernels } = this.space;
    const size = weights.length;
    const means = this.state.byteOffset;
    const squares = means + 4 * size;
    const steps = ++this.steps;
    const length = scale * Math.sqrt(kernels.dot(gradient.byteOffset, gradient.byteOffset, size));
    const corrected = (rate * Math.sqrt(1 - 0.999 ** steps)) / (1 - 0.9 ** steps);
    const clip = scale * Math.min(1, CLIP / length);
    kernels.adam(weights.byteOffset, means, squares, gradient.byteOffset, size, clip, corrected);
    const share = 1 / Math.max(1, Math.min(memory, steps / 5));
    kernels.scale(this.average.byteOffset, 1 - share, size);
    this.space.axpy(this.average, weights, share);
  }
}
