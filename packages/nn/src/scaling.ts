import type { TrainingSet } from "@tenfold/classifier";
import { isSmooth } from "@tenfold/classifier/internal";
import type { ColumnScaling, Examples } from "@tenfold/tensor-core";
import { sampleRows } from "@tenfold/tensor-core/internal";

/** Below this share of nonzeros, a column keeps its zeros, which mean "absent" and which products skip. */
export const SPARSE = 0.5;

/** Enough rows to tell pictures from a table. */
const SAMPLE = 64;

export const arePictures = (X: Examples): boolean => isSmooth(sampleRows(X, SAMPLE));

/**
 * Brings every column to about unit size. Most are standardised. Pixels share one factor, which is 1 if they are
 * near 0–1 already, since standardising would magnify the rarely inked ones. A table's columns never share one,
 * since it would erase those in smaller units.
 */
export function chooseScaling({ X, statistics }: TrainingSet): ColumnScaling {
  const { mean, deviation, density, largest } = statistics;
  const n = mean.length;
  const range = largest.reduce((a, b) => Math.max(a, b));
  const spans = (j: number): boolean => largest[j] >= range / 2 && Math.abs(mean[j]) <= 3 * deviation[j];
  const sparse = density.reduce((sum, share) => sum + share) < 1.2 * SPARSE * n;
  const oneUnit = sparse && mean.filter((_, j) => spans(j)).length >= n / 5 && arePictures(X);

  const shift = new Float64Array(n);
  const scale = new Float64Array(n);
  for (let j = 0; j < n; j++) {
    if (oneUnit && (spans(j) || density[j] < 0.95)) scale[j] = range > 0.5 && range < 2 ? 1 : 1 / range;
    else if (deviation[j] === 0) shift[j] = mean[j];
    else if (density[j] < SPARSE) scale[j] = Math.sqrt(density[j]) / Math.hypot(mean[j], deviation[j]);
    else [shift[j], scale[j]] = [mean[j], 1 / deviation[j]];
  }
  return { shift, scale };
}
