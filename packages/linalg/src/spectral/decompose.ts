import type { Block } from "../block.js";
import { noConvergence } from "../checks.js";
import { unitScale } from "../scaling.js";
import { splitPoint } from "../triangular.js";
import type { Workspace } from "../workspace.js";
import { ascending } from "./deflate.js";
import { Merger } from "./merge.js";
import { reflectRows, tridiagonalise } from "./tridiagonalise.js";

/** Up to this size the QR method is faster than dividing again. */
export const LEAF = 32;

export interface Eigenpairs {
  readonly values: Float64Array;
  /** One unit eigenvector a row. */
  readonly vectors: Block;
}

/** An n×n block of zeros that `decompose` can take: its kernels work on rows in pairs. */
export function symmetricBlock(space: Workspace, n: number): Block {
  return space.zeros(n + (n % 2), n).part(0, 0, n);
}

/**
 * The eigenpairs of the matrix in A's upper triangle, which is used up. `largest` is its largest magnitude, and
 * `choose` picks the pairs wanted from their indices in ascending order.
 */
export function decompose(
  space: Workspace,
  A: Block,
  largest: number,
  choose: (ascending: number[]) => number[],
): Eigenpairs {
  const n = A.rows;
  const scale = unitScale(largest);
  const { T, reflectors } = tridiagonalise(space, A.copy(A, scale));
  const Z = diagonalise(space, T, A);

  const all = T.values(0);
  const chosen = choose(ascending(all));
  const values = new Float64Array(chosen.length);
  const picks = space.zeros(1, n);
  for (let i = 0; i < chosen.length; i++) {
    values[i] = all[chosen[i]] / scale;
    picks.set(0, i, chosen[i]);
  }
  const vectors = A.part(0, 0, chosen.length).copy(Z, 1, picks);
  reflectRows(space, reflectors, vectors);
  return { values, vectors };
}

/** Gives each row's largest entry a plus sign, so that a vector's sign does not hang on rounding. */
export function orient({ machine, address, row, rows, columns, grain }: Block): void {
  machine.parallel("orientRows", rows, grain, address, row, columns);
}

/** Divide and conquer. T's eigenvalues replace its diagonal, and the result's rows are their vectors. */
function diagonalise(space: Workspace, T: Block, spare: Block): Block {
  const n = T.columns;
  const Z = space.zeros(n, n);
  const merger = n > LEAF ? new Merger(space, spare, T.largest()) : undefined;

  const conquer = (first: number, size: number): void => {
    const part = Z.part(first, first, size, size);
    if (!merger || size <= LEAF) {
      const { diagonaliseSmall } = space.machine.kernels;
      if (diagonaliseSmall(size, T.addressOf(0, first), T.addressOf(1, first), part.address, part.row))
        return;
      throw noConvergence();
    }
    const d = T.part(0, first, 1, size).values(0);
    const split = splitPoint(size);
    const coupling = T.get(1, first + split - 1);
    d[split - 1] -= Math.abs(coupling);
    d[split] -= Math.abs(coupling);
    conquer(first, split);
    conquer(first + split, size - split);
    merger.merge(d, part, split, coupling);
  };
  conquer(0, n);
  return Z;
}
