import type { TensorLike } from "@tenfold/tensor-core";
import type { Block } from "./block.js";
import { toSquare } from "./checks.js";
import { LuFactors } from "./lu-factors.js";
import { unitScale } from "./scaling.js";
import { solveLower, solveUpper } from "./triangular.js";
import { Workspace, type LinalgOptions } from "./workspace.js";

/** Up to this size, the whole inverse costs no more than an estimate of its norm. */
const EXACT = 48;
const MAX_STEPS = 5;

/**
 * Estimates ‖A‖₁·‖A⁻¹‖₁, the factor by which solving with A can magnify errors. The estimate is a lower bound,
 * nearly always within a factor of 3. A singular matrix gives Infinity, or about 1e16 and above.
 */
export function conditionEstimate(A: TensorLike, options?: LinalgOptions): number {
  const name = "conditionEstimate: A";
  const square = toSquare(A, name);
  return Workspace.run(options, (space) => {
    // Scaling leaves the condition number alone, and keeps both norms in range.
    const copy = space.load(square);
    const scale = unitScale(copy.largest() || 1);
    return conditionOf(new LuFactors(space, copy.copy(copy, scale).read(), name));
  });
}

/** Exact where the caller has the inverse, with its columns in any order. */
export function conditionOf(factors: LuFactors, inverse?: Block): number {
  const known = inverse ?? (factors.n <= EXACT ? factors.unorderedInverse() : undefined);
  const condition = factors.norm * (known ? factors.oneNorm(known) : estimateInverseNorm(factors));
  return Number.isNaN(condition) ? Infinity : condition;
}

/** Hager's method: climb ‖(LU)⁻¹·x‖₁ over the corners of ‖x‖₁ = 1. Pivoting does not change that norm. */
function estimateInverseNorm({ space, LU, n }: LuFactors): number {
  const column = space.zeros(n, 1);
  const times = (x: Float64Array, transposed = false): Float64Array => {
    const factors = transposed ? LU.transposed() : LU;
    solveLower(factors, column.write(x), { unit: !transposed });
    solveUpper(factors, column, { unit: transposed });
    return column.read().data;
  };
  const norm = (x: Float64Array): number => x.reduce((sum, value) => sum + Math.abs(value), 0);

  const x = new Float64Array(n).fill(1 / n);
  let best = 0;
  for (let step = 0; step < MAX_STEPS; step++) {
    const y = times(x);
    const size = norm(y);
    if (!Number.isFinite(size)) return Infinity;
    if (size <= best) break;
    best = size;
    const slopes = times(
      y.map((value) => (value < 0 ? -1 : 1)),
      true,
    ).map(Math.abs);
    const steepest = slopes.reduce((most, slope, i) => (slope > slopes[most] ? i : most), 0);
    if (x[steepest] === 1) break;
    x.fill(0)[steepest] = 1;
  }
  // Higham's alternating ramp catches the matrices that fool the climb.
  const ramp = x.map((_, i) => (i % 2 ? -1 : 1) * (1 + i / (n - 1)));
  return Math.max(best, norm(times(ramp)) / norm(ramp));
}
