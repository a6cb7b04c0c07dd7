export { exp, firstAbove, scale, sigmoid, sigmoidBack } from "./elementwise";
export { axpy, gemm, transpose } from "./matrix";
export { rmsprop } from "./optimisers";
export { seedSkipGram, skipGram } from "./skip-gram";
export { addRows } from "./rows";
