// The default solver: L-BFGS in rounds, each preconditioned by the Hessians where it starts.
import type { Minimum } from "@tenfold/optim-fmincg";
import { Deflation } from "./deflation.js";
import { estimateHessians } from "./hessian.js";
import type { LogisticCost } from "./logistic-cost.js";
import type { LogisticProblems } from "./logistic-problems.js";
import { planRounds } from "./plan-rounds.js";
import { runRound, type Outcome, type RoundOptions } from "./run-round.js";
import { nonzerosOf, type ScaledSet } from "./scaled-set.js";

/** A problem that outlasts two rounds, or a first one of this many iterations, is slow. A small fall then says less. */
const QUICK = 30;
const SLOW_TOLERANCE = 1e-6;

/** Below this cost, probabilities are too near 1 for float32 to give their errors. */
const FLOAT32_COST = 1e-3;

/** Float32 cannot resolve a column of which the others leave less than this share unexplained. */
const FLOAT32_RESOLVES = 3e-5;

/** A mere doubt is not worth going over to float64 for more values than it has room for. */
const FLOAT64_NONZEROS = 1.5e8;

export interface SolveOptions extends RoundOptions {
  readonly threads?: number;
  /** False where the steepest directions mislead: wild values' rows are soon fitted, and then curve nothing. */
  readonly mayDeflate?: boolean;
}

/** Moves the problems to their optima. It gives up, with no result, on a simd float32 engine that cannot get there. */
export async function solve(
  cost: LogisticCost,
  problems: LogisticProblems,
  set: ScaledSet,
  options: SolveOptions,
): Promise<Minimum[] | undefined> {
  const { engine, data } = cost;
  const planOf = planRounds(
    set,
    (problems.thetas.length * problems.thetas[0].length) / data.penalties.length,
  );
  const mayWiden = engine.dtype === "float32" && engine.name === "simd";

  for (let round = 0, done = 0, before = Infinity; ; round++) {
    const plan = planOf(round, done);
    const isSlow = !options.rough && (round > 1 || done > QUICK);
    const costTolerance = Math.min(options.costTolerance, isSlow ? SLOW_TOLERANCE : Infinity);
    const hessians =
      plan.estimate && estimateHessians(cost, set, problems.thetas, plan.estimate, options.threads);
    const factors = hessians ?? (plan.deflates && options.mayDeflate ? new Deflation(cost, set) : undefined);
    let outcome: Outcome;
    try {
      if (hessians && hessians.factor() < FLOAT32_RESOLVES && mayWiden) return undefined;
      const maxIterations = options.maxIterations - done;
      outcome = await runRound(problems, data, set, factors, plan, {
        ...options,
        costTolerance,
        maxIterations,
      });
    } finally {
      factors?.free();
    }
    const { minima, iterations, J, isInDoubt, isFinal } = outcome;
    done += iterations;
    if (done >= options.maxIterations || options.signal?.aborted) return minima;
    if (mayWiden && (J < FLOAT32_COST || minima.some(({ status }) => status === "line-search-failed")))
      return undefined;
    if (mayWiden && isInDoubt && nonzerosOf(set) <= FLOAT64_NONZEROS) return undefined;
    if (isFinal(before)) return minima;
    before = J;
  }
}
