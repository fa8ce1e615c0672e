import { effectiveRows, type Label, type TrainingSet } from "@tenfold/classifier";
import type { ColumnScaling } from "@tenfold/tensor-core";

export interface ScaledSet<L extends Label = Label> extends TrainingSet<L> {
  readonly scaling: ColumnScaling;
}

/** Each row's weight over m. */
export function rowShares(set: TrainingSet): Float64Array {
  const m = effectiveRows(set);
  return set.weights?.map((weight) => weight / m) ?? new Float64Array(set.X.rows).fill(1 / m);
}

/** The variance of the scaled column behind each entry of a row of θ. The intercept's is 0. */
export function scaledVariances({ statistics, scaling }: ScaledSet): Float64Array {
  return new Float64Array(scaling.scale.length + 1).map((_, j) =>
    j === 0 ? 0 : (statistics.deviation[j - 1] * scaling.scale[j - 1]) ** 2,
  );
}

/** In X and its column of ones. */
export function nonzerosOf({ X, statistics }: TrainingSet): number {
  return X.rows * statistics.density.reduce((sum, share) => sum + share, 1);
}
