// Products take all problems side by side, a column for each output. Everything else takes one problem at a time.
import { Tensor, type Engine, type Matrix } from "@tenfold/tensor-core";

/** The rows of every θ, each `width` long, as the columns of one matrix. */
export function toEngine(e: Engine, thetas: readonly Float64Array[], width: number): Matrix {
  const { length } = thetas[0];
  const rows = thetas.length === 1 ? thetas[0] : new Float64Array(thetas.length * length);
  if (thetas.length > 1) thetas.forEach((theta, k) => rows.set(theta, k * length));
  return e.transpose(e.matrix(new Tensor(rows, [rows.length / width, width])));
}

/** The inverse of `toEngine`. */
export function fromEngine(e: Engine, columns: Matrix, problems: number): Float64Array[] {
  const { data } = e.read(e.transpose(columns), new Float64Array(columns.rows * columns.columns));
  const length = data.length / problems;
  return Array.from({ length: problems }, (_, k) => data.subarray(k * length, (k + 1) * length));
}

/** Each problem's part of an m-row matrix. A single column is handed over as a row, and more as they are. */
export function splitColumns(e: Engine, Z: Matrix, problems: number): Matrix[] {
  if (Z.columns > problems) return [Z];
  const rows = e.transpose(Z);
  return problems === 1 ? [rows] : Array.from({ length: problems }, (_, k) => e.selectRows(rows, [k]));
}

/** The inverse of `splitColumns`. */
export function joinColumns(e: Engine, parts: readonly Matrix[]): Matrix {
  if (parts[0].rows > 1) return parts[0];
  return e.transpose(parts.length === 1 ? parts[0] : e.stackRows(parts));
}
