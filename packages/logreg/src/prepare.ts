import { effectiveRows, oneHot, type TrainingSet } from "@tenfold/classifier";
import type { Tensor, ColumnScaling, Engine, Matrix } from "@tenfold/tensor-core";
import { splitColumns } from "./columns.js";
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
  const split = (values: Tensor): Matrix[] =>
    e.tidy(() => splitColumns(e, e.matrix(values), kind === "ova" ? outputs : 1).map((part) => e.keep(part)));
  const { Y, weights } = oneHot(set, outputs);
  const rowWeights = weights && split(weights);
  return new LogisticCost(e, {
    X: e.examples(set.X, scaling),
    output: kind === "softmax" ? "softmax" : "sigmoid",
    targets: split(Y).map((part, k) => ({ Y: part, weights: rowWeights?.[k] })),
    m,
    penalties: penalties(scaling, lambda / m),
  });
}
