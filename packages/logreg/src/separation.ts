// Without a penalty, J has no minimum if some direction in θ helps an example and harms none: the weights grow
// for ever. Either the fitted θ is such a direction (every example is right), or a faint penalty pulls θ back along one.
import type { Matrix, NumericArray, Tensor } from "@tenfold/tensor-core";
import { scaledVariances, type ScaledSet } from "./scaled-set.js";
import { LogisticCost } from "./logistic-cost.js";
import { LogisticProblems } from "./logistic-problems.js";
import { solve, type SolveOptions } from "./solve.js";

/** This penalty on standardised weights holds runaway margins near 13, and barely moves a true optimum. */
const FAINT = 1e-7;

/** A fit that ends with every margin below this has not run away. */
const MODEST = 5;

/** A margin above this no longer counts in the cost, so its growth says nothing. */
const SETTLED = 30;

/** Without the penalty, a runaway margin grows by more than this, and others lose less than this share of that. */
const RUNAWAY = 0.5;
const HARM = 0.002;

/**
 * Whether any of the problems, which ended at `thetas`, has no minimum.
 * Only a fit that converged is probed further, by two more fits from there with the `tight` options.
 */
export async function isSeparated(
  cost: LogisticCost,
  set: ScaledSet,
  thetas: Float64Array[],
  tight: SolveOptions | undefined,
): Promise<boolean> {
  const margins = marginsAt(cost, thetas);
  if (margins.some((problem) => problem.every((margin) => margin > 0))) return true;
  if (!tight || margins.every((problem) => problem.every((margin) => margin < MODEST))) return false;

  const settle = async (penalty: number): Promise<number[][]> => {
    const penalties = scaledVariances(set).map((variance) => penalty * variance);
    const penalised = new LogisticCost(cost.engine, { ...cost.data, penalties });
    const problems = new LogisticProblems(penalised, thetas);
    await solve(penalised, problems, set, tight);
    return marginsAt(cost, problems.thetas);
  };
  const [free, held] = [await settle(0), await settle(FAINT)];
  return held.some((before, k) => runsAway(before, free[k]));
}

function marginsAt(cost: LogisticCost, thetas: readonly Float64Array[]): number[][] {
  const { engine: e, data } = cost;
  const read = (A: Matrix): Tensor =>
    e.read(A).reshape([thetas.length, (A.rows * A.columns) / thetas.length]);
  const [Z, Y, weights] = [
    e.tidy(() => read(cost.scores(thetas))),
    read(data.Y),
    data.weights && read(data.weights),
  ];
  const width = data.output === "softmax" ? data.Y.columns : 1;
  return thetas.map((_, k) => marginsOf(width, Z.row(k), Y.row(k), weights?.row(k)));
}

function runsAway(before: readonly number[], after: readonly number[]): boolean {
  let gain = 0;
  let harm = 0;
  after.forEach((margin, i) => {
    gain = Math.max(gain, Math.min(margin, SETTLED) - before[i]);
    if (margin < SETTLED) harm = Math.max(harm, before[i] - margin);
  });
  return gain > RUNAWAY && harm < HARM * gain;
}

/** How far each example's score is on the right side: of 0 for a sigmoid, or of each other class for a softmax. */
function marginsOf(width: number, z: NumericArray, y: NumericArray, weights?: NumericArray): number[] {
  const result: number[] = [];
  for (let row = 0; row < z.length; row += width) {
    if (weights?.[row] === 0) continue;
    if (width === 1) result.push(y[row] ? z[row] : -z[row]);
    else
      for (let k = row, label = y.indexOf(1, row); k < row + width; k++)
        if (k !== label) result.push(z[label] - z[k]);
  }
  return result;
}
