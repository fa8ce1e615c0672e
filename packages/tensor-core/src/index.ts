export { Random } from "./random.js";
export { ARRAY_TYPES, formatShape, Tensor } from "./tensor.js";
export type { DType, FloatArray, FloatType, NestedArray, NumericArray } from "./tensor.js";
export { assertFinite, toMatrix, toTensor, toVector } from "./to-tensor.js";
export type { TensorLike } from "./to-tensor.js";
