// The first preconditioner: columns of about equal curvature, which float32 can also hold well.
import type { TrainingSet } from "@tenfold/classifier";
import { effectiveRows } from "@tenfold/classifier";
import type { ColumnScaling } from "@tenfold/tensor-core";

/** A typical value of p·(1 − p), the loss's curvature, averaged over the rows and classes of a fitted model. */
export const TYPICAL_CURVATURE = 0.005;

/** Data with more nonzeros than this gains nothing from skipping zeros, so it may as well be centred. */
const DENSE = 0.55;

/** A mean this many times a column's smallest value, as one huge value makes it, would round that value's digits away. */
const DWARFING = 1e6;

/** In wide data, columns up to this many times the common scale take it too: any other one upsets that evenness. */
const ALIKE = 3;

export function chooseScaling(set: TrainingSet, lambda: number): ColumnScaling {
  const { mean, deviation, density, smallest } = set.statistics;
  const { rows, columns } = set.X;
  const isDense = density.reduce((sum, share) => sum + share, 0) > DENSE * columns;
  const isCentred = (size: number, j: number): boolean =>
    (isDense || size > 2 * deviation[j]) && size < DWARFING * smallest[j];
  // Beyond as many columns as there are rows, only the penalty curves J, and one common scale keeps that even.
  const spanning = columns > rows && lambda > 0 ? deviation.slice().sort()[columns - rows] : 0;
  const floor = Math.max(spanning, Math.sqrt(lambda / effectiveRows(set) / TYPICAL_CURVATURE));
  return {
    shift: mean.map((centre, j) => (isCentred(Math.abs(centre), j) ? centre : 0)),
    // A constant column only repeats the intercept, so it gets no weight.
    scale: deviation.map((spread) =>
      spread === 0 ? 0 : 1 / Math.max(spanning > 0 ? spread / ALIKE : spread, floor),
    ),
  };
}
