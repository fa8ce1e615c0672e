export { Random } from "./random.js";
export { ARRAY_TYPES } from "./dtypes.js";
export type { DType, FloatArray, FloatType, NumericArray } from "./dtypes.js";
export { formatShape } from "./shapes.js";
export { Tensor } from "./tensor.js";
export type { NestedArray } from "./tensor.js";
export { assertFinite, toMatrix, toTensor, toVector } from "./to-tensor.js";
export type { TensorLike } from "./to-tensor.js";
export { SparseMatrix, type SparseLike } from "./sparse-matrix.js";
export { toExamples, type Examples, type ExamplesLike } from "./examples.js";
export type {
  Activation,
  AdamState,
  AdamStep,
  ColumnScaling,
  EngineName,
  Held,
  Loss,
  LossOnLine,
  Matrix,
  Output,
  PackedExamples,
  PackedWeights,
  ScoreLines,
  ScorePoints,
  Steps,
} from "./backend.js";
export { columnStatistics } from "./column-statistics.js";
export type { ColumnStatistics } from "./column-statistics.js";
export type { Engine } from "./engine.js";
export { openEngine, withEngine, withSimd } from "./open-engine.js";
export type { EngineOptions, JobOptions } from "./open-engine.js";
export { toTfTensor } from "./tfjs/to-tf-tensor.js";
export { adamOnProduct, adamState, adamStep } from "./fused/adam.js";
export { crossEntropyAlong } from "./fused/cross-entropy-along.js";
export { dropoutMask } from "./fused/dropout-mask.js";
export { gram } from "./fused/gram.js";
export { withVectors } from "./with-vectors.js";
export { availableThreads } from "./platform/threads.js";
