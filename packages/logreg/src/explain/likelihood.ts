// The maximum-likelihood estimate as statisticians state it: against the first class, and with no column that the ones
// before it add up to. Newton's method finds it, and the inverse of the Hessian there is the estimate's covariance.
import type { TrainingSet } from "@tenfold/classifier";
import { pauseIfDue } from "@tenfold/optim-fmincg";
import { withEngine } from "@tenfold/tensor-core";
import { CholeskyFactors } from "@tenfold/tensor-core/internal";
import { evaluate } from "../objective.js";
import { decrement } from "../optimality/newton-gap.js";
import { fillExact } from "../precondition/exact.js";
import { chooseScaling } from "../precondition/scaling.js";
import { forEachMomentRow } from "../precondition/second-moments.js";
import { loadProblem, rowShares, type Problem } from "../problem.js";

/** A column is aliased if the ones before it leave less than this share of its square unexplained. */
const ALIASED = 1e-10;

/** Newton's method ends within this of the greatest log-likelihood, which is 3e-6 standard errors away. */
const SETTLED = 1e-11;
const MAX_STEPS = 100;

/** A weight that separates rows adds about 1 to their scores with each step, for ever. The others have stopped. */
const RUNNING = 0.01;

export interface Estimate {
  readonly weight: number;
  /** Infinite for a weight that would grow for ever. */
  readonly standardError: number;
}

export interface Likelihood {
  /** The least mean loss. */
  readonly cost: number;
  readonly aliased: number[];
  /** For each class but the first: the intercept, and then each column. Those left out have none. */
  readonly estimates: (Estimate | undefined)[][];
}

/** `omitted` are the columns of reference levels. */
export function maximiseLikelihood(
  set: TrainingSet,
  omitted: readonly number[],
  threads?: number,
): Promise<Likelihood> {
  const scaling = chooseScaling(set, 0);
  for (const j of omitted) scaling.scale[j] = 0;
  const plan = { kind: set.classes.length === 2 ? "binary" : "softmax", lambda: 0, threads } as const;
  return withEngine({ engine: "simd", dtype: "float64", threads }, async (e) => {
    const whole = loadProblem(e, set, scaling, plan);
    const aliased = (await dependentColumns(whole)).filter((j) => !omitted.includes(j));
    e.release(whole.X);
    for (const j of aliased) scaling.scale[j] = 0;
    return { aliased, ...(await newton(loadProblem(e, set, scaling, plan))) };
  });
}

async function dependentColumns(problem: Problem): Promise<number[]> {
  const shares = rowShares(problem);
  const moments = new CholeskyFactors(1, problem.penalties.length, "float64", problem.threads);
  try {
    await forEachMomentRow(problem, [...shares.keys()], shares, (j, first, rest) => {
      moments.row(0, j)[0] = first;
      moments.row(0, j).set(rest, 1);
    });
    await moments.factor(pauseIfDue);
    const left = moments.pivotShares(0);
    return [...problem.scaling.scale.keys()].filter(
      (j) => problem.scaling.scale[j] === 0 || left[j + 1] < ALIASED,
    );
  } finally {
    moments.free();
  }
}

async function newton(problem: Problem): Promise<Omit<Likelihood, "aliased">> {
  const { Y, penalties, sides, m, threads } = problem;
  const size = (sides - 1) * penalties.length;
  // A softmax's first row of θ stays at 0.
  let theta = new Float64Array(Y.columns * penalties.length);
  const fixed = theta.length - size;
  const step = new Float64Array(size);
  for (let steps = 1; ; steps++) {
    const { cost, gradient } = evaluate(problem, theta);
    const hessian = new CholeskyFactors(1, size, "float64", threads);
    try {
      await fillExact(hessian, problem, [theta]);
      await hessian.factor(pauseIfDue);
      hessian.solve([gradient.subarray(fixed)], [0], step);
      const left = m * decrement({ plain: gradient.subarray(fixed), preconditioned: step });
      if (!(left > SETTLED) || steps === MAX_STEPS)
        return { cost, estimates: inOwnUnits(problem, theta.subarray(fixed), step, hessian) };
    } finally {
      hessian.free();
    }
    const from = theta;
    for (let t = 1; t > Number.EPSILON; t /= 2) {
      theta = from.map((value, at) => (at < fixed ? 0 : value - t * step[at - fixed]));
      if (evaluate(problem, theta).cost <= cost * (1 + 1e-12)) break;
    }
  }
}

/** A raw weight is v·θ for some v, and its variance is vᵀ·H⁻¹·v/m. */
function inOwnUnits(
  { scaling: { shift, scale }, set, sides, m }: Problem,
  theta: Float64Array,
  step: Float64Array,
  hessian: CholeskyFactors,
): Likelihood["estimates"] {
  const width = scale.length + 1;
  const solved = new Float64Array(theta.length);
  const estimate = (k: number, j: number): Estimate | undefined => {
    if (j > 0 && scale[j - 1] === 0) return undefined;
    const v = new Float64Array(theta.length);
    v[k * width + j] = j > 0 ? scale[j - 1] : 1;
    if (j === 0) shift.forEach((centre, column) => (v[k * width + column + 1] = -centre * scale[column]));
    const along = (vector: Float64Array): number => v.reduce((sum, value, at) => sum + value * vector[at], 0);
    hessian.solve([v], [0], solved);
    const isRunning = Math.abs(along(step)) * (j > 0 ? set.statistics.largest[j - 1] : 1) > RUNNING;
    return { weight: along(theta), standardError: isRunning ? Infinity : Math.sqrt(along(solved) / m) };
  };
  return Array.from({ length: sides - 1 }, (_, k) => Array.from({ length: width }, (_, j) => estimate(k, j)));
}
