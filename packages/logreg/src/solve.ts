// The default solver: L-BFGS in rounds, each preconditioned by the Hessian where it starts. Most fits end in the first.
import { type Minimum, type TogetherOptions } from "@tenfold/optim-fmincg";
import { curvaturesAt, estimateHessian, iterationsPerHessian, type ScaledSet } from "./hessian.js";
import type { LogisticCost } from "./logistic-cost.js";
import type { LogisticProblems } from "./logistic-problems.js";
import { minimize } from "./minimize.js";
import { Preconditioner } from "./preconditioner.js";
import { TYPICAL_CURVATURE } from "./scaling.js";
import { hasSettled, isGuaranteed } from "./stopping.js";

/** Wider data is first tried with its columns scaled alone, and past the limit it never gets more. */
const ALWAYS_PRECONDITIONED = 1024;
const EVER_PRECONDITIONED = 4096;

/** A fresh Hessian is exact for one output, so it pays sooner than one that is averaged over several. */
const ROUNDS = { oneOutput: { length: 12, growth: 1.2 }, several: { length: 100, growth: 1.5 } };

/** Trial steps are cheap, so searches are more exact than is usual for L-BFGS. */
const SLOPE_TOLERANCE = 0.2;

/** A longer memory saves iterations, and each step of it costs about as much as this many rows of X. */
const ROWS_PER_STEP = 50;

/** A problem that outlasts a round is slow, so a small fall says less about what is left. */
const LATER_TOLERANCE = 1e-6;

/** Below this cost, probabilities are too near 1 for float32 to give their errors. */
const FLOAT32_COST = 1e-3;

export interface SolveOptions extends Pick<TogetherOptions, "signal" | "onProgress" | "precision"> {
  readonly maxIterations: number;
  readonly costTolerance: number;
  /** Whether a slow fall is enough to stop on, with no second witness. */
  readonly rough?: boolean;
  readonly threads?: number;
}

/** Moves the problems to their optima. It gives up, with no result, on a simd float32 engine that cannot get there. */
export async function solve(
  cost: LogisticCost,
  problems: LogisticProblems,
  set: ScaledSet,
  options: SolveOptions,
): Promise<Minimum[] | undefined> {
  const { engine, data } = cost;
  const { rows, columns } = set.X;
  const outputs = (problems.thetas.length * problems.thetas[0].length) / (columns + 1);
  const rounds = ROUNDS[outputs === 1 ? "oneOutput" : "several"];
  const mayWiden = engine.dtype === "float32" && engine.name === "simd";
  const penalised = data.penalties.some((penalty) => penalty > 0);
  const firstLength = rounds.length + Math.min(300, iterationsPerHessian(set, outputs));
  const allowedFall = (J: number): number => Math.max(options.costTolerance, 1e-9) * J;
  const guaranteed = (J: number): boolean =>
    options.rough || !penalised || isGuaranteed(problems, data.penalties, allowedFall(J));
  let before = Infinity;

  for (let round = 0, done = 0; ; round++) {
    let preconditioner: Preconditioner | undefined;
    if (columns <= (round === 0 ? ALWAYS_PRECONDITIONED : EVER_PRECONDITIONED)) {
      const curvatures =
        round > 0 ? curvaturesAt(cost, problems.thetas) : new Float64Array(rows).fill(TYPICAL_CURVATURE);
      set.weights?.forEach((weight, i) => (curvatures[i] *= weight));
      preconditioner = new Preconditioner(
        engine,
        estimateHessian(cost, set, curvatures, round === 0),
        options.threads,
      );
      if (preconditioner.needsFloat64 && mayWiden) return undefined;
    }
    const costTolerance =
      round === 0 || options.rough ? options.costTolerance : Math.min(options.costTolerance, LATER_TOLERANCE);
    const costs: number[] = [];
    const starts = preconditioner
      ? problems.thetas.map(({ length }) => new Float64Array(length))
      : problems.thetas;
    const minima = await minimize(preconditioner?.apply(problems) ?? problems, starts, {
      ...options,
      method: "lbfgs",
      maxIterations: Math.min(Math.ceil(firstLength * rounds.growth ** round), options.maxIterations - done),
      costTolerance,
      // With a penalty, a tiny gradient may still belong to a tinier cost.
      gradientTolerance: penalised ? 0 : undefined,
      slopeTolerance: SLOPE_TOLERANCE,
      memory: Math.max(10, Math.min(30, Math.round(rows / ROWS_PER_STEP))),
      onProgress(progress) {
        costs.push(progress.cost);
        options.onProgress?.(progress);
      },
      // A few more iterations often earn the guarantee, and cost less than another round.
      isDone: () =>
        hasSettled(costs, costTolerance) &&
        (hasSettled(costs, costTolerance / 10) || guaranteed(costs[costs.length - 1])),
    });
    preconditioner?.release();
    done += costs.length;
    if (done >= options.maxIterations || options.signal?.aborted) return minima;

    const J = minima.reduce((sum, minimum) => sum + minimum.cost, 0);
    if (mayWiden && (J < FLOAT32_COST || minima.some(({ status }) => status === "line-search-failed")))
      return undefined;
    const stopped = minima.every(({ status }) => status !== "max-iterations");
    if (stopped && (!(before - J > allowedFall(J) / 5) || guaranteed(J))) return minima;
    before = J;
  }
}
