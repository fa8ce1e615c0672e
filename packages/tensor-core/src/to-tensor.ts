import type { TensorLike } from "./read-input.js";
import { formatPlace, formatShape } from "./shapes.js";
import { toTensor, type Tensor } from "./tensor.js";

export { toTensor, type TensorLike };

/** As `toTensor`, for input that must have two axes. */
export function toMatrix(input: TensorLike, name = "toMatrix: the input"): Tensor {
  const tensor = toTensor(input, name);
  if (tensor.shape.length === 2) return tensor;
  const got = tensor.shape.length === 1 ? `a vector of ${tensor.rows} values` : formatShape(tensor.shape);
  throw new RangeError(`${name} must be a matrix (an array of rows), but is ${got}.`);
}

/** As `toTensor`, for a vector, a single row or a single column. The result has one axis. */
export function toVector(input: TensorLike, name = "toVector: the input"): Tensor {
  const tensor = toTensor(input, name);
  if (tensor.shape.filter((length) => length !== 1).length > 1) {
    throw new RangeError(`${name} must be a vector, but is ${formatShape(tensor.shape)}.`);
  }
  return tensor.reshape([tensor.data.length]);
}

/** Throws, naming the place, if a value is NaN or infinite. */
export function assertFinite(tensor: Tensor, name: string): void {
  if (tensor.dtype !== "float64" && tensor.dtype !== "float32") return;
  const { data, shape } = tensor;
  for (let i = 0; i < data.length; i++) {
    if (!Number.isFinite(data[i]))
      throw new RangeError(`${name} is not finite: ${data[i]} in ${formatPlace(i, shape)}.`);
  }
}
