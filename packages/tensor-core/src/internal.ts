// What Tenfold's other packages need, and users do not. It may change in any release.
export { productByLoops } from "./arithmetic/product.js";
export { fromBase64 } from "./from-base64.js";
export * from "./kernels.js";
export { compile, noAddressSpace } from "./platform/webassembly.js";
export { dense } from "./simd/dense-matrix.js";
export { SimdBackend } from "./simd/simd-backend.js";
export { softmax } from "./softmax.js";
export { importTfWith } from "./tfjs/load.js";
export type { Tf } from "./tfjs/load.js";
export { tensorOf } from "./tfjs/tfjs-backend.js";
export type { TfjsBackend } from "./tfjs/tfjs-backend.js";
export { CholeskyFactors } from "./cholesky-factors.js";
export { assertFiniteExamples, sampleRows, sliceRows, spreadRows, toDense } from "./examples.js";
export { moveEntries } from "./sparse-matrix.js";
export { mapWithEngine } from "./map-with-engine.js";
