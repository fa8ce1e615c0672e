// J's Hessian for one output is X̃ᵀ·diag(h)·X̃/m + diag(penalties), where X̃ = [1 X] and h = p·(1 − p).
// Each output's h gathers on the rows near its own boundary, so a sample of those rows estimates it well.
import type { FloatArray, Matrix } from "@tenfold/tensor-core";
import { Factors } from "./factors.js";
import type { LogisticCost } from "./logistic-cost.js";
import { rowShares, scaledVariances, type ScaledSet } from "./scaled-set.js";
import { TYPICAL_CURVATURE } from "./scaling.js";

/**
 * A sample that finds less than this share of a column's average curvature has missed its few large values.
 * Later on, those rows may be so well fitted that the column really has almost none.
 */
const MISSED = { typical: 0.25, actual: 1e-4 };

const GOLDEN = (Math.sqrt(5) - 1) / 2;

export interface Estimate {
  /** Which h to take: one that is typical of any fit, the outputs' mean at θ, or each output's own. */
  readonly curvature: "typical" | "mean" | "own";
  /** About how many rows to read for each Hessian. */
  readonly rows: number;
}

/** The Hessians, ready to be factored. The caller frees them. */
export function estimateHessians(
  cost: LogisticCost,
  set: ScaledSet,
  thetas: readonly Float64Array[],
  estimate: Estimate,
  threads?: number,
): Factors {
  const { engine: e, data } = cost;
  const [h, totals] = e.tidy(() => {
    const shares = e.matrix(rowShares(set));
    const bare = curvatures(cost, thetas, estimate.curvature);
    const weighed = e.multiply(bare, e.stackRows(Array<Matrix>(bare.rows).fill(shares)));
    return [e.read(weighed), e.read(e.matmul(bare, shares, { transposeB: true }))];
  });
  const missed =
    estimate.rows < data.X.rows ? MISSED[estimate.curvature === "typical" ? "typical" : "actual"] : 0;
  const variances = scaledVariances(set);

  const factors = new Factors(h.rows, data.penalties.length, e.dtype, threads);
  try {
    for (let k = 0; k < h.rows; k++) {
      const total = totals.data[k];
      const { rows, weights } = sampleRows(h.row(k), estimate.rows < data.X.rows ? total / estimate.rows : 0);
      e.tidy(() => {
        const X = e.selectRows(data.X, rows);
        const w = e.matrix({ data: weights, shape: [rows.length, 1] });
        const firstRow = e.read(cost.weighedRows(w, X)).data;
        const adjust = (entry: number, j: number): number =>
          Math.max(entry, missed * total * variances[j]) + data.penalties[j];
        factors.set(k, firstRow, (inner) => e.read(e.gram(X, w), inner), adjust);
      });
    }
  } catch (error) {
    factors.free();
    throw error;
  }
  return factors;
}

/** A row of h for each Hessian. */
function curvatures(
  cost: LogisticCost,
  thetas: readonly Float64Array[],
  kind: Estimate["curvature"],
): Matrix {
  const { engine: e, data } = cost;
  if (kind === "typical") return e.matrix(new Float32Array(data.X.rows).fill(TYPICAL_CURVATURE));
  const Z = cost.scores(thetas);
  const P = data.output === "softmax" ? e.transpose(e.softmax(Z)) : e.activate("sigmoid", Z);
  const h = e.addScaled(P, -1, e.multiply(P, P));
  return kind === "own" ? h : e.addScaled(e.zeros(1, h.columns), 1 / h.rows, e.columnSums(h));
}

/** Takes each row with the probability h/`sure`, or 1 if that is more, and weighs it by h over that probability. */
function sampleRows(h: FloatArray, sure: number): { rows: number[]; weights: Float64Array } {
  const rows: number[] = [];
  // Multiples of the golden ratio stand in for random numbers: they spread evenly, and fall in step with no period.
  for (let i = 0, draw = 0.5; i < h.length; i++, draw += draw < 1 - GOLDEN ? GOLDEN : GOLDEN - 1) {
    if (h[i] > sure * draw) rows.push(i);
  }
  return { rows, weights: new Float64Array(rows).map((row) => Math.max(h[row], sure)) };
}
