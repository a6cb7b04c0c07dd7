export { exp, scale, sigmoid, sigmoidBack } from "./elementwise";
export { axpy, gemm, transpose } from "./matrix";
export { rmsprop } from "./optimisers";
