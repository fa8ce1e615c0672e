// The unchecked layer under the simd engine, for Tenfold's packages that bring algorithms of their own.
// It is built into the `/internal` entry, since each further file would slow every import.
export { gemm } from "./simd/gemm.js";
export type { Product, Strided } from "./simd/gemm.js";
export type { KernelModule } from "./simd/kernel-module.js";
export { SCRATCH_BYTES } from "./simd/layout.js";
export { Machine } from "./simd/machine.js";
