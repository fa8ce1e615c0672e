import { dtypeOf, formatShape, Tensor, type NumericArray } from "./tensor.js";

/** The part of a `tf.Tensor` that Tenfold reads. The caller's tensor is never disposed of. */
export interface TfTensorLike {
  readonly shape: readonly number[];
  dataSync(): ArrayLike<number>;
}

type Nested = NumericArray | readonly (number | Nested)[];

/** Anything that Tenfold takes as an array of numbers. `{ data, shape }` is stored by rows. */
export type TensorLike =
  number | Nested | { readonly data: NumericArray; readonly shape: readonly number[] } | TfTensorLike;

/**
 * The one place where input becomes a tensor. Typed data is shared, and nested arrays are copied as float64.
 * `name` opens each error, as in `"fitLogistic: X"`. Errors count rows and columns from 1.
 */
export function toTensor(input: TensorLike, name = "toTensor: the input"): Tensor {
  if (input instanceof Tensor) return input;
  if (typeof input === "number") return new Tensor(Float64Array.of(input), []);
  if (dtypeOf(input)) return new Tensor(input as NumericArray);
  if (Array.isArray(input)) return fromNested(input, name);
  if (typeof input === "object" && input !== null && "shape" in input) {
    const data = "dataSync" in input ? input.dataSync() : input.data;
    if (dtypeOf(data)) return new Tensor(data as NumericArray, input.shape);
  }
  throw new TypeError(
    `${name} must be nested arrays of numbers, a typed array, a Tensor or a tf.Tensor, but is ${describe(input)}.`,
  );
}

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
      throw new RangeError(`${name} is not finite: ${data[i]} in ${place(i, shape)}.`);
  }
}

function place(offset: number, shape: readonly number[]): string {
  if (shape.length !== 2) return `entry ${offset + 1}`;
  return `row ${Math.floor(offset / shape[1]) + 1}, column ${(offset % shape[1]) + 1}`;
}

function describe(value: unknown): string {
  if (typeof value === "string") return `the text ${JSON.stringify(value)}`;
  if (isList(value)) return "an array";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || dtypeOf(value) !== undefined;
}

function fromNested(input: readonly unknown[], name: string): Tensor {
  const shape: number[] = [];
  for (let level: unknown = input; isList(level); level = level[0]) shape.push(level.length);
  const tensor = Tensor.zeros(shape);
  const { data } = tensor;
  let filled = 0;

  const fill = (list: unknown, axis: number, row: number): void => {
    if (!isList(list)) throw new TypeError(`${name} has ${describe(list)} in place of row ${row + 1}.`);
    if (list.length !== shape[axis]) {
      throw new RangeError(
        `${name} has ${shape[axis]} columns in row 1 but ${list.length} in row ${row + 1}.`,
      );
    }
    if (axis < shape.length - 1) {
      for (let i = 0; i < list.length; i++) fill(list[i], axis + 1, axis === 0 ? i : row);
      return;
    }
    const start = filled;
    for (let i = 0; i < list.length; i++) {
      const value = list[i];
      if (typeof value !== "number") {
        throw new TypeError(
          `${name} has ${describe(value)} in ${place(start + i, shape)}, where a number belongs.`,
        );
      }
      data[start + i] = value;
    }
    filled += list.length;
  };
  fill(input, 0, 0);
  return tensor;
}
