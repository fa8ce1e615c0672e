// Without a penalty, J has no minimum if some direction in θ helps an example and harms none: the weights grow
// for ever. Either the fitted θ is such a direction (every example is right), or the last stretch of the descent is.
import type { Matrix, NumericArray, Tensor } from "@tenfold/tensor-core";
import type { LogisticCost } from "./logistic-cost.js";

/** The last stretch starts where the cost was this share above its final value. */
const STRETCH = 1e-7;

/** A margin above this no longer counts in the cost, so its growth says nothing. */
const SETTLED = 30;

/** In the last stretch, a runaway margin grows by more than this, and others lose less than this share of that. */
const RUNAWAY = 0.5;
const HARM = 0.01;

export class SeparationWatch {
  private readonly trail: { cost: number; thetas: Float64Array[] }[] = [];

  record(cost: number, thetas: readonly Float64Array[]): void {
    const { trail } = this;
    if (trail.length > 0 && trail[trail.length - 1].cost - cost < (STRETCH / 10) * cost) return;
    trail.push({ cost, thetas: thetas.map((theta) => theta.slice()) });
    while (trail.length > 1 && trail[1].cost - cost > STRETCH * cost) trail.shift();
  }

  /** Whether any of the problems, which ended at `thetas`, has no minimum. */
  separated(cost: LogisticCost, thetas: readonly Float64Array[]): boolean {
    const { engine: e, data } = cost;
    const read = (A: Matrix): Tensor =>
      e.read(A).reshape([thetas.length, (A.rows * A.columns) / thetas.length]);
    const [before, after] = [this.trail[0]?.thetas ?? thetas, thetas].map((point) =>
      e.tidy(() => read(cost.scores(point))),
    );
    const [Y, weights] = [read(data.Y), data.weights && read(data.weights)];
    const width = data.output === "softmax" ? data.Y.columns : 1;
    return thetas.some((_, k) => {
      const [from, to] = [before, after].map((Z) => margins(width, Z.row(k), Y.row(k), weights?.row(k)));
      return runsAway(from, to);
    });
  }
}

function runsAway(before: readonly number[], after: readonly number[]): boolean {
  let gain = 0;
  let harm = 0;
  after.forEach((margin, i) => {
    if (before[i] < SETTLED) gain = Math.max(gain, margin - before[i]);
    if (margin < SETTLED) harm = Math.max(harm, before[i] - margin);
  });
  return after.every((margin) => margin > 0) || (gain > RUNAWAY && harm < HARM * gain);
}

/** How far each example's score is on the right side: of 0 for a sigmoid, or of each other class for a softmax. */
function margins(width: number, z: NumericArray, y: NumericArray, weights?: NumericArray): number[] {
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
