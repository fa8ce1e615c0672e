// The unchecked layer under the simd engine, for Tenfold's packages that bring algorithms of their own.
export { fromBase64 } from "./from-base64.js";
export { gemm } from "./simd/gemm.js";
export type { Product, Strided } from "./simd/gemm.js";
export { Machine } from "./simd/machine.js";
