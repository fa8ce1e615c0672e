import type { Tensor, TensorLike } from "@tenfold/tensor-core";
import type { Block } from "./block.js";
import { noConvergence, overflow, requireSymmetric, toSquare } from "./checks.js";
import { unitScale } from "./scaling.js";
import { decompose, LEAF, orient, symmetricBlock } from "./spectral/decompose.js";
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
    const result = (n <= LEAF ? inOneCall : inStages)(space, A, requireSymmetric(A, square, name));
    if (result.values[0] === -Infinity || result.values[n - 1] === Infinity) throw overflow("symmetricEigen");
    return result;
  });
}

function inStages(space: Workspace, A: Block, largest: number): SymmetricEigen {
  const { values, vectors } = decompose(space, A, largest, (all) => all);
  orient(vectors);
  return { values, vectors: space.zeros(A.rows, A.rows).copyTransposed(vectors).read() };
}

function inOneCall(space: Workspace, A: Block, largest: number): SymmetricEigen {
  const n = A.rows;
  const work = space.zeros(2 * n + 6, n);
  if (!space.machine.kernels.smallEigen(n, A.address, A.row, unitScale(largest), work.address))
    throw noConvergence();
  const values = new Float64Array(n);
  for (let k = 0; k < n; k++) values[k] = work.get(0, k);
  return { values, vectors: A.read() };
}
