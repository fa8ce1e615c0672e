import type { LinePoint } from "./problems.js";
import { isUsable, secantMinimum, type Trial } from "./trial.js";

/** How a search ended, and the trial to move to, which is the origin to stay. */
export type SearchEnd = { readonly taken: Trial } & (
  | /** "blocked": by values that are not finite. */ { readonly outcome: "found" | "blocked" | "failed" }
  | /** Still heading downhill when it gave up. */ { readonly outcome: "open"; readonly nextStep: number }
);

/**
 * How a solver chooses a step. It yields each step to try and is given the trial there, so that the solver can try
 * many problems' steps at once. Costs that differ by less than `noise` say nothing.
 */
export type LineSearch = (
  origin: Trial,
  firstStep: number,
  noise: number,
) => Generator<number, SearchEnd, Trial>;

/** A search under way. The solver tries `step` and records what it finds, until there is no step left. */
export class Search {
  step: number | undefined;
  end!: SearchEnd;
  /** The largest fall in cost that the slopes predicted. */
  predictedFall = 0;
  evaluations = 0;
  private readonly origin: Trial;
  private readonly steps: ReturnType<LineSearch>;

  constructor(lineSearch: LineSearch, origin: Trial, firstStep: number, noise: number) {
    this.origin = origin;
    this.steps = lineSearch(origin, firstStep, noise);
    this.resume(origin);
  }

  record({ cost, slope }: LinePoint): void {
    const trial = { step: this.step as number, cost, slope };
    this.evaluations++;
    if (isUsable(trial)) this.predictedFall = Math.max(this.predictedFall, fallBySlopes(this.origin, trial));
    this.resume(trial);
  }

  private resume(trial: Trial): void {
    const next = this.steps.next(trial);
    this.step = next.done ? undefined : next.value;
    if (next.done) this.end = next.value;
  }
}

function fallBySlopes(origin: Trial, trial: Trial): number {
  if (trial.slope >= 0) return (-origin.slope * secantMinimum(origin, trial)) / 2;
  return -trial.step * Math.max(origin.slope, trial.slope);
}
