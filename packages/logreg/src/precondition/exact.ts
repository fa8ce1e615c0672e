// A row's loss has the Hessian Σ pₖ·pₗ·(eₖ − eₗ)·(eₖ − eₗ)ᵀ in its scores, over the pairs of sides k < l. Written so,
// no entry is a difference, and a class that is far from the rest keeps the digits of its tiny curvature.
import type { Objective } from "../objective.js";
import { rowShares, sideScores, type Problem } from "../problem.js";
import { forEachMomentRow, type Matrices } from "./second-moments.js";

/** Each part's whole Hessian, from every row. */
export async function fillExact(
  factors: Matrices,
  problem: Problem,
  thetas: readonly Float64Array[],
): Promise<void> {
  const { engine: e, sides, penalties } = problem;
  const shares = rowShares(problem);
  for (const [part, theta] of thetas.entries()) {
    const P = e.tidy(() => e.read(e.activate("softmax", sideScores(problem, theta))).data);
    await addPairs(
      factors,
      part,
      problem,
      sides,
      (i, k, l) => shares[i] * P[i * sides + k] * P[i * sides + l],
    );
    for (let j = 0; j < factors.n; j++) factors.row(part, j)[j] += penalties[j % penalties.length];
  }
}

/**
 * Adds Σ weight(i, k, l)·(eₖ − eₗ)·(eₖ − eₗ)ᵀ ⊗ x̃ᵢ·x̃ᵢᵀ to one matrix. If it has a block too few, side 0 has none:
 * its score is fixed at 0.
 */
export async function addPairs(
  factors: Matrices,
  matrix: number,
  data: Pick<Objective, "engine" | "X">,
  sides: number,
  weight: (i: number, k: number, l: number) => number,
): Promise<void> {
  const width = data.X.columns + 1;
  const fixed = sides - factors.n / width;
  const [rows, weights] = [new Int32Array(data.X.rows), new Float64Array(data.X.rows)];
  for (let k = 0; k < sides; k++) {
    for (let l = k + 1; l < sides; l++) {
      let count = 0;
      for (let i = 0; i < rows.length; i++) if ((weights[count] = weight(i, k, l)) > 0) rows[count++] = i;
      await forEachMomentRow(data, rows.subarray(0, count), weights.subarray(0, count), (j, first, rest) => {
        const add = (top: number, left: number, sign: number): void => {
          const row = factors.row(matrix, (top - fixed) * width + j).subarray((left - fixed) * width);
          row[0] += sign * first;
          for (let at = 1; at < width; at++) row[at] += sign * rest[at - 1];
        };
        add(l, l, 1);
        if (k < fixed) return;
        add(k, k, 1);
        add(k, l, -1);
      });
    }
  }
}
