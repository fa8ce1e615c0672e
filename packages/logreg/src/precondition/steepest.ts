// Wide data's Hessian is too large to factor, but a few directions, along which many columns move together, are
// curved far more than the rest. With those as the orthonormal rows of Q, I − Qᵀ·diag(1 − s)·Q shrinks each by its s.
import type { Preconditioner } from "@tenfold/optim-fmincg";
import { dropoutMask, Tensor, type Engine, type Matrix } from "@tenfold/tensor-core";
import { scores, weighedRows } from "../objective.js";
import { rowShares, type Problem } from "../problem.js";
import { equalParts, joinParts } from "../rows.js";
import { TYPICAL_CURVATURE } from "./scaling.js";

/** More save few iterations, and make each dearer. */
const DIRECTIONS = 16;

/** The subtraction that shrinks a direction would lose a smaller s to rounding. M⁻¹ therefore shrinks twice. */
const LEAST_SHRINK = 1e-3;

/** Brings J's steepest directions down to the curvature of the last of them. */
export function shrinkSteepest(problem: Problem): { preconditioner: Preconditioner; release(): void } {
  const { engine: e, penalties, Y } = problem;
  const width = penalties.length;
  const penalty = penalties.reduce((sum, value) => sum + value) / width;
  /** diag(√(1 − s))·Q. */
  const U = e.tidy(() => {
    const { Q, lengths } = steepestDirections(problem);
    const curvatures = lengths.map((length) => TYPICAL_CURVATURE * length + penalty);
    const least = Math.min(...curvatures);
    const root = (curvature: number): number =>
      Math.sqrt(1 - Math.max(LEAST_SHRINK, Math.sqrt(least / curvature)));
    const diagonal = curvatures.map((value, i) => curvatures.map((_, j) => (i === j ? root(value) : 0)));
    return e.keep(e.matmul(e.matrix(diagonal), Q));
  });
  const buffer = new Float64Array(Y.columns * width);
  const preconditioner: Preconditioner = (gradients) =>
    e.tidy(() => {
      const rows = joinParts(gradients, buffer);
      const G = e.transpose(e.matrix(new Tensor(rows, [rows.length / width, width])));
      return equalParts(e.read(e.transpose(less(e, less(e, G, U), U)), rows).data, gradients.length);
    });
  return { preconditioner, release: () => e.release(U) };
}

/** (I − Uᵀ·U)·G. */
const less = (e: Engine, G: Matrix, U: Matrix): Matrix =>
  e.addScaled(G, -1, e.matmul(U, e.matmul(U, G), { transposeA: true }));

interface Basis {
  /** A direction in each row. */
  readonly Q: Matrix;
  /** How far the rows that they came from reach along each, as a root of summed squares. */
  readonly lengths: number[];
}

/** Near the top eigenvectors of X̃ᵀ·X̃/m and their values, by one step of subspace iteration from random sums of rows. */
function steepestDirections(problem: Problem): Basis {
  const { engine: e, X, penalties } = problem;
  const shares = e.matrix(new Tensor(rowShares(problem), [X.rows, 1]));
  const buffer = new Float64Array(DIRECTIONS * penalties.length);
  const room = (rows: number): Float64Array => buffer.subarray(0, rows * penalties.length);
  const sumRows = (Z: Matrix): Basis => {
    const weighed = e.multiply(Z, e.matmul(shares, e.matrix(Array(Z.columns).fill(1))));
    const sums = weighedRows(problem, weighed, room(Z.columns));
    return orthonormalise(e, e.matrix(new Tensor(sums, [Z.columns, penalties.length])));
  };
  const { Q } = sumRows(dropoutMask(e, X.rows, DIRECTIONS, 0.5, 0));
  return sumRows(scores(problem, e.read(Q, room(Q.rows)).data));
}

/** Gram–Schmidt on the rows of A. A row that the ones before it span is dropped. */
function orthonormalise(e: Engine, A: Matrix): Basis {
  const zero = e.zeros(A.columns, 1);
  const lengths: number[] = [];
  let Q = e.zeros(0, A.columns);
  for (let i = 0; i < A.rows; i++) {
    e.tidy(() => {
      const before = Q;
      const rest = (v: Matrix): Matrix => (before.rows > 0 ? less(e, v, before) : v);
      // The second projection removes the rounding errors of the first, unless they are all that it left.
      const once = rest(e.transpose(e.selectRows(A, [i])));
      const twice = rest(once);
      const length = Math.sqrt(e.dot(twice, twice));
      if (!(length > Math.sqrt(e.dot(once, once)) / 2)) return;
      const unit = e.addScaled(zero, 1 / length, twice);
      const along = e.matmul(A, unit);
      lengths.push(Math.sqrt(e.dot(along, along)));
      Q = e.keep(e.stackRows([before, e.transpose(unit)]));
      e.release(before);
    });
  }
  return { Q: e.own(Q), lengths };
}
