import type { TrainingSet } from "@tenfold/classifier";
import type { Tensor } from "@tenfold/tensor-core";

const PAIRS = 24;

/** In a column with wild values, ordinary rows differ by less than this share of the standard deviation. */
const DWARFED = 0.005;

/**
 * Whether a few huge values, such as 999999 for "unknown", dwarf the rest of some column. The descent then rests
 * on a plateau until their rows are fitted, which only a tight tolerance in float64 waits out.
 */
export function hasWildValues({ X, statistics }: TrainingSet, lambda: number): boolean {
  // Smaller differences, such as a resized image's ripples, would need weights that the penalty forbids.
  const usable = Math.sqrt(lambda / X.rows);
  const isWild = (deviation: number, column: number): boolean =>
    DWARFED * deviation > usable && votesFor(X, column, usable, DWARFED * deviation) >= PAIRS / 4;
  return statistics.deviation.some(isWild);
}

/** How many more pairs of rows differ by a little than by much. */
function votesFor({ data, rows, columns }: Tensor, column: number, usable: number, little: number): number {
  let votes = 0;
  for (let pair = 0; pair < PAIRS; pair++) {
    const at = Math.floor((pair * rows) / (2 * PAIRS)) * columns + column;
    const gap = Math.abs(data[at] - data[at + Math.floor(rows / 2) * columns]);
    if (gap > usable) votes += gap < little ? 1 : -1;
  }
  return votes;
}
