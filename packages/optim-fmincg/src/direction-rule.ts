import type { Wolfe } from "./line-search.js";

/** A downhill direction's slope, and the first step to try along it. */
export interface Aim {
  readonly slope: number;
  readonly step: number;
}

/** How a solver chooses where to search. A rule owns its `direction`, and overwrites it at each call. */
export interface DirectionRule {
  readonly wolfe: Wolfe;
  readonly direction: Float64Array;
  /** Forgets earlier steps, and points straight downhill. */
  restart(gradient: Float64Array): Aim;
  /** Turns, after a `step` along `direction` has changed the gradient from `previous`. It may point uphill. */
  turn(gradient: Float64Array, previous: Float64Array, step: number): Aim;
}
