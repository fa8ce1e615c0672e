// When a fit is near enough to its optimum. A slow fall alone can be a plateau, so it needs a second witness:
// either the penalty's guarantee, or a fresh round that finds nothing more.
import type { LogisticProblems } from "./logistic-problems.js";

/** The guarantee is pessimistic, typically by a hundredfold, so it may exceed the tolerance by this much. */
const GUARANTEE_SLACK = 100;

/**
 * The optimiser's test of the last fifth of the iterations, but on the sum of the problems' costs, which is what
 * counts, and with a window as short as 2, over which the cost may fall no faster than over 5.
 */
export function hasSettled(costs: readonly number[], tolerance: number): boolean {
  const window = Math.max(2, Math.floor(costs.length / 5));
  const last = costs[costs.length - 1];
  return (
    costs.length > window &&
    costs[costs.length - 1 - window] - last < tolerance * Math.min(1, window / 5) * last
  );
}

/** J curves at least as much as its penalty p, so with its intercepts settled it can fall by ½·Σ gⱼ²/pⱼ at most. */
export function isGuaranteed(
  { gradients }: LogisticProblems,
  penalties: Float64Array,
  allowedFall: number,
): boolean {
  let bound = 0;
  for (const gradient of gradients) {
    for (let row = 0; row < gradient.length; row += penalties.length) {
      for (let j = 1; j < penalties.length; j++)
        if (gradient[row + j] !== 0) bound += gradient[row + j] ** 2 / (2 * penalties[j]);
    }
  }
  return bound <= GUARANTEE_SLACK * allowedFall;
}
