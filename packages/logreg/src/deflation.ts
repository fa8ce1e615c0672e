// Wide data's Hessian is too large to factor, but a few directions, along which many columns move together, are
// curved far more than the rest. With those as the orthonormal rows of Q, I − Qᵀ·diag(1 − s)·Q shrinks each by its s.
import type { TrainingSet } from "@tenfold/classifier";
import type { Engine, Matrix } from "@tenfold/tensor-core";
import { Columns } from "./columns.js";
import type { LogisticCost } from "./logistic-cost.js";
import type { Whitening } from "./preconditioner.js";
import { rowShares } from "./scaled-set.js";
import { TYPICAL_CURVATURE } from "./scaling.js";

/** More save few iterations, and make each dearer. */
const DIRECTIONS = 16;

/** The subtraction that shrinks a direction would lose a smaller s to rounding. */
const LEAST_SHRINK = 1e-3;

/** Shrinks J's steepest directions to the curvature of the last of them. */
export class Deflation implements Whitening {
  readonly count = 1;
  readonly isComplete = false;
  private readonly engine: Engine;
  private readonly columns: Columns;
  /** diag(√(1 − s))·Q. */
  private readonly U: Matrix;

  constructor(cost: LogisticCost, set: TrainingSet) {
    const { engine: e, data } = cost;
    const penalty = data.penalties.reduce((sum, value) => sum + value) / data.penalties.length;
    this.engine = e;
    this.columns = new Columns(e, data.penalties.length);
    this.U = e.tidy(() => {
      const { Q, lengths } = steepestDirections(cost, set);
      const curvatures = lengths.map((length) => TYPICAL_CURVATURE * length + penalty);
      const least = Math.min(...curvatures);
      const root = (curvature: number): number =>
        Math.sqrt(1 - Math.max(LEAST_SHRINK, Math.sqrt(least / curvature)));
      const diagonal = curvatures.map((value, i) => curvatures.map((_, j) => (i === j ? root(value) : 0)));
      return e.keep(e.matmul(e.matrix(diagonal), Q));
    });
  }

  /** The matrix is symmetric and serves all outputs, so neither the way nor the output matters. */
  solve(rows: readonly Float64Array[], _which: unknown, _backward: boolean, out: Float64Array): void {
    const { engine: e, U } = this;
    e.tidy(() => {
      const G = this.columns.write(rows);
      const shrunk = e.addScaled(G, -1, e.matmul(U, e.matmul(U, G), { transposeA: true }));
      e.read(e.transpose(shrunk), out.subarray(0, G.rows * G.columns));
    });
  }

  free(): void {
    this.engine.release(this.U);
  }
}

interface Basis {
  /** A direction in each row. */
  readonly Q: Matrix;
  /** How far the rows that they came from reach along each, as a root of summed squares. */
  readonly lengths: number[];
}

/** Near the top eigenvectors of X̃ᵀ·X̃/m and their values, by one step of subspace iteration from random sums of rows. */
function steepestDirections(cost: LogisticCost, set: TrainingSet): Basis {
  const { engine: e } = cost;
  const { rows } = set.X;
  const shares = e.matrix({ data: rowShares(set), shape: [rows, 1] });
  const sumRows = (Z: Matrix): Basis => {
    const W = e.matmul(shares, e.matrix(Array(Z.columns).fill(1)));
    return orthonormalise(e, e.transpose(cost.weighedRows(e.multiply(W, Z))));
  };
  const { Q } = sumRows(e.dropoutMask(rows, DIRECTIONS, 0.5, 0));
  return sumRows(cost.timesColumns(e.transpose(Q)));
}

/** Gram–Schmidt on the rows of A. A row that the ones before it span is dropped. */
function orthonormalise(e: Engine, A: Matrix): Basis {
  const zero = e.zeros(A.columns, 1);
  const lengths: number[] = [];
  let Q = e.zeros(0, A.columns);
  for (let i = 0; i < A.rows; i++) {
    e.tidy(() => {
      const before = Q;
      const rest = (v: Matrix): Matrix =>
        i === 0 ? v : e.addScaled(v, -1, e.matmul(before, e.matmul(before, v), { transposeA: true }));
      // The second projection removes the rounding errors of the first, unless they are all that it left.
      const once = rest(e.transpose(e.sliceRows(A, i, i + 1)));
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
