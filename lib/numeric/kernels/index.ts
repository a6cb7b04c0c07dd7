export { exp, scale } from "./elementwise";
export { axpy, gemm } from "./matrix";
