import { assertFinite, formatShape, toMatrix, type Tensor, type TensorLike } from "@tenfold/tensor-core";
import { MatrixError } from "./matrix-error.js";
import type { Block } from "./block.js";

/** How far Aᵢⱼ and Aⱼᵢ may differ, as a share of the largest entry, and still be one number rounded twice. */
const ASYMMETRY = { float64: 1e-10, float32: 1e-5 };

export function toSquare(input: TensorLike, name: string): Tensor {
  const A = toMatrix(input, name);
  const [rows, columns] = A.shape;
  if (rows !== columns)
    throw new MatrixError("not-square", `${name} is not square: it is ${formatShape(A.shape)}.`);
  if (rows === 0) throw new MatrixError("shape", `${name} is empty.`);
  return A;
}

/** Slow, but it names the place: call it once a kernel has met a value that is not finite. */
export function requireFinite(A: Tensor, name: string): void {
  try {
    assertFinite(A, name);
  } catch (error) {
    throw new MatrixError("not-finite", (error as Error).message);
  }
}

export function overflow(caller: string): MatrixError {
  return new MatrixError("overflow", `${caller}: the result is too large for float64.`);
}

export function noConvergence(): MatrixError {
  return new MatrixError("no-convergence", "The eigenvalue iteration did not converge.");
}

/** Makes `block`, a copy of A, exactly symmetric, and returns its largest magnitude. */
export function requireSymmetric(block: Block, A: Tensor, name: string): number {
  const largest = block.largest();
  if (Number.isNaN(largest)) requireFinite(A, name);
  const gap = block.machine.kernels.symmetrise(block.address, block.row, block.rows);
  if (gap <= ASYMMETRY[A.dtype === "float32" ? "float32" : "float64"] * largest) return largest;

  const { data, rows: n } = A;
  const at = data.findIndex((value, k) => Math.abs(value - data[(k % n) * n + Math.floor(k / n)]) === gap);
  const [i, j] = [Math.floor(at / n), at % n];
  throw new MatrixError(
    "not-symmetric",
    `${name} is not symmetric: it has ${A.get(i, j)} in row ${i + 1}, column ${j + 1}, ` +
      `but ${A.get(j, i)} in row ${j + 1}, column ${i + 1}.`,
  );
}
