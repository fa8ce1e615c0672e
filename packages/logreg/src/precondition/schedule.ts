// Which estimate of the Hessian each round of a fit takes. One is worth about as many iterations as it costs.
// Shapes alone decide, so a fit is the same on any machine.
import type { Problem } from "../problem.js";

/** Wider data starts with only its steepest directions corrected for. */
const FIRST_FACTORED = 1024;

/** The largest side of a factor, and the most entries in all of a round's factors. */
const FACTORS = { side: 4097, entries: 2 ** 25 };

/** With fewer values in a column, on average, correcting for those directions costs more than a pass over X. */
const STEEPEST_VALUES = 64;

/** One Hessian for all outputs helps less, so it stands in only for those that would take this many iterations. */
const OWN_PRICE = 150;

/** By about this many iterations, each output's h has gathered on its boundary. */
const SETTLING = 10;

/** A sample's damping is at first the greatest curvature that a row can have, and keeps this share of it each round. */
const DAMPING = { first: 0.25, kept: 0.7 };

/** Rough times in nanoseconds: of a vector's multiply-add, of handling one value, and of a call on the engine. */
const TIME = { vector: 0.25, value: 3, call: 200_000 };

export interface Sampled {
  /** Which h to take: one that is typical of any fit, the outputs' mean, or each output's own. */
  readonly kind: "typical" | "mean" | "own";
  /** About how many rows to read for each Hessian. */
  readonly rows: number;
  /**
   * Each column is held as if by one more row, with its largest value and this curvature. Where the penalty is weak,
   * a direction that the sample missed would otherwise take over every step.
   */
  readonly damping: number;
}

export type Estimate =
  Sampled | { readonly kind: "none" } | { readonly kind: "steepest" } | { readonly kind: "exact" };

export interface Round {
  readonly estimate: Estimate;
  /** It runs at least this many iterations, unless it converges. */
  readonly length: number;
  /** The iterations that the next round's estimate is worth. */
  readonly price: number;
}

const damping = (round: number): number => DAMPING.first * DAMPING.kept ** round;

export const canFactor = (count: number, side: number): boolean =>
  side <= FACTORS.side && count * side ** 2 <= FACTORS.entries;

/** Float32's rounding would hide a Hessian's flattest directions, which are what a proof must see. */
export const canBeExact = ({ engine, parts, Y, penalties }: Problem): boolean =>
  engine.dtype === "float64" && canFactor(parts, (Y.columns / parts) * penalties.length);

/** The plan for a round, counted from 0, after so many iterations. */
export function planRound(problem: Problem, round: number, done: number): Round {
  const { price } = later(problem, round + 1, done);
  const length = Math.max(SETTLING * 1.2 ** round, 0.7 * price);
  return { estimate: round === 0 ? first(problem) : later(problem, round, done).estimate, length, price };
}

/** The same for a fit with an L1 term, whose coordinate descent reads the whole estimate many times an iteration. */
export function planL1Round(problem: Problem, round: number, done: number): Round {
  const { X, Y, parts, penalties } = problem;
  const length = SETTLING * 1.2 ** round;
  const none = { estimate: { kind: "none" }, length: 5 * length, price: 0 } as const;
  if (X.columns > FIRST_FACTORED) return none;
  const { estimate, price } = later(problem, round + 1, done);
  if (estimate.kind === "exact" && (Y.columns / parts) * penalties.length <= FIRST_FACTORED)
    return { estimate, length: Math.max(2, Math.min(length, price)), price };
  const { kind, rows } = "rows" in estimate ? estimate : ({ kind: "own", rows: X.rows } as const);
  return {
    estimate: { kind, rows: rows, damping: damping(round) },
    length: Math.max(4, Math.min(length, price)),
    price,
  };
}

function first(problem: Problem): Estimate {
  const { columns } = problem.X;
  if (columns <= FIRST_FACTORED)
    return { kind: "typical", rows: prices(problem).sharedRows, damping: damping(0) };
  return { kind: nonzerosInRow(problem) * problem.X.rows >= STEEPEST_VALUES * columns ? "steepest" : "none" };
}

function later(problem: Problem, round: number, done: number): { estimate: Estimate; price: number } {
  const { X, Y, parts, sides } = problem;
  const outputs = Y.columns;
  // Starting afresh gains nothing but a chance to see that the fit has stalled.
  if (!canFactor(1, X.columns + 1)) return { estimate: first(problem), price: Math.max(OWN_PRICE, done) };
  const { moments, factor, sharedRows, ownRows } = prices(problem);
  const exact = parts * (((sides * (sides - 1)) / 2) * moments(X.rows) + factor(outputs / parts));
  if (canBeExact(problem) && exact <= Math.max(SETTLING, done))
    return { estimate: { kind: "exact" }, price: exact };
  // A fit that needs yet another round is a hard one, and repays more rows.
  const rows = Math.min(round, 4) * ownRows;
  const own = outputs * (moments(rows) + factor(1));
  if (outputs === 1 || (canFactor(outputs, X.columns + 1) && own <= Math.max(OWN_PRICE, done)))
    return { estimate: { kind: "own", rows, damping: damping(round) }, price: own };
  return {
    estimate: { kind: "mean", rows: 3 * sharedRows, damping: damping(round) },
    price: OWN_PRICE + moments(3 * sharedRows) + factor(1),
  };
}

interface Prices {
  /** In iterations: of the second moments of so many rows, and of factoring a matrix of so many outputs. */
  moments(rows: number): number;
  factor(outputs: number): number;
  /** The sample for a Hessian that all outputs share, and for each output's own. */
  readonly sharedRows: number;
  readonly ownRows: number;
}

function prices(problem: Problem): Prices {
  const { rows, columns } = problem.X;
  const outputs = problem.Y.columns;
  const filled = nonzerosInRow(problem);
  const iteration =
    rows * (2 * filled * (Math.ceil(outputs / 4) + 1) * TIME.vector + outputs * TIME.value) + TIME.call;
  const perRow = (filled * ((columns / 8) * TIME.vector + TIME.value)) / iteration;
  // What so many iterations would pay for, from 2 to `most` rows a column. Narrow data is cheap, and counts as 500.
  const rowsFor = (iterations: number, most: number): number =>
    Math.ceil(Math.max(2 * columns, Math.min(iterations / perRow, most * Math.max(columns, 500))));
  return {
    moments: (sample) => (rows * TIME.value + TIME.call) / iteration + Math.min(rows, sample) * perRow,
    factor: (blocks) => (((blocks * columns) ** 3 / 24) * TIME.vector) / iteration,
    sharedRows: rowsFor(0.5, 8),
    ownRows: rowsFor(5 / outputs, 24),
  };
}

/** On average, with the intercept's 1. */
const nonzerosInRow = ({ set }: Problem): number =>
  set.statistics.density.reduce((sum, share) => sum + share, 1);
