import type { Line } from "./problems.js";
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

export interface Search {
  /** "open": still heading downhill when the evaluations ran out. "blocked": by values that are not finite. */
  readonly outcome: "found" | "open" | "blocked" | "failed";
  /** The best trial, which is the origin if none improved on it. */
  readonly best: Trial;
  /** The step that would have been tried next. */
  readonly nextStep: number;
  /** The largest fall in cost that the slopes predicted. */
  readonly predictedFall: number;
  readonly evaluations: number;
}

/**
 * Looks for a step that meets the Wolfe conditions (Nocedal and Wright, algorithms 3.5 and 3.6, as one loop).
 * Costs that differ by less than `noise` say nothing, and there the slopes alone steer the search.
 */
export function searchLine(
  line: Line,
  origin: Trial,
  firstStep: number,
  wolfe: Wolfe,
  noise: number,
): Search {
  // A minimum lies between `low` and `high`, or beyond `low` while there is no `high`.
  let low = origin;
  let high: Trial | undefined;
  let best = origin;
  let step = firstStep;
  let predictedFall = 0;
  let evaluations = 0;
  let found = false;

  while (!found && evaluations < MAX_EVALUATIONS) {
    const { cost, slope } = line(step);
    const trial = { step, cost, slope };
    evaluations++;
    if (isBetter(trial, best)) best = trial;
    if (isUsable(trial)) predictedFall = Math.max(predictedFall, fallBySlopes(origin, trial));

    const previous = low;
    const ceiling = Math.min(low.cost, origin.cost + wolfe.c1 * step * origin.slope) + noise;
    if (!isUsable(trial) || cost > ceiling) high = trial;
    else {
      found = Math.abs(slope) <= -wolfe.c2 * origin.slope;
      if (slope * Math.sign(step - low.step) >= 0) high = low;
      low = trial;
    }
    step = high ? interpolate(low, high, noise) : extrapolate(previous, low, wolfe.growth, noise);
  }
  const outcome = found ? "found" : !high ? "open" : isUsable(high) ? "failed" : "blocked";
  return { outcome, best, nextStep: step, predictedFall, evaluations };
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
