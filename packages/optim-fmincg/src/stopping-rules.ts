import type { Gradient } from "./direction-rule.js";
import { STOPS, type Stop } from "./result.js";
import { need } from "./validate.js";

/** Where a descent stands. The solver goes on writing to the arrays. */
export interface Standing {
  /** Its place among the problems of `minimizeTogether`. */
  readonly problem: number;
  readonly point: Float64Array;
  readonly cost: number;
  readonly gradient: Gradient;
  readonly gradientNorm: number;
  /** The cost after each iteration so far. */
  readonly costs: readonly number[];
  readonly start: { readonly cost: number; readonly gradientNorm: number };
  /**
   * What a cost that has stopped falling would mean here: convergence after a sound search, the failure after a
   * failed one straight downhill, and otherwise nothing.
   */
  readonly ifStalled: Stop | undefined;
}

/** When a solver stops, and why. It is asked at the start and after each search. */
export type StoppingRule = (standing: Standing) => Stop | undefined;

/** Stops when ‖gradient‖₂ is at most the tolerance: by default, 1e-9 times the smaller of 1 and the starting norm. */
export function smallGradient(tolerance?: number): StoppingRule {
  need("smallGradient", "tolerance", tolerance, "0 or more");
  return ({ gradientNorm, start }) =>
    gradientNorm <= (tolerance ?? 1e-9 * Math.min(1, start.gradientNorm)) ? STOPS.gradient : undefined;
}

/**
 * Stops when the cost has fallen by less than this share of itself over the last fifth of the iterations
 * (`leastWindow` at least), so that a slow descent must show more.
 */
export function slowFall(tolerance = 1e-10, leastWindow = 5): StoppingRule {
  need("slowFall", "tolerance", tolerance, "0 or more");
  need("slowFall", "leastWindow", leastWindow, "a whole number, 1 or more");
  return ({ costs, cost, start, ifStalled }) => {
    const window = Math.max(leastWindow, Math.floor(costs.length / 5));
    if (costs.length < window) return undefined;
    const earlier = costs.length === window ? start.cost : costs[costs.length - 1 - window];
    return earlier - cost < tolerance * Math.abs(cost) ? ifStalled : undefined;
  };
}

/** Stops when the first of the rules does. */
export function anyOf(...rules: readonly StoppingRule[]): StoppingRule {
  return (standing) => rules.reduce<Stop | undefined>((stop, rule) => stop ?? rule(standing), undefined);
}
