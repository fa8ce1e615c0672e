import { effectiveRows, oneHot, type TrainingSet } from "@tenfold/classifier";
import type { ColumnScaling, Engine, Matrix } from "@tenfold/tensor-core";
import type { Targets, Units } from "./backpropagation.js";
import type { Sizes } from "./parameters.js";

export interface Architecture extends Units {
  readonly sizes: Sizes;
}

export interface NetworkData extends Targets {
  readonly X: Matrix;
  /** The number of examples, or the sum of their weights. */
  readonly m: number;
}

/** Copies a training set into the engine. Only a fit, which brings a scaling, reads X often enough to repay packing it. */
export function loadData(
  e: Engine,
  set: Pick<TrainingSet, "X" | "labels" | "weights">,
  { sizes }: Architecture,
  scaling?: ColumnScaling,
): NetworkData {
  const { Y, weights } = oneHot(set, sizes[sizes.length - 1]);
  return {
    X: scaling ? e.examples(set.X, scaling) : e.matrix(set.X),
    Y: e.matrix(Y),
    weights: weights && e.matrix(weights),
    m: effectiveRows(set),
  };
}

export type Batch = Omit<NetworkData, "m">;

/** `ahead` is for a batch that a later step will learn from. */
export function selectBatch(
  e: Engine,
  { X, Y, weights }: NetworkData,
  rows: Int32Array,
  { ahead = false } = {},
): Batch {
  return {
    X: e.selectRows(X, rows, { ahead }),
    Y: e.selectRows(Y, rows),
    weights: weights && e.selectRows(weights, rows),
  };
}
