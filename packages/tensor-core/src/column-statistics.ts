import { forEachBand } from "./simd/staging.js";
import { Machine } from "./simd/machine.js";
import type { Tensor } from "./tensor.js";

/** Beyond this magnitude, or its inverse, squares overflow or vanish. */
const SQUARABLE = 1e140;

/** One entry for each column. */
export interface ColumnStatistics {
  readonly mean: Float64Array;
  /** The population standard deviation. */
  readonly deviation: Float64Array;
  /** The share of values that are not zero. */
  readonly density: Float64Array;
  /** The largest magnitude. */
  readonly largest: Float64Array;
}

/** Describes each column of X in one pass. A column that holds NaN or an infinity has a mean that is not finite. */
export function columnStatistics(
  X: Tensor,
  { threads }: { readonly threads?: number } = {},
): ColumnStatistics {
  const { rows, columns } = X;
  const { heap } = Machine.for("float64", threads);
  const width = columns + (columns % 2);
  return heap.borrow(5 * 8 * width, (address) => {
    const totals = heap.view(Float64Array, address, 5 * width).fill(0);
    // Sums are taken about the first row, so that a large offset does not cancel the variance away.
    totals.set(X.data.subarray(0, columns));
    const grain = Math.max(32, 8 * Math.ceil(columns / 128));
    forEachBand(X, threads, (band) =>
      band.machine.begin("totalColumns", columns, grain, band.address, band.rows, columns, address, width),
    );
    const total = (row: number): Float64Array => totals.slice(row * width, row * width + columns);
    const [origin, sum, squares, count, largest] = [0, 1, 2, 3, 4].map(total);
    const deviation = (j: number): number =>
      largest[j] > 1 / SQUARABLE && largest[j] < SQUARABLE
        ? Math.sqrt(Math.max(0, squares[j] / rows - (sum[j] / rows) ** 2))
        : extremeDeviation(X, j, origin[j] + sum[j] / rows, largest[j]);
    return {
      mean: sum.map((value, j) => origin[j] + value / rows),
      deviation: sum.map((_, j) => deviation(j)),
      density: count.map((value) => value / rows),
      largest,
    };
  });
}

function extremeDeviation(
  { data, rows, columns }: Tensor,
  column: number,
  mean: number,
  largest: number,
): number {
  if (largest === 0) return 0;
  let squares = 0;
  for (let i = column; i < data.length; i += columns) squares += ((data[i] - mean) / largest) ** 2;
  return largest * Math.sqrt(squares / rows);
}
