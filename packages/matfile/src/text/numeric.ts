import type { Allowance } from "@tenfold/datafiles/internal";
import { Tensor } from "@tenfold/tensor-core";
import { array, classOf, dense, range, scattered } from "../arrays.js";
import type { Value } from "../value.js";
import { Truncated, type Cursor } from "./cursor.js";

export function readCount(cursor: Cursor, key: string): number {
  const value = cursor.keyword(key);
  if (value !== undefined && /^\d+$/.test(value)) return Number(value);
  // Throws if the file ends here.
  if (value === undefined && !cursor.isAt("name")) cursor.line();
  throw cursor.atEnd()
    ? new Truncated()
    : new RangeError(`it is damaged: "# ${key}:" and a count were expected`);
}

/** Values follow by rows after `rows` and `columns`, and by columns after `ndims`. */
export function readShape(cursor: Cursor): { shape: number[]; byRows: boolean } {
  if (cursor.isAt("ndims")) return { shape: [...cursor.numbers(readCount(cursor, "ndims"))], byRows: false };
  return { shape: [readCount(cursor, "rows"), readCount(cursor, "columns")], byRows: true };
}

/** A real numeric value in any of the forms that Octave keeps, or undefined for another type. */
export function readNumeric(cursor: Cursor, type: string, allowance: Allowance): Value | undefined {
  const dtype = classOf(type);
  const numbers = (count: number): Float64Array => cursor.numbers(count, dtype.endsWith("int64"));
  const counted = (shape: number[]): number[] => (allowance.take(shape), shape);

  if (type.endsWith("scalar") || type === "bool") return dense(dtype, [1, 1], numbers(1));
  if (type.endsWith("range")) {
    cursor.line();
    const [base, limit, increment] = numbers(3);
    return range(base, limit, increment, allowance);
  }
  if (type.startsWith("sparse")) {
    const count = readCount(cursor, "nnz");
    const shape = counted(readShape(cursor).shape);
    const entries = new Tensor(numbers(3 * count), [count, 3]).transpose();
    const fromZero = (axis: number): Float64Array => entries.row(axis).map((index) => index - 1);
    return scattered(dtype, shape, fromZero(0), fromZero(1), entries.row(2));
  }
  if (type.endsWith("diagonal matrix")) {
    const shape = counted(readShape(cursor).shape);
    const diagonal = numbers(Math.min(...shape));
    const places = diagonal.map((_, i) => i);
    return scattered(dtype, shape, places, places, diagonal);
  }
  if (type === "permutation matrix") {
    const size = readCount(cursor, "size");
    const shape = counted([size, size]);
    const byColumns = cursor.keyword("orient") === "c";
    const order = numbers(size).map((index) => index - 1);
    const places = order.map((_, i) => i);
    const [rows, columns] = byColumns ? [order, places] : [places, order];
    return scattered(dtype, shape, rows, columns, new Uint8Array(size).fill(1));
  }
  if (!type.endsWith("matrix")) return undefined;
  const { shape, byRows } = readShape(cursor);
  const values = numbers(allowance.take(shape));
  return byRows ? array(dtype, new Tensor(values, shape)) : dense(dtype, shape, values);
}
