// The default solver: L-BFGS in rounds, each preconditioned by the Hessian where it starts. Most fits end in the first.
import { minimizeTogether, type Minimum, type TogetherOptions } from "@tenfold/optim-fmincg";
import { curvaturesAt, estimateHessian, sampleSize, type ScaledSet } from "./hessian.js";
import type { LogisticCost } from "./logistic-cost.js";
import type { LogisticProblems } from "./logistic-problems.js";
import { Preconditioner } from "./preconditioner.js";
import { TYPICAL_CURVATURE } from "./scaling.js";

/** Wider data is first tried with its columns scaled alone, and past the limit it never gets more. */
const ALWAYS_PRECONDITIONED = 1024;
const EVER_PRECONDITIONED = 4096;

/** A fresh Hessian is exact for one output, so it pays sooner than one that is averaged over several. */
const FIRST_ROUND = { oneOutput: 12, several: 100 };

/** Trial steps are cheap, so searches are more exact than is usual for L-BFGS. */
const SLOPE_TOLERANCE = 0.2;

export interface SolveOptions extends Pick<TogetherOptions, "signal" | "onProgress" | "precision"> {
  readonly maxIterations: number;
  readonly costTolerance: number;
  readonly threads?: number;
}

/** Moves the problems to their optima. It gives up, with no result, on a simd float32 engine that cannot get there. */
export async function solve(
  cost: LogisticCost,
  problems: LogisticProblems,
  set: ScaledSet,
  options: SolveOptions,
): Promise<Minimum[] | undefined> {
  const { engine } = cost;
  const n = set.X.columns;
  const outputs = (problems.thetas.length * problems.thetas[0].length) / (n + 1);
  const filled = set.statistics.density.reduce((sum, share) => sum + share, 1);
  const iterationsPerHessian =
    (sampleSize(set.X) * filled * n + n ** 3) / (2 * set.X.rows * filled * Math.max(4, outputs));
  let budget = Math.ceil(
    FIRST_ROUND[outputs === 1 ? "oneOutput" : "several"] + Math.min(500, iterationsPerHessian),
  );
  if (n > EVER_PRECONDITIONED) budget = Infinity;

  for (let done = 0; ; done += budget, budget *= 2) {
    let preconditioner: Preconditioner | undefined;
    if (done > 0 || n <= ALWAYS_PRECONDITIONED) {
      const curvatures =
        done > 0 ? curvaturesAt(cost, problems.scores) : new Float64Array(set.X.rows).fill(TYPICAL_CURVATURE);
      set.weights?.forEach((weight, i) => (curvatures[i] *= weight));
      preconditioner = new Preconditioner(engine, estimateHessian(cost, set, curvatures), options.threads);
      if (preconditioner.needsFloat64 && engine.dtype === "float32" && engine.name === "simd")
        return undefined;
    }
    const starts = preconditioner
      ? problems.thetas.map(({ length }) => new Float64Array(length))
      : problems.thetas;
    // A problem that outlasts a round is slow, so a small fall says less about what is left.
    const costTolerance = options.costTolerance / (1 + done / 10);
    const costs: number[] = [];
    const minima = await minimizeTogether(preconditioner?.apply(problems) ?? problems, starts, {
      ...options,
      method: "lbfgs",
      maxIterations: Math.min(budget, options.maxIterations - done),
      costTolerance,
      onProgress(progress) {
        costs.push(progress.cost);
        options.onProgress?.(progress);
      },
      // Without a preconditioner, a descent can pause for longer than this test waits.
      isDone: preconditioner && (() => hasSettled(costs, costTolerance)),
      slopeTolerance: SLOPE_TOLERANCE,
      // A longer memory saves iterations, and pays where a pass over X costs more than one over the memory.
      memory: outputs === 1 || set.X.rows > 20_000 ? 30 : 10,
    });
    preconditioner?.release();
    if (done + budget >= options.maxIterations || minima.every(({ status }) => status !== "max-iterations"))
      return minima;
  }
}

/**
 * The optimiser's test of the last fifth of the iterations, but on the sum of the problems' costs, which is what
 * counts, and with a window as short as 2, over which the cost may fall no faster than over 5.
 */
function hasSettled(costs: readonly number[], tolerance: number): boolean {
  const window = Math.max(2, Math.floor(costs.length / 5));
  const last = costs[costs.length - 1];
  return (
    costs.length > window &&
    costs[costs.length - 1 - window] - last < tolerance * Math.min(1, window / 5) * last
  );
}
