import type { Tensor, TensorLike } from "@tenfold/tensor-core";
import { overflow, toSquare } from "./checks.js";
import { LuFactors } from "./lu-factors.js";
import { Workspace, type LinalgOptions } from "./workspace.js";

export interface Lu {
  /** Lower triangular, with ones on its diagonal and no entry above 1 in size. */
  readonly L: Tensor<Float64Array>;
  readonly U: Tensor<Float64Array>;
  /** Row i of L·U is row `permutation[i]` of A. */
  readonly permutation: Int32Array;
}

/** LU with partial pivoting. A singular matrix has one too, with a zero or tiny entry on U's diagonal. */
export function lu(A: TensorLike, options?: LinalgOptions): Lu {
  const name = "lu: A";
  return Workspace.run(options, (space) => {
    const { LU, order, n } = new LuFactors(space, toSquare(A, name), name);
    if (Number.isNaN(LU.largest())) throw overflow("lu");
    const [L, U] = [LU.read("lower"), LU.read()];
    for (let i = 0; i < n; i++) {
      L.data[i * n + i] = 1;
      U.data.fill(0, i * n, i * n + i);
    }
    return { L, U, permutation: new Int32Array(order.values(0)) };
  });
}
