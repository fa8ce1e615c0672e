import type { LineSearch } from "./line-search.js";
import { cubicMinimum, isBetter, isUsable, secantMinimum, type Trial } from "./trial.js";
import { need } from "./validate.js";

const MAX_EVALUATIONS = 20;
/** A new trial keeps this share of the bracket between itself and either end. */
const MARGIN = 0.1;

/** The strong Wolfe conditions: φ(t) ≤ φ(0) + c₁·t·φ′(0) and |φ′(t)| ≤ c₂·|φ′(0)|. */
export interface Wolfe {
  /** Default 1e-4. */
  readonly c1?: number;
  /** Default 0.9. Lower it where trial steps are much cheaper than gradients. */
  readonly c2?: number;
  /** Until a minimum is bracketed, each step is at most this many times the last. Default 10. */
  readonly growth?: number;
  /**
   * Takes the step that meets the conditions even if another had a lower cost, as rounding may give it. The gradient
   * then goes on shrinking after the cost has run out of digits (Hager and Zhang, 2005). Default false.
   */
  readonly trustSlopes?: boolean;
}

/** Looks for a step that meets the Wolfe conditions (Nocedal and Wright, algorithms 3.5 and 3.6, as one loop). */
export function strongWolfe({
  c1 = 1e-4,
  c2 = 0.9,
  growth = 10,
  trustSlopes = false,
}: Wolfe = {}): LineSearch {
  need("strongWolfe", "c1", c1, "between 0 and 1");
  need("strongWolfe", "c2", c2, "between 0 and 1");
  need("strongWolfe", "growth", growth, "above 1");
  return function* (origin, step, noise) {
    // A minimum lies between `low` and `high`, or beyond `low` while there is no `high`.
    let low = origin;
    let high: Trial | undefined;
    let best = origin;
    for (let evaluations = 0; evaluations < MAX_EVALUATIONS; evaluations++) {
      const trial = yield step;
      const previous = low;
      if (isBetter(trial, best)) best = trial;
      const ceiling = Math.min(low.cost, origin.cost + c1 * step * origin.slope) + noise;
      if (!isUsable(trial) || trial.cost > ceiling) high = trial;
      else if (Math.abs(trial.slope) <= -c2 * origin.slope)
        return { outcome: "found", taken: trustSlopes ? trial : best };
      else {
        if (trial.slope * Math.sign(step - low.step) >= 0) high = low;
        low = trial;
      }
      step = high ? interpolate(low, high, noise) : extrapolate(previous, low, growth, noise);
    }
    if (!high) return { outcome: "open", taken: best, nextStep: step };
    return { outcome: isUsable(high) ? "failed" : "blocked", taken: best };
  };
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
