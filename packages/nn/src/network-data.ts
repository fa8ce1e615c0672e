import { effectiveRows, oneHot, type TrainingSet } from "@tenfold/classifier";
import type { Units } from "@tenfold/classifier/internal";
import type { Engine, Matrix, Output, PackedExamples } from "@tenfold/tensor-core";
import type { Sizes } from "./parameters.js";

/** Examples with their targets, and the rows' weights in the targets' shape. */
export interface Batch {
  readonly X: Matrix | PackedExamples;
  readonly Y: Matrix;
  readonly weights?: Matrix;
}

export interface NetworkData extends Batch {
  /** The number of examples, or the sum of their weights. */
  readonly m: number;
}

/** All that J depends on, but the parameters. */
export interface Objective extends Units {
  readonly engine: Engine;
  readonly sizes: Sizes;
  readonly output: Output;
  readonly lambda: number;
  readonly data: NetworkData;
}

/** Copies the targets of X's rows into the engine. */
export function withTargets(
  e: Engine,
  X: Batch["X"],
  set: Pick<TrainingSet, "labels" | "weights">,
  outputs: number,
): NetworkData {
  const { Y, weights } = oneHot(set, outputs);
  return { X, Y: e.matrix(Y), weights: weights && e.matrix(weights), m: effectiveRows(set) };
}

/** `ahead` is for a batch that a later step will learn from. */
export function selectBatch({ engine: e, data }: Objective, rows: Int32Array, { ahead = false } = {}): Batch {
  return {
    X: e.selectRows(data.X, rows, { ahead }),
    Y: e.selectRows(data.Y, rows),
    weights: data.weights && e.selectRows(data.weights, rows),
  };
}
