export { crf } from "./crf";
export { clear, dot, exp, firstAbove, heaviside, scale, sigmoid, sigmoidBack } from "./elementwise";
export { cells, cellsBack } from "./lstm";
export { axpy, gemm, transpose } from "./matrix";
export { adam, clippedRmsprop, rmsprop } from "./optimisers";
export { addRows, dropRows, moveRows } from "./rows";
export { seedSkipGram, skipGram } from "./skip-gram";
