// Between models, whose weights are for raw columns, and each problem's θ, which is for scaled ones.
import { fromThetas, toThetas, type Label, type Model } from "@tenfold/classifier";
import { Tensor, type ColumnScaling } from "@tenfold/tensor-core";
import { equalParts } from "./columns.js";
import type { LogisticKind } from "./prepare.js";
import { toRaw, toScaled } from "./scaling.js";

/** Zeros, unless there is a model to start from. */
export function startingThetas(
  kind: LogisticKind,
  outputs: number,
  scaling: ColumnScaling,
  start?: Model,
): Float64Array[] {
  const all = start
    ? toScaled(toThetas(start)[0].data, scaling)
    : new Float64Array(outputs * (scaling.scale.length + 1));
  return equalParts(all, kind === "ova" ? outputs : 1);
}

export function toModel<L extends Label>(
  thetas: readonly Float64Array[],
  scaling: ColumnScaling,
  classes: readonly L[],
  kind: LogisticKind,
): Model<L> {
  const width = scaling.scale.length + 1;
  const values = new Float64Array(thetas.length * thetas[0].length);
  thetas.forEach((theta, k) => values.set(toRaw(theta, scaling), k * theta.length));
  const allTheta = new Tensor(values, [values.length / width, width]);
  return fromThetas([allTheta], { classes, output: kind === "softmax" ? "softmax" : "sigmoid" });
}
