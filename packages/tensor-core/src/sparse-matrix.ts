import { ARRAY_TYPES, dtypeOf, type NumericArray } from "./dtypes.js";
import { formatShape } from "./shapes.js";
import { Tensor } from "./tensor.js";

/** Compressed sparse rows, under SciPy's names: row i has `data[p]` in column `indices[p]`, for p from `indptr[i]`. */
export interface SparseLike {
  readonly data: NumericArray | readonly number[];
  readonly indices: ArrayLike<number>;
  readonly indptr: ArrayLike<number>;
  readonly shape: readonly number[];
}

/** A matrix that stores only its nonzeros. Each row's are in the order of their columns, one to a column. */
export class SparseMatrix {
  readonly data: NumericArray;
  readonly indices: Int32Array;
  readonly indptr: Int32Array;
  readonly shape: readonly number[];
  readonly rows: number;
  readonly columns: number;

  /** Typed arrays are shared where they can be. Entries out of order are sorted, and repeated ones added, as in SciPy. */
  constructor(given: SparseLike, name = "SparseMatrix: the input") {
    const { data, indices, indptr } = isInOrder(given, name) ? given : inOrder(given);
    const integers = (values: ArrayLike<number>): Int32Array =>
      values instanceof Int32Array ? values : Int32Array.from(values);
    this.data = dtypeOf(data) ? (data as NumericArray) : Float64Array.from(data);
    this.indices = integers(indices);
    this.indptr = integers(indptr);
    this.shape = given.shape;
    [this.rows, this.columns] = given.shape;
  }

  /** A copy of the given rows, in the given order. */
  selectRows(rows: ArrayLike<number>): SparseMatrix {
    const indptr = new Int32Array(rows.length + 1);
    for (let i = 0; i < rows.length; i++) {
      const length = this.indptr[rows[i] + 1] - this.indptr[rows[i]];
      if (!(length >= 0))
        throw new RangeError(`SparseMatrix.selectRows: no row ${rows[i]} in ${formatShape(this.shape)}.`);
      indptr[i + 1] = indptr[i] + length;
    }
    const indices = new Int32Array(indptr[rows.length]);
    const data = this.zeros(indices.length);
    for (let i = 0; i < rows.length; i++) {
      for (let p = indptr[i], source = this.indptr[rows[i]]; p < indptr[i + 1]; p++, source++) {
        indices[p] = this.indices[source];
        data[p] = this.data[source];
      }
    }
    return new SparseMatrix({ data, indices, indptr, shape: [rows.length, this.columns] });
  }

  /** With its zeros written out. */
  toDense(): Tensor {
    const { rows, columns, indptr } = this;
    const data = this.zeros(rows * columns);
    for (let i = 0; i < rows; i++) {
      for (let p = indptr[i]; p < indptr[i + 1]; p++) data[i * columns + this.indices[p]] = this.data[p];
    }
    return new Tensor(data, this.shape);
  }

  private zeros(length: number): NumericArray {
    return new ARRAY_TYPES[dtypeOf(this.data) ?? "float64"](length);
  }
}

/** Throws if the arrays describe no matrix. */
function isInOrder({ data, indices, indptr, shape }: SparseLike, name: string): boolean {
  const [rows, columns] = shape;
  if (shape.length !== 2 || !shape.every((side) => side >= 0 && (side | 0) === side))
    throw new RangeError(`${name} must be a matrix, but is ${formatShape(shape)}.`);
  if (indptr.length !== rows + 1 || indptr[0] !== 0 || indptr[rows] !== data.length) {
    throw new RangeError(
      `${name} has ${rows} rows and ${data.length} values, so indptr must be ${rows + 1} numbers from 0 to ${data.length}.`,
    );
  }
  if (indices.length !== data.length)
    throw new RangeError(`${name} has ${data.length} values but ${indices.length} indices.`);
  let ordered = true;
  for (let i = 0; i < rows; i++) {
    if (!(Number.isInteger(indptr[i + 1]) && indptr[i + 1] >= indptr[i] && indptr[i + 1] <= data.length))
      throw new RangeError(`${name} has ${indptr[i + 1]} after ${indptr[i]} in indptr, in row ${i + 1}.`);
    for (let p = indptr[i], last = -1; p < indptr[i + 1]; last = indices[p++]) {
      if (!(Number.isInteger(indices[p]) && indices[p] >= 0 && indices[p] < columns))
        throw new RangeError(`${name} has ${columns} columns, but the index ${indices[p]} in row ${i + 1}.`);
      if (typeof data[p] !== "number")
        throw new TypeError(`${name} has ${String(data[p])} in row ${i + 1}, where a number belongs.`);
      if (indices[p] <= last) ordered = false;
    }
  }
  return ordered;
}

function inOrder(given: SparseLike): Omit<SparseLike, "shape"> {
  const [data, indices, indptr]: number[][] = [[], [], [0]];
  for (let i = 1; i < given.indptr.length; i++) {
    const start = given.indptr[i - 1];
    const places = Array.from({ length: given.indptr[i] - start }, (_, p) => start + p);
    for (const p of places.sort((a, b) => given.indices[a] - given.indices[b])) {
      if (data.length > indptr[i - 1] && indices.at(-1) === given.indices[p])
        data[data.length - 1] += given.data[p];
      else indices[data.push(given.data[p]) - 1] = given.indices[p];
    }
    indptr.push(data.length);
  }
  return { data, indices, indptr };
}

/** A copy with each entry in the column that `place` gives, or dropped if that is negative. */
export function moveEntries(
  matrix: SparseMatrix,
  columns: number,
  place: (column: number, value: number) => number,
  valueOf = (_column: number, value: number): number => value,
): SparseMatrix {
  const data = new Float64Array(matrix.data.length);
  const indices = new Int32Array(data.length);
  const indptr = new Int32Array(matrix.rows + 1);
  let count = 0;
  for (let i = 0; i < matrix.rows; indptr[++i] = count) {
    for (let p = matrix.indptr[i]; p < matrix.indptr[i + 1]; p++) {
      const column = place(matrix.indices[p], matrix.data[p]);
      if (column < 0) continue;
      indices[count] = column;
      data[count++] = valueOf(matrix.indices[p], matrix.data[p]);
    }
  }
  const shape = [matrix.rows, columns];
  return new SparseMatrix({
    data: data.subarray(0, count),
    indices: indices.subarray(0, count),
    indptr,
    shape,
  });
}
