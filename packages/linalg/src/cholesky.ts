import type { Tensor, TensorLike } from "@tenfold/tensor-core";
import type { Block } from "./block.js";
import { overflow, requireSymmetric, toSquare } from "./checks.js";
import { MatrixError } from "./matrix-error.js";
import { addUpperProduct, solveLower, splitPoint } from "./triangular.js";
import { Workspace, type LinalgOptions } from "./workspace.js";

const SMALL = 32;

/** The lower triangular L with A = L·Lᵀ, for a symmetric positive definite A. */
export function cholesky(A: TensorLike, options?: LinalgOptions): Tensor<Float64Array> {
  return Workspace.run(options, (space) => choleskyFactor(space, A, "cholesky: A").read("lower"));
}

/** L⁻¹ for A = L·Lᵀ. It whitens: L⁻¹·A·L⁻ᵀ = I. */
export function inverseCholesky(A: TensorLike, options?: LinalgOptions): Tensor<Float64Array> {
  return Workspace.run(options, (space) => {
    const L = choleskyFactor(space, A, "inverseCholesky: A");
    const X = space.identity(L.rows);
    solveLower(L, X, { lowerRight: true });
    if (Number.isNaN(X.largest())) throw overflow("inverseCholesky");
    return X.read("lower");
  });
}

function choleskyFactor(space: Workspace, input: TensorLike, name: string): Block {
  const A = toSquare(input, name);
  const n = A.rows;
  const L = space.load(A);
  requireSymmetric(L, A, name);
  factorise(L);
  for (let j = 0; j < n; j++) {
    // A pivot is what subtraction leaves of a diagonal entry, so one this small is only rounding error.
    if (!(L.get(j, j) > Math.sqrt(n * Number.EPSILON) * Math.sqrt(A.data[j * n + j]))) {
      throw new MatrixError(
        "not-positive-definite",
        `${name} is not positive definite: its leading ${j + 1}×${j + 1} block is indefinite, or singular to working precision.`,
      );
    }
  }
  return L;
}

/** Reads A's upper triangle, and leaves L in its lower one. */
function factorise(A: Block): void {
  if (A.rows <= SMALL) return A.machine.kernels.choleskyBlock(A.address, A.row, A.rows);
  const h = splitPoint(A.rows);
  const A11 = A.part(0, 0, h, h);
  const A12 = A.part(0, h, h);
  const A22 = A.part(h, h);
  factorise(A11);
  solveLower(A11, A12);
  const L21 = A.part(h, 0, A22.rows, h).copyTransposed(A12);
  addUpperProduct(A22, -1, L21, A12);
  factorise(A22);
}
