import type { Minimum, TogetherOptions } from "@tenfold/optim-fmincg";
import type { ScaledSet } from "./scaled-set.js";
import type { LogisticData } from "./logistic-cost.js";
import type { LogisticProblems } from "./logistic-problems.js";
import { minimize } from "./minimize.js";
import type { Round } from "./plan-rounds.js";
import { precondition, type Whitening } from "./preconditioner.js";
import { hasSettled, iterationsLeft, possibleFall } from "./stopping.js";

/** Trial steps are cheap, so searches are more exact than is usual for L-BFGS. */
const SLOPE_TOLERANCE = 0.2;

/** A longer memory saves iterations, and each step of it costs about as much as this many rows of X. */
const ROWS_PER_STEP = 50;

/** Even with the best Hessians, a round takes this many iterations to show that it has settled. */
const SHORTEST_ROUND = 3;

/**
 * How far the penalty's guarantee may exceed the tolerance. It is exact along directions that only the penalty curves,
 * where a plain descent is slowest. A complete preconditioner settles those, and leaves it pessimistic by a hundredfold.
 */
const SLACK = { plain: 2, preconditioned: 100 };

/**
 * Without the guarantee, a round ends once its fall is this far below the tolerance. Only a Hessian lets the next round
 * see further, so data too wide for one must wait out its plateaus.
 */
const PATIENCE = { withHessians: 10, alone: 100 };

export interface RoundOptions extends Pick<TogetherOptions, "signal" | "onProgress" | "precision"> {
  readonly maxIterations: number;
  readonly costTolerance: number;
  /** Whether a slow fall is enough to stop on, with no second witness. */
  readonly rough?: boolean;
}

export interface Outcome {
  readonly minima: Minimum[];
  readonly iterations: number;
  /** Summed over the problems. */
  readonly J: number;
  /** Whether it lacks the guarantee, and no later round will have a Hessian to stand in for that. */
  readonly isInDoubt: boolean;
  /** Whether the fit is over, given J at the end of the round before. */
  isFinal(before: number): boolean;
}

/** Descends until the cost settles, or until fresh Hessians would get there sooner. */
export async function runRound(
  problems: LogisticProblems,
  { penalties }: LogisticData,
  set: ScaledSet,
  factors: Whitening | undefined,
  { length, price }: Round,
  options: RoundOptions,
): Promise<Outcome> {
  const { costTolerance, maxIterations } = options;
  const penalised = penalties.some((penalty) => penalty > 0);
  const allowedFall = (J: number): number => Math.max(costTolerance, 1e-9) * J;
  const slack = SLACK[factors?.isComplete ? "preconditioned" : "plain"];
  const isWitnessed = (J: number): boolean =>
    options.rough || !penalised || possibleFall(problems.gradients, penalties, set) <= slack * allowedFall(J);
  const costs: number[] = [];
  const needsGuarantee = price === Infinity && penalised;
  const crawl = costTolerance / PATIENCE[needsGuarantee ? "alone" : "withHessians"];
  // A few more iterations often earn the guarantee, and cost less than another round.
  const isSettled = (): boolean =>
    hasSettled(costs, costTolerance) && (hasSettled(costs, crawl) || isWitnessed(costs[costs.length - 1]));
  const isStale = (): boolean =>
    costs.length >= length &&
    costs.length < maxIterations &&
    (costs.length > 2 * (length + price) || iterationsLeft(costs, costTolerance) > price + SHORTEST_ROUND);
  let wentStale = false;

  const starts = factors ? problems.thetas.map((theta) => new Float64Array(theta.length)) : problems.thetas;
  const minima = await minimize(
    factors ? precondition(problems, factors, penalties.length) : problems,
    starts,
    {
      ...options,
      method: "lbfgs",
      costTolerance: needsGuarantee ? crawl : costTolerance,
      // With a penalty, a tiny gradient may still belong to a tinier cost.
      gradientTolerance: penalised ? 0 : undefined,
      slopeTolerance: SLOPE_TOLERANCE,
      memory: Math.max(10, Math.min(30, Math.round(set.X.rows / ROWS_PER_STEP))),
      isDone: () => isSettled() || (wentStale = isStale()),
      onProgress(progress) {
        costs.push(progress.cost);
        options.onProgress?.(progress);
      },
    },
  );
  const J = minima.reduce((sum, { cost }) => sum + cost, 0);
  const isFinal = (before: number): boolean =>
    !wentStale && (!(before - J > allowedFall(J) / 5) || isWitnessed(J));
  return { minima, iterations: costs.length, J, isInDoubt: needsGuarantee && !isWitnessed(J), isFinal };
}
