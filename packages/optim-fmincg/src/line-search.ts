import type { LinePoint } from "./problems.js";
import { cubicMinimum, isBetter, isUsable, secantMinimum, type Trial } from "./trial.js";

const MAX_EVALUATIONS = 20;
/** A new trial keeps this share of the bracket between itself and either end. */
const MARGIN = 0.1;

/** The strong Wolfe conditions: φ(t) ≤ φ(0) + c₁·t·φ′(0) and |φ′(t)| ≤ c₂·|φ′(0)|. */
export interface Wolfe {
  readonly c1: number;
  readonly c2: number;
  /** Until a minimum is bracketed, each step is at most this many times the last. */
  readonly growth: number;
}

/**
 * Looks for a step that meets the Wolfe conditions (Nocedal and Wright, algorithms 3.5 and 3.6, as one loop).
 * The caller tries `step` and records what it finds, until there is no step left. Costs that differ by less than
 * `noise` say nothing, and there the slopes alone steer the search.
 */
export class LineSearch {
  private readonly origin: Trial;
  private readonly wolfe: Wolfe;
  private readonly noise: number;
  /** A minimum lies between `low` and `high`, or beyond `low` while there is no `high`. */
  private low: Trial;
  private high: Trial | undefined;
  private found = false;
  /** The best trial, which is the origin if none improved on it. */
  best: Trial;
  /** The step to try, or that would have been tried next. */
  nextStep: number;
  /** The largest fall in cost that the slopes predicted. */
  predictedFall = 0;
  evaluations = 0;

  constructor(origin: Trial, firstStep: number, wolfe: Wolfe, noise: number) {
    this.origin = this.low = this.best = origin;
    this.nextStep = firstStep;
    this.wolfe = wolfe;
    this.noise = noise;
  }

  get step(): number | undefined {
    return this.found || this.evaluations === MAX_EVALUATIONS ? undefined : this.nextStep;
  }

  /** "open": still heading downhill when the evaluations ran out. "blocked": by values that are not finite. */
  get outcome(): "found" | "open" | "blocked" | "failed" {
    return this.found ? "found" : !this.high ? "open" : isUsable(this.high) ? "failed" : "blocked";
  }

  record({ cost, slope }: LinePoint): void {
    const trial = { step: this.nextStep, cost, slope };
    const previous = this.low;
    this.note(trial);
    if (this.fallsEnough(trial)) this.moveTo(trial);
    else this.high = trial;
    if (!this.found) this.nextStep = this.choose(previous);
  }

  private note(trial: Trial): void {
    this.evaluations++;
    if (isBetter(trial, this.best)) this.best = trial;
    if (isUsable(trial)) this.predictedFall = Math.max(this.predictedFall, fallBySlopes(this.origin, trial));
  }

  private fallsEnough(trial: Trial): boolean {
    const { origin, low, wolfe, noise } = this;
    return (
      isUsable(trial) &&
      !(trial.cost > Math.min(low.cost, origin.cost + wolfe.c1 * trial.step * origin.slope) + noise)
    );
  }

  private moveTo(trial: Trial): void {
    this.found = Math.abs(trial.slope) <= -this.wolfe.c2 * this.origin.slope;
    if (trial.slope * Math.sign(trial.step - this.low.step) >= 0) this.high = this.low;
    this.low = trial;
  }

  private choose(previous: Trial): number {
    const { low, high, noise } = this;
    return high ? interpolate(low, high, noise) : extrapolate(previous, low, this.wolfe.growth, noise);
  }
}

function fallBySlopes(origin: Trial, trial: Trial): number {
  if (trial.slope >= 0) return (-origin.slope * secantMinimum(origin, trial)) / 2;
  return -trial.step * Math.max(origin.slope, trial.slope);
}

function estimateMinimum(a: Trial, b: Trial, noise: number): number {
  return Math.abs(a.cost - b.cost) <= noise ? secantMinimum(a, b) : cubicMinimum(a, b);
}

function interpolate(low: Trial, high: Trial, noise: number): number {
  const width = high.step - low.step;
  // A first step that overflows may be too long by many powers of ten, which halving would not undo in time.
  if (!isUsable(high)) return low.step + (low.step === 0 ? MARGIN : 0.5) * width;
  const share = (estimateMinimum(low, high, noise) - low.step) / width;
  return low.step + (Number.isFinite(share) ? Math.min(Math.max(share, MARGIN), 1 - MARGIN) : 0.5) * width;
}

function extrapolate(previous: Trial, low: Trial, growth: number, noise: number): number {
  const estimate = estimateMinimum(previous, low, noise);
  const furthest = Math.min(growth * low.step, Number.MAX_VALUE);
  if (!(estimate > low.step)) return furthest;
  return Math.min(Math.max(estimate, low.step + MARGIN * (low.step - previous.step)), furthest);
}
