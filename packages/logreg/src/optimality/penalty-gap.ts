// How far J can still fall, by duality. Take any probabilities Q whose column means are Y's, and let r be the gradient
// that they would give in place of the fit's own probabilities P. Then
//
//   J − J* ≤ mean KL(Q ‖ P) + Σ rⱼ²/(2·penaltyⱼ).
//
// P nearly serves, but its means are off by the intercepts' gradient g₀. So Q is P moved, to first order, by Newton's
// step β in the intercepts alone. That cancels g₀ exactly, and the mean KL is at most −g₀·β.
import type { TrainingSet } from "@tenfold/classifier";
import { Tensor, type ColumnScaling, type FloatType, type Matrix } from "@tenfold/tensor-core";
import { CholeskyFactors } from "@tenfold/tensor-core/internal";
import { gradient, scores } from "../objective.js";
import type { Problem } from "../problem.js";
import { equalParts, joinParts } from "../rows.js";

const ROUNDOFF: Record<FloatType, number> = { float32: 2 ** -24, float64: 2 ** -53 };

/** Steps in the intercepts that are all shorter than this differ by less than 1, and so leave every Q above 0. */
const LONGEST_STEP = 0.5;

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
    const { engine: e, output, Y, weights, m, parts } = problem;
    const theta = joinParts(thetas);
    const [P, E] = e.tidy(() => {
      const Z = scores(problem, theta);
      return [e.activate(output, Z), e.crossEntropy(output, Z, Y, weights).gradient].map((A) => e.keep(A));
    });
    const errors = Float64Array.from(e.tidy(() => e.read(e.columnSums(E))).data);
    const { beta, change } = await (output === "softmax" ? softmaxStep : sigmoidStep)(problem, P, errors);
    const r = e.tidy(() => gradient(problem, theta, e.addScaled(E, 1, change)));
    for (const A of [P, E, change]) e.release(A);

    const [steps, sums, residuals] = [beta, errors, r].map((vector) => equalParts(vector, parts));
    return steps.map((step, k) => {
      const divergence = Math.abs(step.reduce((sum, value, i) => sum + value * sums[k][i], 0)) / m;
      const isProbability = step.every((value) => Math.abs(value) < LONGEST_STEP);
      return isProbability ? divergence + this.foresee(costs[k], residuals[k]) : Infinity;
    });
  }
}

function weighedSquares(g: Float64Array, inverses: Float64Array, means: Float64Array): number {
  let sum = 0;
  for (let row = 0; row < g.length; row += means.length) {
    for (let j = 1; j < means.length; j++) sum += (g[row + j] - means[j] * g[row]) ** 2 * inverses[j];
  }
  return sum;
}

/** β, given the errors' column sums, and Q − P times the rows' weights. */
interface Step {
  readonly beta: Float64Array;
  readonly change: Matrix;
}

/** Q − P = P·(1 − P)·β. */
function sigmoidStep({ engine: e, weights }: Problem, P: Matrix, errors: Float64Array): Step {
  return e.tidy(() => {
    const bare = e.addScaled(P, -1, e.multiply(P, P));
    const h = weights ? e.multiply(bare, weights) : bare;
    const curvatures = e.read(e.columnSums(h)).data;
    const beta = errors.map((error, k) => error && -error / curvatures[k]);
    const diagonal = Array.from(beta, (step, k) =>
      beta.map((_, l) => (k === l && Math.abs(step) < LONGEST_STEP ? step : 0)),
    );
    return { beta, change: e.keep(e.matmul(h, e.matrix(diagonal))) };
  });
}

/** Qₖ − Pₖ = Pₖ·Σ Pₗ·(βₖ − βₗ). The intercepts' Hessian is the Laplacian of Pᵀ·P. */
async function softmaxStep({ engine: e, weights }: Problem, P: Matrix, errors: Float64Array): Promise<Step> {
  const K = errors.length;
  const weighed = (): Matrix => (weights ? e.multiply(P, weights) : P);
  const pairs = e.tidy(() => e.read(e.matmul(P, weighed(), { transposeA: true })));
  const beta = errors.map((error) => -error);
  const hessian = new CholeskyFactors(1, K, "float64", 1);
  try {
    for (let k = 0; k < K; k++) {
      const row = hessian.row(0, k);
      for (let l = 0; l < K; l++)
        if (l !== k) row[k] -= row[l] = -pairs.data[Math.min(k, l) * K + Math.max(k, l)];
    }
    await hessian.factor();
    hessian.solve([beta], [0], beta);
  } finally {
    hessian.free();
  }
  const mean = beta.reduce((sum, step) => sum + step) / K;
  const differences = new Tensor(
    new Float64Array(K * K).map((_, at) => beta[at % K] - beta[Math.floor(at / K)]),
    [K, K],
  );
  const change = e.tidy(() => e.keep(e.multiply(weighed(), e.matmul(P, e.matrix(differences)))));
  return { beta: beta.map((step) => step - mean), change };
}
