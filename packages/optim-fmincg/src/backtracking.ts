import type { LineSearch } from "./line-search.js";
import { isUsable } from "./trial.js";
import { need } from "./validate.js";

const MAX_EVALUATIONS = 40;

/** Shortens the first step until φ(t) ≤ φ(0) + c₁·t·φ′(0) (Armijo). It reads no slope but the first, so φ may have kinks. */
export function backtracking(c1 = 1e-4): LineSearch {
  need("backtracking", "c1", c1, "between 0 and 1");
  return function* (origin, step, noise) {
    let trial = origin;
    for (let evaluations = 0; evaluations < MAX_EVALUATIONS && origin.slope < 0; evaluations++) {
      trial = yield step;
      const [fall, foreseen] = [origin.cost - trial.cost, -step * origin.slope];
      // Only the first step gets the benefit of the doubt: a short enough one is within the noise even uphill.
      const least = c1 * foreseen + (evaluations === 0 ? -noise : noise);
      if (isUsable(trial) && fall >= least) return { outcome: "found", taken: trial };
      // To the lowest point of the parabola through both ends, within limits.
      step *= Math.min(0.5, Math.max(0.1, foreseen / (2 * (foreseen - fall)) || 0));
    }
    return { outcome: isUsable(trial) ? "failed" : "blocked", taken: origin };
  };
}
