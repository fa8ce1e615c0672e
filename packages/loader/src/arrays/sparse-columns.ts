import type { SparseInput } from "@tenfold/classifier";
import { UnclearLabelError } from "@tenfold/datafiles";
import type { SparseMatrix } from "@tenfold/tensor-core";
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
