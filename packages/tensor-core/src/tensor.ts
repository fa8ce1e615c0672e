/** The typed array behind each element type. */
export const ARRAY_TYPES = {
  float64: Float64Array,
  float32: Float32Array,
  int32: Int32Array,
  uint32: Uint32Array,
  int16: Int16Array,
  uint16: Uint16Array,
  int8: Int8Array,
  uint8: Uint8Array,
} as const;

export type DType = keyof typeof ARRAY_TYPES;
export type FloatType = "float64" | "float32";
export type FloatArray = Float64Array | Float32Array;
export type NumericArray =
  FloatArray | Int32Array | Uint32Array | Int16Array | Uint16Array | Int8Array | Uint8Array;
export type NestedArray = number | NestedArray[];

const DTYPES_BY_TAG = new Map(
  Object.entries(ARRAY_TYPES).map(([dtype, type]) => [type.name, dtype as DType]),
);

/** The element type of a typed array, from any realm, or undefined for anything else. */
export function dtypeOf(value: unknown): DType | undefined {
  return ArrayBuffer.isView(value)
    ? DTYPES_BY_TAG.get((value as NumericArray)[Symbol.toStringTag])
    : undefined;
}

/** A shape as errors and reports print it: `5000×400`. */
export function formatShape(shape: readonly number[]): string {
  return shape.length === 0 ? "a scalar" : shape.join("×");
}

/**
 * An array of any rank, stored by rows: the last index varies fastest. It lives in ordinary JavaScript
 * memory, so there is nothing to dispose of. It shares `data` with the caller, and Tenfold never writes to it.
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
    return new Tensor(new Float64Array(shape.reduce((size, length) => size * length, 1)), shape);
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

  /** The values as nested arrays. */
  toArray(): NestedArray {
    const nest = (axis: number, offset: number): NestedArray =>
      axis === this.shape.length
        ? this.data[offset]
        : Array.from({ length: this.shape[axis] }, (_, i) => nest(axis + 1, offset * this.shape[axis] + i));
    return nest(0, 0);
  }
}

function isIndex(i: number, length: number): boolean {
  return Number.isInteger(i) && i >= 0 && i < length;
}

/** The side of the square tiles that keep both ends of a transposition in cache. */
const TILE = 32;

function reverseAxes(source: NumericArray, shape: readonly number[], target: NumericArray): void {
  if (shape.length < 2) return target.set(source);
  const first = shape[0];
  const last = shape[shape.length - 1];
  const inner = shape.slice(1, -1);
  const planes = inner.reduce((count, length) => count * length, 1);
  for (let plane = 0; plane < planes; plane++) {
    // The plane's index with its digits reversed.
    let mirrored = 0;
    for (let axis = inner.length - 1, rest = plane; axis >= 0; rest = Math.floor(rest / inner[axis--])) {
      mirrored = mirrored * inner[axis] + (rest % inner[axis]);
    }
    for (let i = 0; i < first; i += TILE) {
      const from = source.subarray((i * planes + plane) * last);
      const to = target.subarray(mirrored * first + i);
      transposeBand(from, planes * last, to, planes * first, Math.min(TILE, first - i), last);
    }
  }
}

function transposeBand(
  source: NumericArray,
  sourceStride: number,
  target: NumericArray,
  targetStride: number,
  rows: number,
  columns: number,
): void {
  for (let left = 0; left < columns; left += TILE) {
    const right = Math.min(left + TILE, columns);
    for (let i = 0; i < rows; i++) {
      for (let j = left; j < right; j++) target[j * targetStride + i] = source[i * sourceStride + j];
    }
  }
}
