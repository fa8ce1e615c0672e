import type { TrainingSet } from "@tenfold/classifier";

const PAIRS = 24;

/** In a column with wild values, ordinary rows differ by less than this share of the standard deviation. */
const DWARFED = 0.005;

/**
 * Whether a few huge values, such as 999999 for "unknown", dwarf the rest of some column. The descent then rests
 * on a plateau until their rows are fitted, which only a tight tolerance in float64 waits out.
 */
export function hasWildValues(
  { X: { data, rows, columns }, statistics }: TrainingSet,
  lambda: number,
): boolean {
  // Smaller differences, such as a resized image's ripples, would need weights that the penalty forbids.
  const usable = Math.sqrt(lambda / rows);
  const votes = new Int8Array(columns);
  for (let pair = 0; pair < PAIRS; pair++) {
    const a = Math.floor((pair * rows) / (2 * PAIRS)) * columns;
    const b = a + Math.floor(rows / 2) * columns;
    for (let j = 0; j < columns; j++) {
      const gap = Math.abs(data[a + j] - data[b + j]);
      if (gap > usable) votes[j] += gap < DWARFED * statistics.deviation[j] ? 1 : -1;
    }
  }
  return votes.some((vote) => vote >= PAIRS / 4);
}
