import { SparseMatrix, type SparseLike } from "./sparse-matrix.js";
import { Tensor } from "./tensor.js";
import { assertFinite, toMatrix, type TensorLike } from "./to-tensor.js";

/** A data set, with a row for each example. Both kinds have `rows`, `columns` and `selectRows`. */
export type Examples = Tensor | SparseMatrix;

/** Anything that Tenfold takes as X. */
export type ExamplesLike = TensorLike | SparseLike;

export const isSparseLike = (input: ExamplesLike): input is SparseLike =>
  typeof input === "object" && input !== null && "indptr" in input;

/** As `toMatrix`, but sparse input stays sparse. */
export function toExamples(input: ExamplesLike, name = "toExamples: the input"): Examples {
  if (!isSparseLike(input)) return toMatrix(input, name);
  return input instanceof SparseMatrix ? input : new SparseMatrix(input, name);
}

export const toDense = (X: Examples): Tensor => (X instanceof SparseMatrix ? X.toDense() : X);

/** Rows `from` up to, but not including, `to`. Dense ones are not copied. */
export function sliceRows(X: Examples, from: number, to: number): Examples {
  if (X instanceof SparseMatrix) return X.selectRows(new Int32Array(to - from).map((_, i) => from + i));
  return new Tensor(X.data.subarray(from * X.columns, to * X.columns), [to - from, X.columns]);
}

const SAMPLE_VALUES = 2 ** 24;

/** At most `count` rows, and fewer of very wide data. They are spread evenly, since files are often sorted by class. */
export function sampleRows(X: Examples, count: number): Tensor {
  return toDense(X.selectRows(spreadRows(X.rows, Math.min(count, Math.ceil(SAMPLE_VALUES / X.columns)))));
}

/** Up to `count` of so many rows, spread evenly, since files are often sorted by class. */
export function spreadRows(rows: number, count: number): number[] {
  const length = Math.min(rows, count);
  return Array.from({ length }, (_, i) => Math.floor((i * rows) / length));
}

/** Throws, naming the place, if a value is NaN or infinite. */
export function assertFiniteExamples(X: Examples, name: string): void {
  if (!(X instanceof SparseMatrix)) return assertFinite(X, name);
  const p = X.data.findIndex((value) => !Number.isFinite(value));
  if (p < 0) return;
  const row = X.indptr.findIndex((start) => start > p);
  throw new RangeError(`${name} is not finite: ${X.data[p]} in row ${row}, column ${X.indices[p] + 1}.`);
}
