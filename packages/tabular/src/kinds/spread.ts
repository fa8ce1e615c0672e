import type { Spread } from "../encoding.js";

/** The median, and the mean, deviation and range once it has filled the gaps, of some rows' values. */
export function spreadOf(values: Float64Array, rows: Int32Array): Spread & { range: [number, number] } {
  const known = new Float64Array(rows.length);
  let count = 0;
  let least = Infinity;
  let greatest = -Infinity;
  for (let i = 0; i < rows.length; i++) {
    const value = values[rows[i]];
    if (Number.isNaN(value)) continue;
    known[count++] = value;
    if (value < least) least = value;
    if (value > greatest) greatest = value;
  }
  if (count === 0) return { fill: 0, mean: 0, scale: 1, range: [0, 0] };
  const fill = median(known.subarray(0, count));
  // Sums are taken about the median and in units of the range, so that no offset cancels and no square overflows.
  const unit = greatest / 2 - least / 2 || 1;
  let sum = 0;
  let squares = 0;
  for (let i = 0; i < count; i++) {
    const offset = (known[i] - fill) / unit;
    sum += offset;
    squares += offset * offset;
  }
  const shift = sum / rows.length;
  const scale = unit * Math.sqrt(squares / rows.length - shift * shift);
  return {
    fill,
    mean: fill + unit * shift,
    scale: Number.isFinite(1 / scale) ? scale : 1,
    range: [least, greatest],
  };
}

/** It reorders `values`. */
function median(values: Float64Array): number {
  const middle = values.length >> 1;
  const upper = select(values, middle);
  if (values.length % 2 === 1) return upper;
  let lower = -Infinity;
  for (let i = 0; i < middle; i++) if (values[i] > lower) lower = values[i];
  return lower / 2 + upper / 2;
}

/** Hoare's selection: puts the value of rank k in its place, with none greater before it. Sorting is ten times slower. */
function select(values: Float64Array, k: number): number {
  let low = 0;
  let high = values.length - 1;
  for (let rounds = 0; low < high; rounds++) {
    // Only an order that defeats the pivot takes this long.
    if (rounds > 64) return values.sort()[k];
    const pivot = values[k];
    let i = low;
    let j = high;
    while (i <= j) {
      while (values[i] < pivot) i++;
      while (values[j] > pivot) j--;
      if (i > j) break;
      const held = values[i];
      values[i++] = values[j];
      values[j--] = held;
    }
    if (j < k) low = i;
    if (k < i) high = j;
  }
  return values[k];
}
