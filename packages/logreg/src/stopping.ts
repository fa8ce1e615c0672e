// When a fit is near enough to its optimum. A slow fall alone can be a plateau, so it needs a second witness:
// either the penalty's guarantee, or a fresh round that finds nothing more.
import type { ScaledSet } from "./scaled-set.js";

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

/** The iterations until the cost settles, if its falls go on shrinking as they have over the last two windows. */
export function iterationsLeft(costs: readonly number[], tolerance: number): number {
  const window = Math.max(2, Math.floor(costs.length / 4));
  const [first, middle, last] = [2, 1, 0].map((back) => costs[costs.length - 1 - back * window]);
  const shrinking = Math.log((first - middle) / (middle - last));
  return shrinking > 0 ? (window * Math.log((middle - last) / (tolerance * last))) / shrinking : Infinity;
}

/**
 * J curves at least as much as its penalty p, so it can fall by about ½·Σ gⱼ²/pⱼ at most. That needs the intercept to
 * be free of the weights, so g is the gradient that centred columns would have.
 */
export function possibleFall(
  gradients: readonly Float64Array[],
  penalties: Float64Array,
  { statistics, scaling }: ScaledSet,
): number {
  let bound = 0;
  for (const gradient of gradients) {
    for (let row = 0; row < gradient.length; row += penalties.length) {
      for (let j = 1; j < penalties.length; j++) {
        const mean = (statistics.mean[j - 1] - scaling.shift[j - 1]) * scaling.scale[j - 1];
        const g = gradient[row + j] - mean * gradient[row];
        if (g !== 0) bound += g ** 2 / (2 * penalties[j]);
      }
    }
  }
  return bound;
}
