// A lower bound on J* where the penalty has an L1 term. With Q from balance.ts, and r the loss's gradient under Q,
//
//   J* ≥ mean entropy(Q) − Σ (|rⱼ| − l1ⱼ)₊²/(2·penaltyⱼ).
//
// Where there is no squared penalty, the sum is finite only if no |rⱼ| passes l1ⱼ. Moving Q to Y + s·(Q − Y) scales r
// by s, and keeps it a point of the dual problem.
import { weighedRows } from "../objective.js";
import { rowShares, type Problem } from "../problem.js";
import { equalParts, joinParts } from "../rows.js";
import { balance } from "./balance.js";
import { ROUNDOFF } from "./penalty-gap.js";

/** The bound for each part. It takes about as long as two iterations. */
export async function l1Floors(problem: Problem, thetas: readonly Float64Array[]): Promise<number[]> {
  const { engine: e, m, parts } = problem;
  const { E, divergences } = await balance(problem, joinParts(thetas));
  const sums = e.tidy(() => weighedRows(problem, E));
  const errors = e.read(E).data;
  e.release(E);
  return equalParts(sums, parts).map((own, part) => {
    if (divergences[part] === Infinity) return 0;
    // Scaled columns are of about unit size, so rounding X moves each rⱼ by about one roundoff.
    const r = own.map((sum) => Math.abs(sum) / m + ROUNDOFF[e.dtype]);
    const bound = (s: number): number => {
      const excess = conjugate(problem, r, s);
      return excess < Infinity ? entropy(problem, errors, part, s) - excess : 0;
    };
    return Math.max(bound(1), bound(feasibleShare(problem, r)));
  });
}

/** Near what `l1Floors` would leave of one part's J, from its smooth gradient and with no pass over X. */
export function foreseeL1Gap(problem: Problem, theta: Float64Array, g: Float64Array, cost: number): number {
  const { penalties, l1 } = problem;
  const r = g.map((value, at) => value - penalties[at % l1.length] * theta[at]);
  const gap = (s: number): number => {
    let sum = conjugate(problem, r, s) + (1 - s) ** 2 * cost;
    for (let at = 0; at < theta.length; at++) {
      const [w, j] = [theta[at], at % l1.length];
      if (w !== 0 && j > 0) sum += l1[j] * Math.abs(w) + (penalties[j] * w * w) / 2 + s * r[at] * w;
    }
    return Math.abs(sum);
  };
  return Math.min(gap(1), gap(feasibleShare(problem, r)));
}

/** The largest s, up to 1, at which no s·|rⱼ| passes l1ⱼ. Intercepts and constant columns have no l1, and no say. */
function feasibleShare({ l1 }: Problem, r: Float64Array): number {
  let s = 1;
  for (let row = 0; row < r.length; row += l1.length) {
    for (let j = 1; j < l1.length; j++) if (l1[j] > 0) s = Math.min(s, l1[j] / Math.abs(r[row + j]));
  }
  return s * (1 - 2 * Number.EPSILON);
}

function conjugate({ l1, penalties }: Problem, r: Float64Array, s: number): number {
  let sum = 0;
  for (let row = 0; row < r.length; row += l1.length) {
    for (let j = 1; j < l1.length; j++) {
      const excess = s * Math.abs(r[row + j]) - l1[j];
      if (excess > 0 && l1[j] > 0) sum += (excess * excess) / (2 * penalties[j]);
    }
  }
  return sum;
}

/** Of Y + s·(Q − Y). An error's size is Q where Y is 0 and 1 − Q where it is 1, so that small ones keep their digits. */
function entropy(problem: Problem, errors: ArrayLike<number>, part: number, s: number): number {
  const { Y, output, set, m } = problem;
  const shares = rowShares(problem);
  const small = (q: number): number => (q > 0 ? -q * Math.log(q) : 0);
  const large = (q: number): number => (q < 1 ? -(1 - q) * Math.log1p(-q) : 0);
  let sum = 0;
  for (let i = 0; i < shares.length; i++) {
    const size = (k: number): number => (s * Math.abs(errors[i * Y.columns + k])) / (shares[i] * m);
    let own = output === "sigmoid" ? small(size(part)) + large(size(part)) : 0;
    for (let k = 0; k < Y.columns && output === "softmax"; k++)
      own += (k === set.labels[i] ? large : small)(size(k));
    sum += shares[i] * own;
  }
  return sum;
}
