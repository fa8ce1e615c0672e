// A point of the dual problem is any probabilities Q whose column means are Y's. The fit's own P nearly serves, but its
// means are off by the intercepts' gradient g₀. So Q is P moved, to first order, by Newton's step β in the intercepts
// alone. That cancels g₀ exactly, and the mean KL(Q ‖ P) is at most −g₀·β.
import { Tensor, type Matrix } from "@tenfold/tensor-core";
import { CholeskyFactors } from "@tenfold/tensor-core/internal";
import { scores } from "../objective.js";
import type { Problem } from "../problem.js";
import { equalParts } from "../rows.js";

/** Steps in the intercepts that are all shorter than this differ by less than 1, and so leave every Q above 0. */
const LONGEST_STEP = 0.5;

export interface Balanced {
  /** Q − Y, times the rows' weights. The caller releases it. */
  readonly E: Matrix;
  /** For each part, the bound on the mean KL. It is infinite where Q would be no probabilities. */
  readonly divergences: number[];
}

export async function balance(problem: Problem, theta: Float64Array): Promise<Balanced> {
  const { engine: e, output, Y, weights, m, parts } = problem;
  const [P, own] = e.tidy(() => {
    const Z = scores(problem, theta);
    return [e.activate(output, Z), e.crossEntropy(output, Z, Y, weights).gradient].map((A) => e.keep(A));
  });
  const errors = Float64Array.from(e.tidy(() => e.read(e.columnSums(own))).data);
  const { beta, change } = await (output === "softmax" ? softmaxStep : sigmoidStep)(problem, P, errors);
  const E = e.addScaled(own, 1, change);
  for (const A of [P, own, change]) e.release(A);

  const sums = equalParts(errors, parts);
  const divergences = equalParts(beta, parts).map((step, k) =>
    step.every((value) => Math.abs(value) < LONGEST_STEP)
      ? Math.abs(step.reduce((sum, value, i) => sum + value * sums[k][i], 0)) / m
      : Infinity,
  );
  return { E, divergences };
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
