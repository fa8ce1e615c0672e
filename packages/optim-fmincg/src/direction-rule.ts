import type { Wolfe } from "./strong-wolfe.js";
import type { Vectors } from "./vectors.js";

/** The gradient g at a point, and M⁻¹·g. With no preconditioner they are one array. */
export interface Gradient {
  readonly plain: Float64Array;
  readonly preconditioned: Float64Array;
}

/** A downhill direction's slope, and the first step to try along it. */
export interface Aim {
  readonly slope: number;
  readonly step: number;
}

/** One descent's directions. It owns `direction`, and overwrites it at each call. */
export interface Directions {
  readonly direction: Float64Array;
  /** Forgets earlier steps, and points straight downhill. */
  restart(gradient: Gradient): Aim;
  /** Turns, after a `step` along `direction` has changed the gradient from `previous`. It may point uphill. */
  turn(gradient: Gradient, previous: Gradient, step: number): Aim;
}

/** What a descent is on. */
export interface Place {
  /** Its place among the problems of `minimizeTogether`. */
  readonly problem: number;
  /** The solver moves this array with each step. */
  readonly point: Float64Array;
  readonly l1?: Float64Array;
}

/** How a solver chooses where to search. */
export interface DirectionRule {
  /** The line search that suits it, for a caller who names none. */
  readonly wolfe?: Wolfe;
  start(size: number, vectors: Vectors, place: Place): Directions;
}
