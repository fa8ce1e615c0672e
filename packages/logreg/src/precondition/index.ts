// L-BFGS needs few iterations when it is given M⁻¹·g for an M near J's Hessian, which for one output is
//
//   X̃ᵀ·diag(h)·X̃/m + diag(penalties),    where X̃ = [1 X] and h = p·(1 − p).
//
// From the cheapest M to the best, this folder has:
//
//   scaling.ts     its diagonal, built into the columns before the fit
//   steepest.ts    its few steepest directions, for data too wide to factor
//   sampled.ts     a factor for all outputs or for each, from a sample of the rows
//   exact.ts       the Hessian itself, which also lets optimality/ prove the optimum
//
// and schedule.ts says which of them each round of the fit can afford.
import type { Preconditioner } from "@tenfold/optim-fmincg";
import { pauseIfDue } from "@tenfold/optim-fmincg";
import { CholeskyFactors } from "@tenfold/tensor-core/internal";
import type { Problem } from "../problem.js";
import { equalParts } from "../rows.js";
import { fillExact } from "./exact.js";
import { fillSampled } from "./sampled.js";
import type { Estimate } from "./schedule.js";
import { shrinkSteepest } from "./steepest.js";

/** Lends a job the preconditioner that the estimate names, at these points, with its factors if it has any. */
export async function withPreconditioner<Result>(
  problem: Problem,
  thetas: readonly Float64Array[],
  estimate: Estimate,
  job: (preconditioner?: Preconditioner, factors?: CholeskyFactors) => Promise<Result>,
): Promise<Result> {
  const { engine, Y, penalties, parts, threads } = problem;
  if (estimate.kind === "none") return job();
  if (estimate.kind === "steepest") {
    const { preconditioner, release } = shrinkSteepest(problem);
    return job(preconditioner).finally(release);
  }
  const count = estimate.kind === "exact" ? parts : estimate.kind === "own" ? Y.columns : 1;
  const size = estimate.kind === "exact" ? thetas[0].length : penalties.length;
  const factors = new CholeskyFactors(count, size, engine.dtype, threads);
  try {
    if (estimate.kind === "exact") await fillExact(factors, problem, thetas);
    else await fillSampled(factors, problem, thetas, estimate);
    await factors.factor(pauseIfDue);
    return await job(solveWith(factors, problem), factors);
  } finally {
    factors.free();
  }
}

function solveWith(factors: CholeskyFactors, { output, Y, penalties }: Problem): Preconditioner {
  const out = new Float64Array(Y.columns * penalties.length);
  if (output === "sigmoid") {
    return (gradients, parts) => {
      factors.solve(gradients, parts, out);
      return equalParts(out, Y.columns).slice(0, gradients.length);
    };
  }
  // Only the penalty resists a shift of all a softmax's outputs alike, which a Hessian for each cannot know.
  // The optimum has no such shift, so the directions are given none.
  return ([gradient]) => {
    const whole = factors.count > 1 ? centre(gradient, penalties.length, out) : gradient;
    const rows = equalParts(whole, whole.length / factors.n);
    factors.solve(rows, [...rows.keys()], out);
    return [centre(out, penalties.length, out)];
  };
}

/** The rows, each less their mean. */
export function centre(rows: Float64Array, width: number, out: Float64Array): Float64Array {
  for (let j = 0; j < width; j++) {
    let sum = 0;
    for (let at = j; at < rows.length; at += width) sum += rows[at];
    const mean = (sum * width) / rows.length;
    for (let at = j; at < rows.length; at += width) out[at] = rows[at] - mean;
  }
  return out;
}
