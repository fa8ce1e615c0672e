// How far J can still fall, where the penalty is too weak to say. With d = −H⁻¹·g and u = X̃·d, the probabilities
//
//   Qₖ = Pₖ·(1 + uₖ − P·u)
//
// cancel the gradient exactly. If none is negative they are a point of the dual problem (see penalty-gap.ts), whose
// gap is at most Newton's decrement g·H⁻¹·g. A small decrement alone proves nothing: a row with a huge value lends
// J a curvature that vanishes as soon as the row is fitted. Such a row makes Q negative.
import type { Gradient } from "@tenfold/optim-fmincg";
import { sideScores, type Problem } from "../problem.js";

/** Each Q must keep this share of its P, which leaves room for rounding. */
const KEPT = 0.5;

/**
 * The jitter in H's factor leaves jitter·d of the gradient uncancelled. That is no more than the gradient's own
 * rounding while jitter·d² is under this share of J. Beyond it, columns are too nearly dependent to tell.
 */
const UNSEEN = 1e-15;

export function decrement({ plain, preconditioned }: Gradient): number {
  let sum = 0;
  for (let j = 0; j < plain.length; j++) sum += plain[j] * preconditioned[j];
  return Math.abs(sum);
}

/** A bound on J − J* for one part, whose gradient was preconditioned by its exact Hessian at this very point. */
export function newtonGap(
  problem: Problem,
  theta: Float64Array,
  cost: number,
  gradient: Gradient,
  jitter: Float64Array,
): number {
  const { engine: e, sides } = problem;
  const d = gradient.preconditioned.map((value) => -value);
  if (!d.every((step, j) => jitter[j] * step * step <= UNSEEN * cost)) return Infinity;
  const [P, u] = e.tidy(() =>
    [e.activate("softmax", sideScores(problem, theta)), sideScores(problem, d)].map((A) => e.read(A).data),
  );
  for (let row = 0; row < P.length; row += sides) {
    let mean = 0;
    for (let k = row; k < row + sides; k++) mean += P[k] * u[k];
    for (let k = row; k < row + sides; k++) if (P[k] > 0 && !(1 + u[k] - mean >= KEPT)) return Infinity;
  }
  return decrement(gradient);
}
