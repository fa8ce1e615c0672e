import type { Values } from "./shaped.js";
import { combine } from "./vectors.js";

/** A function's value and gradient at one point. */
export interface Evaluation<Gradient = ArrayLike<number>> {
  readonly cost: number;
  readonly gradient: Gradient;
}

/** A smooth function to minimise. It must not change `x` or keep it. */
export type Objective<Point = Float64Array> = (x: Point) => Evaluation<Values>;

/** One problem's next search: from `point`, along `direction`. The solver reuses both arrays after `advance`. */
export interface Move {
  readonly problem: number;
  readonly point: Float64Array;
  readonly direction: Float64Array;
  /** φ(0) and φ′(0). */
  readonly cost: number;
  readonly slope: number;
}

/** Writes the point that a step along a move reaches. */
export function stepAlong({ point, direction }: Move, step: number, into: Float64Array): void {
  combine(into, 1, point, step, direction);
}

/** φ(t) = f(point + t·direction), and its slope φ′(t). */
export interface LinePoint {
  readonly cost: number;
  readonly slope: number;
}

export type Line = (step: number) => LinePoint;

/** All the moves' lines, tried at once. A line whose search has ended has no step, and needs no answer. */
export type Lines = (steps: readonly (number | undefined)[]) => readonly (LinePoint | undefined)[];

export function asLines(lines: Line[] | Lines): Lines {
  if (!Array.isArray(lines)) return lines;
  return (steps) => steps.map((step, i) => (step === undefined ? step : lines[i](step)));
}

/**
 * Independent problems that are cheaper together than apart, or cheaper along a line than at arbitrary points.
 * The solver calls `start` once, then `lines` and `advance` in turn, with the problems that are still running.
 */
export interface Problems {
  /** Evaluates every problem at its starting point. */
  start(points: readonly Float64Array[]): Evaluation[];
  /** Restricts each problem to its search line. A move's point is where the last `advance` left that problem. */
  lines(moves: readonly Move[]): Line[] | Lines;
  /**
   * Takes one step along each of the last lines (0 to stay), and returns the gradients there.
   * A step is one that was tried on its line, but need not be the last. The solver copies the gradients.
   */
  advance(steps: readonly number[]): ArrayLike<number>[];
}
