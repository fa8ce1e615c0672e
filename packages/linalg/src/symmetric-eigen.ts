import type { Tensor, TensorLike } from "@tenfold/tensor-core";
import { overflow, requireSymmetric, toSquare } from "./checks.js";
import { decompose, orient, symmetricBlock } from "./spectral/decompose.js";
import { Workspace, type LinalgOptions } from "./workspace.js";

/** S = vectors·diag(values)·vectorsᵀ. */
export interface SymmetricEigen {
  /** Ascending, as in NumPy and Octave. */
  readonly values: Float64Array;
  /** Orthonormal. Column k belongs to `values[k]`, and its largest entry is positive. */
  readonly vectors: Tensor<Float64Array>;
}

/** The eigenvalues and eigenvectors of a symmetric matrix. */
export function symmetricEigen(S: TensorLike, options?: LinalgOptions): SymmetricEigen {
  const name = "symmetricEigen: S";
  const square = toSquare(S, name);
  const n = square.rows;
  return Workspace.run(options, (space) => {
    const A = symmetricBlock(space, n).write(square.data);
    const { values, vectors } = decompose(space, A, requireSymmetric(A, square, name), (all) => all);
    if (values[0] === -Infinity || values[n - 1] === Infinity) throw overflow("symmetricEigen");
    orient(vectors);
    return { values, vectors: space.zeros(n, n).copyTransposed(vectors).read() };
  });
}
