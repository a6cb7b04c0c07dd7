// The build compiles `kernels/` three ways, and writes this module with each as base64.

/** For memory that threads share, with fused multiply-add. */
export const shared: string;
/** For plain memory, with fused multiply-add. */
export const fused: string;
/** For plain memory, and engines that lack relaxed SIMD. */
export const plain: string;
