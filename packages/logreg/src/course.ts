// Exercise 3's functions, with the course's names and argument order. Labels run from 1.
import { fromThetas, toThetas } from "@tenfold/classifier";
import { courseLabels } from "@tenfold/classifier";
import {
  assertFinite,
  columnStatistics,
  formatShape,
  Tensor,
  toMatrix,
  toVector,
  withSimd,
  type TensorLike,
} from "@tenfold/tensor-core";
import { mapWithEngine } from "@tenfold/tensor-core/internal";
import { evaluate } from "./objective.js";
import { checkOptions, type LogisticOptions } from "./options.js";
import { train } from "./train.js";

/** 1/(1 + e^−z), of a number or of each entry. */
export function sigmoid(z: number): number;
export function sigmoid(z: TensorLike): Tensor;
export function sigmoid(z: TensorLike): number | Tensor {
  return mapWithEngine(z, "sigmoid: z", (e, Z) => e.activate("sigmoid", Z));
}

/** J and its gradient, for labels of 0 and 1. X comes with its column of ones, whose weight is not penalised. */
export function lrCostFunction(
  theta: TensorLike,
  X: TensorLike,
  y: TensorLike,
  lambda: number,
): { cost: number; gradient: Float64Array } {
  const examples = toMatrix(X, "lrCostFunction: X");
  const weights = toVector(theta, "lrCostFunction: theta");
  const labels = toVector(y, "lrCostFunction: y");
  const { rows: m, columns: n } = examples;
  if (weights.rows !== n || labels.rows !== m) {
    throw new RangeError(
      `lrCostFunction: X is ${formatShape(examples.shape)}, so theta needs ${n} entries and y ${m}, ` +
        `but they have ${weights.rows} and ${labels.rows}. Does X have its column of ones?`,
    );
  }
  const wrong = labels.data.findIndex((label) => !(label >= 0 && label <= 1));
  if (wrong >= 0)
    throw new RangeError(
      `lrCostFunction: y must be 0 or 1, but is ${labels.data[wrong]} in row ${wrong + 1}.`,
    );
  if (!(lambda >= 0)) throw new RangeError(`lrCostFunction: lambda must be 0 or more, but is ${lambda}.`);
  return withSimd({}, (e) => {
    // X's first column does the intercept's job, so the objective's own intercept stays 0.
    const penalties = new Float64Array(n + 1).fill(lambda / m, 2);
    const point = new Float64Array(n + 1);
    point.set(weights.data, 1);
    const data = { X: e.matrix(examples), Y: e.matrix(labels.reshape([m, 1])), m };
    const { cost, gradient } = evaluate({ engine: e, ...data, output: "sigmoid", penalties }, point);
    return { cost, gradient: gradient.slice(1) };
  });
}

/** all_theta, a row for each label from 1 to K, after 50 iterations of fmincg a class. X has no column of ones. */
export async function oneVsAll(
  X: TensorLike,
  y: TensorLike,
  K: number,
  lambda: number,
  options: Pick<
    LogisticOptions<number>,
    "maxIterations" | "engine" | "threads" | "signal" | "onProgress"
  > = {},
): Promise<Tensor<Float64Array>> {
  const examples = toMatrix(X, "oneVsAll: X");
  assertFinite(examples, "oneVsAll: X");
  const labels = courseLabels(y, K, examples.rows, "oneVsAll");
  const classes = Array.from({ length: K }, (_, k) => k + 1);
  const plan = {
    ...options,
    maxIterations: options.maxIterations ?? 50,
    lambda,
    kind: "ova",
    solver: "fmincg",
  } as const;
  checkOptions(plan, "oneVsAll");
  const { model } = await train(
    { X: examples, classes, labels, statistics: columnStatistics(examples, options) },
    plan,
  );
  return toThetas(model)[0];
}

/** For each row of X, the label whose classifier is surest. */
export function predictOneVsAll(allTheta: TensorLike, X: TensorLike): number[] {
  return fromThetas([allTheta]).predict(X);
}
