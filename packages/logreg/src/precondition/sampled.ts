// Each output's h gathers on the rows near its own boundary, so a sample of those rows estimates its Hessian well.
import type { FloatArray, Matrix } from "@tenfold/tensor-core";
import { scores } from "../objective.js";
import { rowShares, type Problem } from "../problem.js";
import { joinParts } from "../rows.js";
import { TYPICAL_CURVATURE } from "./scaling.js";
import type { Sampled } from "./schedule.js";
import { forEachMomentRow, type Matrices } from "./second-moments.js";

/**
 * A sample that finds less than this share of a column's average curvature has missed its few large values.
 * Later on, those rows may be so well fitted that the column really has almost none.
 */
const MISSED = { typical: 0.25, mean: 1e-4, own: 1e-4 };

const GOLDEN = (Math.sqrt(5) - 1) / 2;

export async function fillSampled(
  factors: Matrices,
  problem: Problem,
  thetas: readonly Float64Array[],
  { kind, rows: wanted, damping }: Sampled,
): Promise<void> {
  const { engine: e, X, penalties, set, scaling } = problem;
  const [h, totals] = e.tidy(() => {
    const shares = e.matrix(rowShares(problem));
    const bare = curvatures(problem, thetas, kind);
    const weighed = e.multiply(bare, e.stackRows(Array<Matrix>(bare.rows).fill(shares)));
    return [e.read(weighed), e.read(e.matmul(bare, shares, { transposeB: true })).data];
  });
  const isSample = wanted < X.rows;
  const variance = (j: number): number =>
    (j > 0 ? set.statistics.deviation[j - 1] * scaling.scale[j - 1] : 0) ** 2;
  const ridge = penalties.map((penalty, j) => {
    const reach =
      j > 0 ? (set.statistics.largest[j - 1] - Math.abs(scaling.shift[j - 1])) * scaling.scale[j - 1] : 0;
    return Math.max(penalty, (damping * reach ** 2) / X.rows);
  });
  for (let k = 0; k < factors.count; k++) {
    const { rows, weights } = sample(h.row(k), isSample ? totals[k] / wanted : 0);
    const least = isSample ? MISSED[kind] * totals[k] : 0;
    await forEachMomentRow(problem, rows, weights, (j, first, rest) => {
      const row = factors.row(k, j);
      row[0] = first;
      row.set(rest, 1);
      row[j] = Math.max(row[j], least * variance(j)) + ridge[j];
    });
  }
}

/** A row of h for each Hessian. */
function curvatures(problem: Problem, thetas: readonly Float64Array[], kind: Sampled["kind"]): Matrix {
  const { engine: e, X, output } = problem;
  if (kind === "typical") return e.matrix(new Float32Array(X.rows).fill(TYPICAL_CURVATURE));
  const P = e.transpose(e.activate(output, scores(problem, joinParts(thetas))));
  const h = e.addScaled(P, -1, e.multiply(P, P));
  return kind === "own" ? h : e.matmul(e.matrix(Array(h.rows).fill(1 / h.rows)), h);
}

/** Takes each row with the probability h/`sure`, or 1 if that is more, and weighs it by h over that probability. */
function sample(h: FloatArray, sure: number): { rows: number[]; weights: Float64Array } {
  const rows: number[] = [];
  // Multiples of the golden ratio stand in for random numbers: they spread evenly, and fall in step with no period.
  for (let i = 0, draw = 0.5; i < h.length; i++, draw += draw < 1 - GOLDEN ? GOLDEN : GOLDEN - 1) {
    if (h[i] > sure * draw) rows.push(i);
  }
  return { rows, weights: new Float64Array(rows).map((row) => Math.max(h[row], sure)) };
}
