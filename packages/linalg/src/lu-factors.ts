import type { Tensor } from "@tenfold/tensor-core";
import type { Block } from "./block.js";
import { requireFinite } from "./checks.js";
import { solveLower, solveUpper, splitPoint } from "./triangular.js";
import type { Workspace } from "./workspace.js";

/** Columns eliminated one by one. Above this, the work goes into matrix products. */
const PANEL = 16;

/** P·A = L·U, by Gaussian elimination with partial pivoting. */
export class LuFactors {
  readonly space: Workspace;
  readonly n: number;
  /** U on and above the diagonal, and L, less its diagonal of ones, below. */
  readonly LU: Block;
  /** One row: row i of P·A is row `order[i]` of A. */
  readonly order: Block;
  readonly swaps: number;
  /** ‖A‖₁, or NaN if that overflows. */
  readonly norm: number;

  constructor(space: Workspace, A: Tensor, name: string) {
    this.space = space;
    this.n = A.rows;
    this.LU = space.load(A);
    this.norm = this.oneNorm(this.LU);
    if (Number.isNaN(this.norm)) requireFinite(A, name);
    this.order = space.zeros(1, this.n);
    for (let i = 0; i < this.n; i++) this.order.set(0, i, i);
    this.swaps = this.eliminate(0, this.n);
  }

  /** A⁻¹·B, as a new block. */
  solve(B: Block): Block {
    const X = this.space.zeros(B.rows, B.columns).copy(B, 1, this.order);
    solveLower(this.LU, X, { unit: true });
    solveUpper(this.LU, X);
    return X;
  }

  /** U⁻¹·L⁻¹, which is A⁻¹ with its columns out of order. */
  unorderedInverse(): Block {
    const X = this.space.identity(this.n);
    solveLower(this.LU, X, { unit: true, lowerRight: true });
    solveUpper(this.LU, X);
    return X;
  }

  oneNorm(X: Block): number {
    return X.machine.kernels.oneNorm(X.address, X.row, this.n);
  }

  /** Factorises the columns from `from` to `to`, whose earlier updates are all done. Returns the swaps made. */
  private eliminate(from: number, to: number): number {
    const { LU, n } = this;
    if (to - from <= PANEL) {
      return LU.machine.kernels.eliminatePanel(from, to, LU.address, LU.row, n, this.order.address);
    }
    const h = splitPoint(to - from);
    const middle = from + h;
    const swaps = this.eliminate(from, middle);
    const U12 = LU.part(from, middle, h, to - middle);
    solveLower(LU.part(from, from, h, h), U12, { unit: true });
    LU.part(middle, middle, n - middle, to - middle).subtractProduct(
      LU.part(middle, from, n - middle, h),
      U12,
    );
    return swaps + this.eliminate(middle, to);
  }
}
