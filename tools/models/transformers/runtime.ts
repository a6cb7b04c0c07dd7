// What ONNX Runtime and our own kernels both do.

export interface RuntimeOptions {
  /** A sub-token's state is the mean of the layers' outputs, or the last layer's. */
  state: "mean" | "last";
  /** Of the matrix products. Our own kernels always use float32. */
  precision: "float32" | "int8";
  threads: number;
}

/** Sequences of one length, which need no padding and so no mask. */
export interface Batch {
  /** A row for each sub-token: the sum of its embeddings. */
  embedded: Float32Array;
  length: number;
  /** The rows whose states are wanted. */
  wanted: Int32Array;
}

export interface Runtime {
  /** The wanted rows' states. */
  run: (batch: Batch) => Promise<Float32Array>;
  /** The sub-tokens that a batch should have, and how many batches can run at once. */
  batchRows: number;
  lanes: number;
  close: () => Promise<void>;
}
