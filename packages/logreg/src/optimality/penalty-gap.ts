// How far J can still fall, by duality. Take the probabilities Q of balance.ts, and let r be the gradient
// that they would give in place of the fit's own probabilities P. Then
//
//   J − J* ≤ mean KL(Q ‖ P) + Σ rⱼ²/(2·penaltyⱼ).
import type { TrainingSet } from "@tenfold/classifier";
import type { ColumnScaling, FloatType } from "@tenfold/tensor-core";
import { gradient } from "../objective.js";
import type { Problem } from "../problem.js";
import { equalParts, joinParts } from "../rows.js";
import { balance } from "./balance.js";

export const ROUNDOFF: Record<FloatType, number> = { float32: 2 ** -24, float64: 2 ** -53 };

/**
 * The share of J that rounding X could hide from this bound. It moves rⱼ by at most the roundoff times column j's
 * size times that of the errors, whose mean square is at most 2·J.
 */
export function hiddenShare(
  set: TrainingSet,
  { shift, scale }: ColumnScaling,
  lambda: number,
  dtype: FloatType,
): number {
  const { mean, deviation } = set.statistics;
  const heaviest = set.weights?.reduce((a, b) => Math.max(a, b)) ?? 1;
  let squares = 0;
  for (let j = 0; j < mean.length; j++)
    if (scale[j] !== 0) squares += (mean[j] - shift[j]) ** 2 + deviation[j] ** 2;
  return lambda > 0 ? (ROUNDOFF[dtype] ** 2 * squares * set.X.rows * heaviest) / lambda : Infinity;
}

export class PenaltyGap {
  private readonly problem: Problem;
  private readonly hidden: number;
  /** For each entry of a row of θ: 1/(2·penalty), or 0 where there is no weight to hold, and its column's mean. */
  private readonly inverses: Float64Array;
  private readonly means: Float64Array;

  constructor(problem: Problem, hidden: number) {
    const { penalties, scaling, set } = (this.problem = problem);
    this.hidden = hidden;
    [this.inverses, this.means] = [0, 1].map(() => new Float64Array(penalties.length));
    for (let j = 1; j < penalties.length; j++) {
      this.inverses[j] = scaling.scale[j - 1] && 0.5 / penalties[j];
      this.means[j] = (set.statistics.mean[j - 1] - scaling.shift[j - 1]) * scaling.scale[j - 1];
    }
  }

  /** The bound's second term for one part, with no pass over X: cancelling g₀ takes about mean·g₀ from each entry. */
  foresee(cost: number, g: Float64Array): number {
    const sum = weighedSquares(g, this.inverses, this.means);
    return (Math.sqrt(sum) + Math.sqrt(this.hidden * cost)) ** 2;
  }

  /** The bound for each part, given its point and cost. It takes as long as an iteration. */
  async prove(thetas: readonly Float64Array[], costs: readonly number[]): Promise<number[]> {
    const { problem } = this;
    const { engine: e, parts } = problem;
    const theta = joinParts(thetas);
    const { E, divergences } = await balance(problem, theta);
    const r = e.tidy(() => gradient(problem, theta, E));
    e.release(E);
    return equalParts(r, parts).map((residual, k) => divergences[k] + this.foresee(costs[k], residual));
  }
}

function weighedSquares(g: Float64Array, inverses: Float64Array, means: Float64Array): number {
  let sum = 0;
  for (let row = 0; row < g.length; row += means.length) {
    for (let j = 1; j < means.length; j++) sum += (g[row + j] - means[j] * g[row]) ** 2 * inverses[j];
  }
  return sum;
}
