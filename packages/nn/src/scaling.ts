import type { ColumnScaling, ColumnStatistics } from "@tenfold/tensor-core";
import type { LayerView } from "./parameters.js";

/** Below this share of nonzeros, a column keeps its zeros, which mean "absent" and which products skip. */
const SPARSE = 0.5;

/** Sparse data with this many columns, a fifth of which span the same range, is in one unit, as pixels are. */
const MANY = 64;

/**
 * Brings every column to about unit size. Most are standardised. Pixels share one factor, which is 1 if they are
 * near 0–1 already, since standardising would magnify the rarely inked ones.
 */
export function chooseScaling({ mean, deviation, density, largest }: ColumnStatistics): ColumnScaling {
  const n = mean.length;
  const range = largest.reduce((a, b) => Math.max(a, b));
  const spans = (j: number): boolean => largest[j] >= range / 2 && Math.abs(mean[j]) <= 3 * deviation[j];
  const sparse = density.reduce((sum, share) => sum + share) < 1.2 * SPARSE * n;
  const oneUnit = n >= MANY && sparse && range > 0 && mean.filter((_, j) => spans(j)).length >= n / 5;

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

/** Rewrites a first layer for scaled columns, in place, as one for raw columns. */
export function foldScaling({ weights, bias }: LayerView, { shift, scale }: ColumnScaling): void {
  for (let j = 0; j < scale.length; j++) {
    const row = weights.row(j);
    for (let k = 0; k < row.length; k++) bias.data[k] -= shift[j] * (row[k] *= scale[j]);
  }
}
