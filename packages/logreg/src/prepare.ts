import { effectiveRows, oneHot, type TrainingSet } from "@tenfold/classifier";
import type { Tensor, ColumnScaling, Engine, Matrix } from "@tenfold/tensor-core";
import { regroup } from "./columns.js";
import { LogisticCost } from "./logistic-cost.js";
import { penalties } from "./scaling.js";

export type LogisticKind = "binary" | "ova" | "softmax";

/** Copies a training set into the engine, as the cost of one kind of model. */
export function prepareCost(
  e: Engine,
  set: TrainingSet,
  kind: LogisticKind,
  lambda: number,
  scaling: ColumnScaling,
): LogisticCost {
  const m = effectiveRows(set);
  const outputs = kind === "binary" ? 1 : set.classes.length;
  const output = kind === "softmax" ? "softmax" : "sigmoid";
  const load = (values: Tensor): Matrix => e.tidy(() => e.keep(regroup(e, output, e.matrix(values))));
  const { Y, weights } = oneHot(set, outputs);
  return new LogisticCost(e, {
    X: e.examples(set.X, scaling),
    output,
    Y: load(Y),
    weights: weights && load(weights),
    m,
    penalties: penalties(scaling, lambda / m),
  });
}
