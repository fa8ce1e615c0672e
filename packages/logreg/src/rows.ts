// θ is flat, a row [b, w₁ … wₙ] after another. The engine holds b and W apart.
import { Tensor, type Engine, type Matrix } from "@tenfold/tensor-core";

/** A row b, and W with a row for each output. */
export function splitRows(e: Engine, theta: Float64Array, n: number): { b: Matrix; W: Matrix } {
  const rows = equalParts(theta, theta.length / (n + 1));
  const weights = rows.map((row) => e.matrix(new Tensor(row.subarray(1), [1, n])));
  return { b: e.matrix(rows.map((row) => row[0])), W: rows.length > 1 ? e.stackRows(weights) : weights[0] };
}

export function joinRows(
  e: Engine,
  b: Matrix,
  W: Matrix,
  into: Float64Array = new Float64Array(W.rows * (W.columns + 1)),
): Float64Array {
  const { rows, columns: n } = W;
  // W is read into the end, and each row then moves forwards to its place.
  e.read(W, into.subarray(rows));
  e.read(b).data.forEach((intercept, k) => {
    into.copyWithin(k * (n + 1) + 1, rows + k * n, rows + (k + 1) * n)[k * (n + 1)] = intercept;
  });
  return into;
}

/** Views of a vector's consecutive parts. */
export function equalParts(vector: Float64Array, count: number): Float64Array[] {
  const length = vector.length / count;
  return Array.from({ length: count }, (_, k) => vector.subarray(k * length, (k + 1) * length));
}

/** Vectors of one length, end to end, at the start of `into`. */
export function joinParts(
  parts: readonly Float64Array[],
  into: Float64Array = new Float64Array(parts.length * parts[0].length),
): Float64Array {
  parts.forEach((part, k) => into.set(part, k * part.length));
  return into.subarray(0, parts.length * parts[0].length);
}
