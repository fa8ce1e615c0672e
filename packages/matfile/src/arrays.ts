import { sizeOf, type Allowance, type StoredType } from "@tenfold/datafiles/internal";
import { ARRAY_TYPES, Tensor, type NumericArray } from "@tenfold/tensor-core";
import { ColumnWriter, LARGE } from "./column-writer.js";
import type { Value } from "./value.js";

/** A numeric class. MATLAB may store its values in a narrower type. */
export type ArrayClass = StoredType | "bool";

/** The class that the name of an Octave type gives: `uint8 matrix`, `float scalar`, `sparse bool matrix`. */
export function classOf(type: string): ArrayClass {
  const [word] = /\b(u?int(8|16|32|64)|bool|float)\b/.exec(type) ?? ["float64"];
  return (word === "float" ? "float32" : word) as ArrayClass;
}

function arrayTypeOf(dtype: ArrayClass): (typeof ARRAY_TYPES)[keyof typeof ARRAY_TYPES] {
  if (dtype === "bool") return Uint8Array;
  return dtype === "int64" || dtype === "uint64" ? Float64Array : ARRAY_TYPES[dtype];
}

/** An array of class `dtype`, from values stored by rows. */
export function array(dtype: ArrayClass, tensor: Tensor): Value {
  const Type = arrayTypeOf(dtype);
  const data = tensor.data instanceof Type ? tensor.data : new Type(tensor.data);
  return { kind: "array", tensor: new Tensor(data, tensor.shape), dtype };
}

export function checkFilled(shape: readonly number[], count: number): void {
  if (count !== sizeOf(shape)) throw new RangeError("it is damaged: its values do not fill its shape");
}

export function isLargeMatrix(shape: readonly number[]): boolean {
  return shape.length === 2 && sizeOf(shape) >= LARGE;
}

export function writerFor(dtype: ArrayClass, shape: readonly number[]): ColumnWriter {
  return new ColumnWriter(new (arrayTypeOf(dtype))(sizeOf(shape)), shape[0]);
}

/** An array of class `dtype`, from values stored by columns. */
export function dense(dtype: ArrayClass, shape: readonly number[], values: NumericArray): Value {
  checkFilled(shape, values.length);
  // An empty array may claim any number of empty planes, and reordering would visit each.
  if (values.length === 0) return array(dtype, new Tensor(values, shape));
  if (!isLargeMatrix(shape)) return array(dtype, Tensor.fromColumnMajor(values, shape));
  const writer = writerFor(dtype, shape);
  writer.write(values);
  return array(dtype, new Tensor(writer.target, shape));
}

/** A dense copy of a matrix given as coordinates, counted from 0. */
export function scattered(
  dtype: ArrayClass,
  shape: readonly number[],
  rows: ArrayLike<number>,
  columns: ArrayLike<number>,
  values: ArrayLike<number>,
): Value {
  const [height, width] = shape;
  if (shape.length !== 2 || values.length < columns.length)
    throw new RangeError("its sparse data is damaged");
  const data = new (arrayTypeOf(dtype))(sizeOf(shape));
  for (let k = 0; k < columns.length; k++) {
    const inside =
      rows[k] >>> 0 === rows[k] && rows[k] < height && columns[k] >>> 0 === columns[k] && columns[k] < width;
    if (!inside) throw new RangeError("its sparse indices are damaged");
    data[rows[k] * width + columns[k]] = values[k];
  }
  return array(dtype, new Tensor(data, shape));
}

/** The same from compressed columns: column j holds entries `starts[j]` up to `starts[j + 1]`. */
export function sparse(
  dtype: ArrayClass,
  shape: readonly number[],
  rows: NumericArray,
  starts: NumericArray,
  values: NumericArray,
): Value {
  const count = starts[shape[1]];
  if (starts[0] !== 0 || !(count <= rows.length) || starts.some((start, j) => start < starts[j - 1])) {
    throw new RangeError("its sparse indices are damaged");
  }
  const columns = new Uint32Array(count);
  for (let j = 0; j < shape[1]; j++) columns.fill(j, starts[j], starts[j + 1]);
  return scattered(dtype, shape, rows, columns, values);
}

const UTF8 = new TextDecoder();
const UTF16 = new TextDecoder("utf-16le");

/** A character array, stored by columns as UTF-8 bytes or UTF-16 units. Each row is one string. */
export function characters(shape: readonly number[], codes: NumericArray): Value {
  if (codes.length === 0) return { kind: "text", strings: [] };
  checkFilled(shape, codes.length);
  const byRows = Tensor.fromColumnMajor(codes, shape);
  const strings = Array.from({ length: byRows.rows }, (_, i) =>
    codes.BYTES_PER_ELEMENT === 1 ? UTF8.decode(byRows.row(i)) : UTF16.decode(new Uint16Array(byRows.row(i))),
  );
  // The rows of a matrix are padded to one length.
  return { kind: "text", strings: strings.length > 1 ? strings.map((row) => row.trimEnd()) : strings };
}

/** Octave's `base:increment:limit`, which it saves as those three numbers. */
export function range(base: number, limit: number, increment: number, allowance: Allowance): Value {
  // With an increment of zero, the limit is the count. Otherwise allow for rounding, as in 0:0.1:0.3.
  const slack = (3 * Number.EPSILON * Math.max(Math.abs(base), Math.abs(limit))) / Math.abs(increment);
  const count =
    increment === 0 ? limit : Math.max(0, Math.floor((limit - base) / increment + Math.min(slack, 0.5)) + 1);
  const values = new Float64Array(allowance.take([1, count])).map((_, i) => base + i * increment);
  if (increment !== 0 && count > 1)
    values[count - 1] = Math[increment > 0 ? "min" : "max"](values[count - 1], limit);
  return array("float64", new Tensor(values, [1, count]));
}
