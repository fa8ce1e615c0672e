// Every kind of column gives its features as parts of two sorts, so that one piece of code builds X.
import { SparseMatrix } from "@tenfold/tensor-core";
import type { Spread } from "./encoding.js";

/** One feature. `values` has an entry for each row of the table, and NaN for a gap. */
export interface Quantity extends Spread {
  readonly values: Float64Array;
}

/** Several features, mostly 0. Row i of the table has row `codes[i]` of `matrix`. */
export interface Lookup {
  readonly codes: Uint8Array | Uint32Array;
  readonly matrix: SparseMatrix;
}

export type Part = Quantity | Lookup;

export const widthOf = (part: Part): number => ("matrix" in part ? part.matrix.columns : 1);

/** Code k has a 1 in column `places[k]`, or none where that is −1. */
export function oneHot(codes: Lookup["codes"], places: readonly number[], width: number): Lookup {
  const indptr = new Int32Array(places.length + 1);
  places.forEach((place, k) => (indptr[k + 1] = indptr[k] + Number(place >= 0)));
  const indices = Int32Array.from(places.filter((place) => place >= 0));
  const data = new Float64Array(indices.length).fill(1);
  return { codes, matrix: new SparseMatrix({ data, indices, indptr, shape: [places.length, width] }) };
}

export function allRows(count: number): Int32Array {
  const rows = new Int32Array(count);
  for (let i = 0; i < count; i++) rows[i] = i;
  return rows;
}

/** How many of `rows` have each code. */
export function countCodes(codes: Lookup["codes"], distinct: number, rows: Int32Array): Uint32Array {
  const counts = new Uint32Array(distinct);
  for (let i = 0; i < rows.length; i++) counts[codes[rows[i]]]++;
  return counts;
}
