import { Tensor } from "@tenfold/tensor-core";
import type { TrainingSet } from "./training-set.js";

/** m in the formulas: a row of weight w counts as w copies. */
export function effectiveRows({ labels, weights }: Pick<TrainingSet, "labels" | "weights">): number {
  return weights ? weights.reduce((sum, weight) => sum + weight, 0) : labels.length;
}

/**
 * The targets Y of a model with this many outputs, and the rows' weights in the same shape.
 * A single output stands for the second of two classes.
 */
export function oneHot(
  { labels, weights }: Pick<TrainingSet, "labels" | "weights">,
  outputs: number,
): { Y: Tensor; weights?: Tensor } {
  const shape = [labels.length, outputs];
  const Y = new Uint8Array(labels.length * outputs);
  if (outputs === 1) Y.set(labels);
  else for (let i = 0; i < labels.length; i++) Y[i * outputs + labels[i]] = 1;
  if (!weights) return { Y: new Tensor(Y, shape) };
  const repeated = new Float64Array(Y.length);
  for (let i = 0; i < labels.length; i++) repeated.fill(weights[i], i * outputs, (i + 1) * outputs);
  return { Y: new Tensor(Y, shape), weights: new Tensor(repeated, shape) };
}
