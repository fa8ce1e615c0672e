import { combine } from "./arithmetic/broadcast.js";
import { formatValues } from "./arithmetic/format.js";
import { exp, log, map } from "./arithmetic/functions.js";
import { matmul, type Operand } from "./arithmetic/matmul.js";
import type { Operation } from "./arithmetic/operations.js";
import { concat, slice, type Bounds } from "./arithmetic/parts.js";
import { reduce, type Reduction, type ReductionOptions } from "./arithmetic/reductions.js";
import { reverseAxes } from "./arithmetic/reverse-axes.js";
import { ARRAY_TYPES, dtypeOf, type DType, type NumericArray } from "./dtypes.js";
import { readInput, type TensorLike } from "./read-input.js";
import { formatShape, sizeOf, type Shaped } from "./shapes.js";

export { ARRAY_TYPES, type FloatArray, type FloatType } from "./dtypes.js";

export type NestedArray = number | NestedArray[];

/** The rank is not in a tensor's type, so this serves as both `number[]` and `number[][]`. */
type VectorOrMatrix = (number & number[])[];

const INSPECT: unique symbol = Symbol.for("nodejs.util.inspect.custom");

/**
 * An array of any rank, stored by rows: the last index varies fastest. It lives in ordinary JavaScript
 * memory, so there is nothing to dispose of. It shares `data` with the caller, and Tenfold never writes to it.
 * Arithmetic gives a new tensor, in float64.
 */
export class Tensor<Data extends NumericArray = NumericArray> {
  readonly data: Data;
  readonly shape: readonly number[];
  readonly dtype: DType;

  constructor(data: Data, shape: readonly number[] = [data.length]) {
    const dtype = dtypeOf(data);
    if (!dtype)
      throw new TypeError("Tensor: data must be a typed array of numbers. For nested arrays, call toTensor.");
    let size = 1;
    for (const length of shape) size *= Number.isInteger(length) && length >= 0 ? length : NaN;
    if (size !== data.length) {
      throw new RangeError(`Tensor: ${data.length} values do not fill the shape ${formatShape(shape)}.`);
    }
    this.data = data;
    this.shape = shape;
    this.dtype = dtype;
  }

  /** A float64 tensor of zeros. */
  static zeros(shape: readonly number[]): Tensor<Float64Array> {
    return new Tensor(new Float64Array(sizeOf(shape)), shape);
  }

  /** A float64 tensor of ones. */
  static ones(shape: readonly number[]): Tensor<Float64Array> {
    return new Tensor(new Float64Array(sizeOf(shape)).fill(1), shape);
  }

  /** Octave's `reshape(values, shape)`: fills a tensor with the first index varying fastest. */
  static fromColumnMajor<Data extends NumericArray>(values: Data, shape: readonly number[]): Tensor<Data> {
    return new Tensor(values, shape.toReversed()).transpose();
  }

  /** The length of the first axis. */
  get rows(): number {
    return this.shape[0] ?? 1;
  }

  /** The number of values in each row. */
  get columns(): number {
    let count = 1;
    for (let axis = 1; axis < this.shape.length; axis++) count *= this.shape[axis];
    return count;
  }

  /** The value at one index for each axis, counted from 0. */
  get(...index: number[]): number {
    const { shape } = this;
    if (index.length !== shape.length || index.some((i, axis) => !isIndex(i, shape[axis]))) {
      throw new RangeError(`Tensor.get: (${index.join(", ")}) is not an index into ${formatShape(shape)}.`);
    }
    return this.data[index.reduce((offset, i, axis) => offset * shape[axis] + i, 0)];
  }

  /** A view of row `i`. */
  row(i: number): Data {
    if (!isIndex(i, this.rows))
      throw new RangeError(`Tensor.row: no row ${i} in ${formatShape(this.shape)}.`);
    const { columns } = this;
    return this.data.subarray(i * columns, (i + 1) * columns) as Data;
  }

  /** A copy of the given rows, in the given order. */
  selectRows(indices: ArrayLike<number>): Tensor<Data> {
    const { columns } = this;
    const data = new ARRAY_TYPES[this.dtype](indices.length * columns) as Data;
    for (let i = 0; i < indices.length; i++) data.set(this.row(indices[i]), i * columns);
    return new Tensor(data, [indices.length, ...this.shape.slice(1)]);
  }

  /** The same values, in the same order, under another shape. */
  reshape(shape: readonly number[]): Tensor<Data> {
    return new Tensor(this.data, shape);
  }

  /** A copy with the axes reversed. Its `data` is Octave's `A(:)`. */
  transpose(): Tensor<Data> {
    const data = new ARRAY_TYPES[this.dtype](this.data.length) as Data;
    reverseAxes(this.data, this.shape, data);
    return new Tensor(data, this.shape.toReversed());
  }

  /** The transpose. `matmul` reads it in place, so it is copied only when its values are first read. */
  get T(): Tensor<Data> {
    if (this.shape.length !== 2) return this.transpose();
    return (sources.get(this) as Tensor<Data> | undefined) ?? lazyTranspose(this);
  }

  /** The matrix product, as NumPy's `@`: a vector is a row on the left and a column on the right. */
  matmul(other: TensorLike): Tensor<Float64Array> {
    return wrap(matmul(operand(this), operand(toTensor(other, "Tensor.matmul: the argument"))));
  }

  /** Entry by entry, as are all the operations down to `ge`. The shapes broadcast as in NumPy. */
  add(other: TensorLike): Tensor<Float64Array> {
    return combined("add", this, other);
  }

  sub(other: TensorLike): Tensor<Float64Array> {
    return combined("sub", this, other);
  }

  mul(other: TensorLike): Tensor<Float64Array> {
    return combined("mul", this, other);
  }

  div(other: TensorLike): Tensor<Float64Array> {
    return combined("div", this, other);
  }

  pow(other: TensorLike): Tensor<Float64Array> {
    return combined("pow", this, other);
  }

  neg(): Tensor<Float64Array> {
    return this.mul(-1);
  }

  exp(): Tensor<Float64Array> {
    return wrap(exp(this));
  }

  log(): Tensor<Float64Array> {
    return wrap(log(this));
  }

  map(f: (value: number) => number): Tensor<Float64Array> {
    return wrap(map(this, f));
  }

  /** 1 where the entries are equal, and 0 elsewhere. Likewise `ne` (≠), `lt` (<), `le` (≤), `gt` (>) and `ge` (≥). */
  eq(other: TensorLike): Tensor<Float64Array> {
    return combined("eq", this, other);
  }

  ne(other: TensorLike): Tensor<Float64Array> {
    return combined("ne", this, other);
  }

  lt(other: TensorLike): Tensor<Float64Array> {
    return combined("lt", this, other);
  }

  le(other: TensorLike): Tensor<Float64Array> {
    return combined("le", this, other);
  }

  gt(other: TensorLike): Tensor<Float64Array> {
    return combined("gt", this, other);
  }

  ge(other: TensorLike): Tensor<Float64Array> {
    return combined("ge", this, other);
  }

  /** The sum of all the entries, or a tensor of the sums along one axis. Axis 0 sums each column. */
  sum(): number;
  sum(axis: number, options?: ReductionOptions): Tensor<Float64Array>;
  sum(axis?: number, options?: ReductionOptions): number | Tensor<Float64Array> {
    return reduced("sum", this, axis, options);
  }

  mean(): number;
  mean(axis: number, options?: ReductionOptions): Tensor<Float64Array>;
  mean(axis?: number, options?: ReductionOptions): number | Tensor<Float64Array> {
    return reduced("mean", this, axis, options);
  }

  /** NaN if any entry is. */
  max(): number;
  max(axis: number, options?: ReductionOptions): Tensor<Float64Array>;
  max(axis?: number, options?: ReductionOptions): number | Tensor<Float64Array> {
    return reduced("max", this, axis, options);
  }

  /** The index of the first largest entry, or of the first NaN. With no axis, it is an index into `data`. */
  argmax(): number;
  argmax(axis: number, options?: ReductionOptions): Tensor<Float64Array>;
  argmax(axis?: number, options?: ReductionOptions): number | Tensor<Float64Array> {
    return reduced("argmax", this, axis, options);
  }

  /** A copy of part, as an array's `slice` of the rows. Lists give a bound for each axis: `slice([0, 1])` drops a column. */
  slice(start?: Bounds, end?: Bounds): Tensor<Float64Array> {
    return wrap(slice(this, start, end));
  }

  /** This and then `other`: below it along axis 0, and beside it along axis 1. */
  concat(other: TensorLike, axis = 0): Tensor<Float64Array> {
    return wrap(concat(this, toTensor(other, "Tensor.concat: the argument"), axis));
  }

  /** The values as nested arrays. */
  toArray<Nested extends NestedArray = VectorOrMatrix>(): Nested {
    const nest = (axis: number, offset: number): NestedArray =>
      axis === this.shape.length
        ? this.data[offset]
        : Array.from({ length: this.shape[axis] }, (_, i) => nest(axis + 1, offset * this.shape[axis] + i));
    return nest(0, 0) as Nested;
  }

  /** The values as a matrix, to 6 digits, and only the edges of a large one. */
  toString(): string {
    return formatValues(this);
  }

  [INSPECT](): string {
    return `Tensor (${formatShape(this.shape)}, ${this.dtype})\n${this}`;
  }
}

/**
 * The one place where input becomes a tensor. Typed data is shared, and nested arrays are copied as float64.
 * `name` opens each error, as in `"fitLogistic: X"`. Errors count rows and columns from 1.
 */
export function toTensor(input: TensorLike, name = "toTensor: the input"): Tensor {
  return input instanceof Tensor ? input : wrap(readInput(input, name));
}

function wrap<Data extends NumericArray>({ data, shape }: Shaped<Data>): Tensor<Data> {
  return new Tensor(data, shape);
}

function combined(operation: Operation, A: Tensor, B: TensorLike): Tensor<Float64Array> {
  return wrap(combine(operation, A, toTensor(B, `Tensor.${operation}: the argument`)));
}

function reduced(
  reduction: Reduction,
  A: Tensor,
  axis?: number,
  options?: ReductionOptions,
): number | Tensor<Float64Array> {
  if (axis !== undefined) return wrap(reduce(reduction, A, axis, options));
  return reduce(reduction, A.reshape([A.data.length]), 0).data[0];
}

/** For each `A.T` that has not been copied yet, A. */
const sources = new WeakMap<Tensor, Tensor>();

/** `data` is the object's own property, so that it is cloned and compared as any tensor's is. */
const LAZY_DATA = {
  enumerable: true,
  configurable: true,
  get(this: Tensor): NumericArray {
    const { data } = (sources.get(this) as Tensor).transpose();
    sources.delete(this);
    return Object.defineProperty(this, "data", { value: data }).data;
  },
};

function lazyTranspose<Data extends NumericArray>(A: Tensor<Data>): Tensor<Data> {
  const transpose = Object.defineProperty(Object.create(Tensor.prototype), "data", LAZY_DATA);
  sources.set(transpose, A);
  return Object.assign(transpose, { shape: A.shape.toReversed(), dtype: A.dtype });
}

function operand(A: Tensor): Operand {
  const source = sources.get(A);
  return { data: (source ?? A).data, shape: A.shape, transposed: source !== undefined };
}

function isIndex(i: number, length: number): boolean {
  return Number.isInteger(i) && i >= 0 && i < length;
}
