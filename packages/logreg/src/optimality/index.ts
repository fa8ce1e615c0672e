// "converged" is a proof. A fit collects lower bounds on its optimum J*, and ends when J is near enough to one:
//
//   penalty-gap.ts    for the price of an iteration, where the penalty is strong enough
//   newton-gap.ts     wherever a round starts from the exact Hessian
//   separation.ts     with no penalty, whether there is an optimum at all
//
// A fit with an L1 term needs only l1-gap.ts.
import type { Standing } from "@tenfold/optim-fmincg";
import type { CholeskyFactors } from "@tenfold/tensor-core/internal";
import type { Problem } from "../problem.js";
import { decrement, newtonGap } from "./newton-gap.js";
import { hiddenShare, PenaltyGap } from "./penalty-gap.js";
import { isSeparable, marginRange } from "./separation.js";

/** While every margin is under this, each row's curvature shows in the Hessian, and Newton's gap proves an optimum. */
const VISIBLE_MARGIN = 15;

/** What is known of a problem's optimum. */
export class Evidence {
  /** Whether the weights would grow for ever. It is unknown until `decideSeparation`, if there is no penalty. */
  isSeparable: boolean | undefined;
  /** For each part: its J, the best lower bound on its J*, and the gap that a proof would now show. */
  private readonly parts: { cost: number; floor: number; gap: number }[];
  private readonly problem: Problem;
  private readonly penaltyGap: PenaltyGap | undefined;
  private hasAsked = false;

  constructor(problem: Problem, lambda: number) {
    const hidden = hiddenShare(problem.set, problem.scaling, lambda, problem.engine.dtype);
    this.problem = problem;
    this.parts = Array.from({ length: problem.parts }, () => ({ cost: Infinity, floor: 0, gap: Infinity }));
    this.penaltyGap = hidden < 1 ? new PenaltyGap(problem, hidden) : undefined;
    this.isSeparable = lambda > 0 ? false : undefined;
  }

  /** Takes note of where a part stands. `exact` is given if it holds the Hessians at this very point. */
  record({ problem: k, point, cost, gradient }: Standing, exact?: CholeskyFactors): void {
    const part = this.parts[k];
    part.cost = cost;
    // The decrement stands for the intercepts' share.
    part.gap = (this.penaltyGap?.foresee(cost, gradient.plain) ?? Infinity) + decrement(gradient) / 2;
    if (exact) this.raiseFloor(k, newtonGap(this.problem, point, cost, gradient, exact.jitter(k)));
  }

  /** The foreseen gap, as a share of J, of one part or of them all. It may be far above 1. */
  foreseen(part?: number): number {
    const parts = part === undefined ? this.parts : [this.parts[part]];
    return parts.reduce((sum, { gap }) => sum + gap, 0) / parts.reduce((sum, { cost }) => sum + cost, 0);
  }

  /** Works out the penalty's bound at the points last recorded. */
  async prove(thetas: readonly Float64Array[]): Promise<void> {
    const costs = this.parts.map(({ cost }) => cost);
    (await this.penaltyGap?.prove(thetas, costs))?.forEach((gap, k) => this.raiseFloor(k, gap));
  }

  /** Whether one part's J, or the sum of them all, is proved to be within this share of its optimum. */
  isWithin(tolerance: number, part?: number): boolean {
    const parts = part === undefined ? this.parts : [this.parts[part]];
    return parts.reduce((excess, { cost, floor }) => excess + cost - (1 + tolerance) * floor, 0) <= 0;
  }

  /** Looks at the fit's margins, which is quick, and then, if `thorough`, decides the matter where it can. */
  async decideSeparation(
    thetas: readonly Float64Array[],
    thorough: boolean,
    signal?: AbortSignal,
  ): Promise<void> {
    if (this.isSeparable !== undefined) return;
    const ranges = thetas.map((theta, part) => marginRange(this.problem, part, theta));
    if (ranges.some(([least]) => least > 0)) this.isSeparable = true;
    if (this.isSeparable || !thorough || this.hasAsked) return;
    this.hasAsked = true;
    const answers: (boolean | undefined)[] = [];
    for (const [part, [least, greatest]] of ranges.entries()) {
      const isProved = this.parts[part].floor > 0 && Math.max(-least, greatest) < VISIBLE_MARGIN;
      if (!answers.includes(true))
        answers.push(isProved ? false : await isSeparable(this.problem, part, signal));
    }
    if (answers.includes(true) || !answers.includes(undefined)) this.isSeparable = answers.includes(true);
  }

  private raiseFloor(k: number, gap: number): void {
    const part = this.parts[k];
    if (part.cost - gap > part.floor) part.floor = part.cost - gap;
  }
}
