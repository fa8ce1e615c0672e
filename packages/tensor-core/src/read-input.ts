import { dtypeOf, type NumericArray } from "./dtypes.js";
import { formatPlace, sizeOf, type Shaped } from "./shapes.js";

/** The part of a `tf.Tensor` that Tenfold reads. The caller's tensor is never disposed of. */
export interface TfTensorLike {
  readonly shape: readonly number[];
  dataSync(): ArrayLike<number>;
}

type Nested = NumericArray | readonly (number | Nested)[];

/** Anything that Tenfold takes as an array of numbers. `{ data, shape }` is stored by rows. */
export type TensorLike =
  number | Nested | { readonly data: NumericArray; readonly shape: readonly number[] } | TfTensorLike;

/** The values and shape of any input. `name` opens each error. */
export function readInput(input: TensorLike, name: string): Shaped {
  if (typeof input === "number") return { data: Float64Array.of(input), shape: [] };
  if (dtypeOf(input)) return { data: input as NumericArray, shape: [(input as NumericArray).length] };
  if (Array.isArray(input)) return fromNested(input, name);
  if (typeof input === "object" && input !== null && "shape" in input) {
    const data = "dataSync" in input ? input.dataSync() : input.data;
    if (dtypeOf(data)) return { data: data as NumericArray, shape: input.shape };
  }
  throw new TypeError(
    `${name} must be nested arrays of numbers, a typed array, a Tensor or a tf.Tensor, but is ${describe(input)}.`,
  );
}

function describe(value: unknown): string {
  if (typeof value === "string") return `the text ${JSON.stringify(value)}`;
  if (isList(value)) return "an array";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || dtypeOf(value) !== undefined;
}

function fromNested(input: readonly unknown[], name: string): Shaped {
  const shape: number[] = [];
  for (let level: unknown = input; isList(level); level = level[0]) shape.push(level.length);
  const data = new Float64Array(sizeOf(shape));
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
          `${name} has ${describe(value)} in ${formatPlace(start + i, shape)}, where a number belongs.`,
        );
      }
      data[start + i] = value;
    }
    filled += list.length;
  };
  fill(input, 0, 0);
  return { data, shape };
}
