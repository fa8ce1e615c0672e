import type { SparseInput } from "@tenfold/classifier";
import { UnclearLabelError } from "@tenfold/datafiles";
import { SparseMatrix } from "@tenfold/tensor-core";
import type { Labels } from "../data.js";

/** A sparse file's matrix, split and put in the model's columns. */
export interface Split {
  X: SparseMatrix;
  labels?: Labels;
  /** What the model must keep, to read later files in the same way. */
  sparse?: SparseInput;
  notes: string[];
}

/** The place of a column that is given as a number from 1, `first` or `last`. */
export function columnAt(wanted: string | number, columns: number): number {
  const number = wanted === "first" ? 1 : wanted === "last" ? columns : Number(wanted);
  if (Number.isInteger(number) && number >= 1 && number <= columns) return number - 1;
  throw new UnclearLabelError(`it has no column "${wanted}". Its columns are numbered 1 to ${columns}`);
}

export function columnOf({ rows, data, indices, indptr }: SparseMatrix, column: number): Float64Array {
  const values = new Float64Array(rows);
  for (let i = 0; i < rows; i++) {
    for (let p = indptr[i]; p < indptr[i + 1]; p++) if (indices[p] === column) values[i] = data[p];
  }
  return values;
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
