// The default solver: L-BFGS in rounds, each preconditioned by an estimate of the Hessian where it starts,
// until the optimum is proved.
import type { Fit } from "@tenfold/classifier";
import { anyOf, limitedMemory, minimizeTogether, slowFall, strongWolfe } from "@tenfold/optim-fmincg";
import type { Minimum, Progress, StoppingRule, TogetherOptions } from "@tenfold/optim-fmincg";
import { withVectors } from "@tenfold/tensor-core";
import { AlongLines } from "./along-lines.js";
import { Evidence } from "./optimality/index.js";
import { decrement } from "./optimality/newton-gap.js";
import { centre, withPreconditioner } from "./precondition/index.js";
import { canBeExact, planRound, type Round } from "./precondition/schedule.js";
import type { Problem } from "./problem.js";

/** Trial steps are cheap, so searches are more exact than is usual for L-BFGS. */
const LINE_SEARCH = /* @__PURE__ */ strongWolfe({ c2: 0.2, trustSlopes: true });

/** A sum over many rows is noisier than one rounding, by up to about this much. */
export const NOISE = 16;

/** A longer memory saves iterations, and each step of it costs about as much as this many rows of X. */
const ROWS_PER_STEP = 50;

/** A fit has stalled after so many rounds with no headway. Float32 can hand over to float64 sooner. */
const IDLE_ROUNDS = { float32: 1, float64: 4 };

/** With no penalty J may be falling to 0, so it has settled when a round lowers it by less than this. */
const LEAST_FALL = 1e-10;

/** A foreseen gap of this share of the aim is nearly always proved to be under the aim. */
const IN_REACH = 0.7;

export const OVER = { status: "converged", message: "This part's round is over." } as const;

export interface Goal {
  readonly lambda: number;
  /** The share of J* that the fit aims to come within, and the share that is enough to call it converged. */
  readonly aim: number;
  readonly promise: number;
  /** For a fit that claims nothing, and stops when J falls by less than this share of itself. */
  readonly rough?: number;
  readonly maxIterations: number;
  readonly signal?: AbortSignal;
  onProgress(progress: Progress): void;
}

export interface Solution {
  readonly thetas: Float64Array[];
  readonly cost: number;
  readonly status: Exclude<Fit["status"], "line-search-failed">;
}

/** A fit under way on one engine. */
export class Solver {
  private readonly problem: Problem;
  private readonly goal: Goal;
  private readonly lines: AlongLines;
  private readonly evidence: Evidence;
  private thetas: Float64Array[];
  private minima: Minimum[] = [];
  private cost = Infinity;
  private iterations = 0;

  constructor(problem: Problem, thetas: Float64Array[], goal: Goal) {
    this.problem = problem;
    this.thetas = thetas;
    this.goal = goal;
    this.lines = new AlongLines(problem);
    this.evidence = new Evidence(problem, goal.lambda);
  }

  async lbfgs(): Promise<Solution> {
    const { problem, evidence, goal } = this;
    let [settled, idle, leastLeft] = [0, 0, Infinity];
    for (let round = 0; idle < IDLE_ROUNDS[problem.engine.dtype]; round++) {
      const before = this.cost;
      const plan = planRound(problem, round, this.iterations);
      // Once J has settled only a proof is lacking, and the exact Hessian gives one.
      const estimate = settled > 0 && canBeExact(problem) ? ({ kind: "exact" } as const) : plan.estimate;
      const { left, isStale } = await this.round(
        { ...plan, estimate },
        Math.min(2 ** (settled + 1), plan.length),
      );
      if (this.interruption() || (goal.rough && !isStale)) break;
      const isProved = evidence.isWithin(goal.aim);
      const leastFall = Math.max((goal.aim * this.cost) / 10, goal.lambda === 0 ? LEAST_FALL : 0);
      settled = before - this.cost > leastFall ? 0 : settled + 1;
      await evidence.decideSeparation(this.thetas, isProved || settled > 0, goal.signal);
      if (isProved || (settled > 0 && evidence.isSeparable)) break;
      idle = settled === 0 || left < leastLeft / 2 ? 0 : idle + 1;
      leastLeft = settled === 0 ? Infinity : Math.min(leastLeft, left);
    }
    return this.solution();
  }

  /** The course's run. If it stops by itself, a round of no iterations asks whether it was right to. */
  async fmincg(costTolerance?: number): Promise<Solution> {
    await this.minimize({ method: "fmincg", costTolerance });
    if (!this.interruption()) {
      await this.round(
        { estimate: { kind: canBeExact(this.problem) ? "exact" : "none" }, length: 0, price: 0 },
        0,
      );
      await this.evidence.decideSeparation(this.thetas, true, this.goal.signal);
    }
    return this.solution();
  }

  /**
   * Descends for at least `shortest` iterations, until a proof is in reach or a fresh estimate would get there sooner.
   * `left` measures what is left to gain.
   */
  private async round(
    { estimate, length, price }: Round,
    shortest: number,
  ): Promise<{ left: number; isStale: boolean }> {
    const { problem, evidence, goal } = this;
    const isExact = estimate.kind === "exact";
    const target = IN_REACH * goal.aim;
    const gaps: number[] = [];
    let [decrements, isStale] = [0, false];
    // Directions have no part that a softmax's outputs share, so any that rounding has grown would stay.
    if (problem.output === "softmax") centre(this.thetas[0], problem.penalties.length, this.thetas[0]);
    await withPreconditioner(problem, this.thetas, estimate, (preconditioner, factors) => {
      const nearProof: StoppingRule = (standing) => {
        const { problem: part, costs, cost, gradient } = standing;
        const isAtHessian = isExact && costs.length === 0;
        evidence.record(standing, isAtHessian ? factors : undefined);
        if (isAtHessian) decrements += decrement(gradient);
        const isNear =
          evidence.foreseen(part) < target || (isExact && decrement(gradient) < (target * cost) / 10);
        return length === 0 || (isNear && costs.length >= shortest) || evidence.isWithin(goal.aim, part)
          ? OVER
          : undefined;
      };
      return this.minimize({
        preconditioner,
        direction: limitedMemory(Math.max(10, Math.min(30, Math.round(problem.X.rows / ROWS_PER_STEP)))),
        lineSearch: LINE_SEARCH,
        precision: NOISE * problem.engine.precision,
        stop: goal.rough ? anyOf(nearProof, slowFall(goal.rough, 3)) : nearProof,
        isDone() {
          const done = gaps.push(Math.min(evidence.foreseen(), gaps.at(-1) ?? Infinity));
          if (evidence.foreseen() < target && done >= shortest) return true;
          return (isStale =
            done >= length && (done > 2 * (length + price) || !(iterationsLeft(gaps, target) < price)));
        },
      });
    });
    if (!goal.rough && evidence.foreseen() < 2 * goal.promise && !evidence.isWithin(goal.aim))
      await evidence.prove(this.thetas);
    return { left: isExact ? decrements : (gaps.at(-1) ?? Infinity), isStale };
  }

  private async minimize(options: TogetherOptions): Promise<void> {
    const { goal, thetas } = this;
    const onProgress = (progress: Progress): void => {
      this.iterations++;
      this.cost = progress.cost;
      goal.onProgress(progress);
    };
    const shared = { signal: goal.signal, maxIterations: goal.maxIterations - this.iterations, onProgress };
    this.minima = await withVectors(thetas.length * thetas[0].length, (vectors) =>
      minimizeTogether(this.lines, thetas, {
        precision: this.problem.engine.precision,
        ...options,
        ...shared,
        vectors,
      }),
    );
    this.thetas = this.minima.map(({ x }) => x);
    this.cost = this.minima.reduce((sum, { cost }) => sum + cost, 0);
  }

  private interruption(): Solution["status"] | undefined {
    if (this.goal.signal?.aborted) return "cancelled";
    // After a first step J is finite, and only a round's direction can overflow, where curvature has underflowed.
    if (this.iterations === 0 && this.minima.some(({ status }) => status === "not-finite"))
      return "not-finite";
    return this.iterations >= this.goal.maxIterations ? "max-iterations" : undefined;
  }

  private async solution(): Promise<Solution> {
    const { evidence, goal, thetas, cost } = this;
    const interruption = this.interruption();
    if (interruption === "cancelled") return { thetas, cost, status: interruption };
    await evidence.decideSeparation(thetas, false);
    if (evidence.isSeparable) return { thetas, cost, status: "no-optimum" };
    const isProved = evidence.isSeparable === false && evidence.isWithin(goal.promise);
    return { thetas, cost, status: isProved ? "converged" : (interruption ?? "stalled") };
  }
}

/** The iterations until the gap reaches its target, if it goes on shrinking as it has over the last half of them. */
function iterationsLeft(gaps: readonly number[], target: number): number {
  const window = Math.floor(gaps.length / 2);
  const last = gaps[gaps.length - 1];
  return (window * Math.log(last / target)) / Math.log(gaps[gaps.length - 1 - window] / last);
}
