import type { Accuracy } from "./judge.js";
import { namer, type Names } from "./names.js";
import { costOf, type Cost, type Objective } from "./objective.js";
import { copyPoint, gradientValues, like, shapeOf, type Point, type Received } from "./point.js";
import { Probe } from "./probe.js";
import { report, type GradientCheck } from "./report.js";
import { surveyDirections, surveyEntries } from "./survey.js";

const CALLER = "checkGradient";

export interface CheckOptions<X = Float64Array> {
  /** Default: `x[0]`, `x[1]` and so on, or `x[0][0]` for a matrix. */
  readonly names?: Names;
  /** Check this many random directions in place of every entry, at two evaluations each whatever the size of x. */
  readonly directions?: number;
  /** Chooses the directions. Default: 0. */
  readonly seed?: number;
  /** The same cost without its gradient, where that is cheaper. */
  readonly cost?: Cost<X>;
  /** The cost's relative rounding error. Default: float32's if the gradient is a Float32Array, else float64's. */
  readonly precision?: number;
  /** Multiplied by |x| where that is above 1. Default: the course's 1e-4, or 5e-3 in float32. */
  readonly step?: number;
  /** The relative error allowed in each entry, beyond rounding. Default: about 1e-6, or 1e-3 in float32. */
  readonly tolerance?: number;
}

/** Compares the gradient that `f` gives at `x` with central differences of its cost. */
export function checkGradient<X extends Point>(
  f: Objective<Received<X>>,
  x: X,
  options: CheckOptions<Received<X>> = {},
): GradientCheck {
  const { directions, seed = 0, cost: costOnly = f } = options;
  if (directions !== undefined && !(Number.isInteger(directions) && directions > 0)) {
    throw new RangeError(`${CALLER}: directions must be a whole number above 0, but is ${directions}.`);
  }
  const point = copyPoint(x, CALLER);
  const nameOf = namer(options.names, shapeOf(x) ?? [point.length]);

  const evaluation = f(like(x, point.slice()));
  const cost = costOf(evaluation, CALLER);
  if (!Number.isFinite(cost))
    throw new RangeError(`${CALLER}: the cost at x is ${cost}, so it has no gradient.`);
  const gradient = gradientValues(evaluation.gradient, x, CALLER);

  const accuracy = resolveAccuracy(options, gradient instanceof Float32Array);
  const probe = new Probe(
    (at) => costOf(costOnly(like(x, at)), CALLER),
    point,
    cost,
    new Float64Array(gradient),
    accuracy,
  );
  const survey = directions ? surveyDirections(probe, directions, seed) : surveyEntries(probe);
  return report(survey, nameOf, probe.evaluations + 1);
}

/** For tests in any framework: throws, naming the worst entry, unless `checkGradient` is satisfied. */
export function assertGradient<X extends Point>(
  f: Objective<Received<X>>,
  x: X,
  options?: CheckOptions<Received<X>>,
): GradientCheck {
  const check = checkGradient(f, x, options);
  if (!check.ok) throw new Error(check.message, { cause: check });
  return check;
}

function resolveAccuracy(options: CheckOptions<never>, isFloat32: boolean): Accuracy {
  const { precision = isFloat32 ? 2 ** -23 : Number.EPSILON } = options;
  // At the cube root of the precision, a central difference's rounding and truncation errors balance.
  const { step = Math.max(1e-4, Math.cbrt(precision)), tolerance = Math.cbrt(precision) / 5 } = options;
  const accuracy = { precision, step, tolerance };
  for (const [name, value] of Object.entries(accuracy)) {
    if (!(value > 0 && value < Infinity))
      throw new RangeError(`${CALLER}: ${name} must be above 0, but is ${value}.`);
  }
  return accuracy;
}
