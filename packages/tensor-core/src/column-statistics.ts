import type { Examples } from "./examples.js";
import { Machine } from "./simd/machine.js";
import { forEachBand } from "./simd/staging.js";
import { SparseMatrix } from "./sparse-matrix.js";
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
  /** The smallest magnitude but 0, or Infinity. */
  readonly smallest: Float64Array;
}

/** Describes each column of X in one pass. A column that holds NaN or an infinity has a mean that is not finite. */
export function columnStatistics(
  X: Examples,
  { threads }: { readonly threads?: number } = {},
): ColumnStatistics {
  if (X instanceof SparseMatrix) return sparseStatistics(X);
  const { rows, columns } = X;
  const { heap } = Machine.for("float64", threads);
  const width = columns + (columns % 2);
  return heap.borrow(6 * 8 * width, (address) => {
    const totals = heap
      .view(Float64Array, address, 6 * width)
      .fill(0)
      .fill(Infinity, 5 * width);
    // Sums are taken about the first row, so that a large offset does not cancel the variance away.
    totals.set(X.data.subarray(0, columns));
    const grain = Math.max(32, 8 * Math.ceil(columns / 128));
    forEachBand(X, threads, (band) =>
      band.machine.begin("totalColumns", columns, grain, band.address, band.rows, columns, address, width),
    );
    const total = (row: number): Float64Array => totals.slice(row * width, row * width + columns);
    const [origin, sum, squares, count, largest, smallest] = [0, 1, 2, 3, 4, 5].map(total);
    const deviation = (j: number): number =>
      largest[j] > 1 / SQUARABLE && largest[j] < SQUARABLE
        ? Math.sqrt(Math.max(0, squares[j] / rows - (sum[j] / rows) ** 2))
        : extremeDeviation(X, j, origin[j] + sum[j] / rows, largest[j]);
    return {
      mean: sum.map((value, j) => origin[j] + value / rows),
      deviation: sum.map((_, j) => deviation(j)),
      density: count.map((value) => value / rows),
      largest,
      smallest,
    };
  });
}

function sparseStatistics({ data, indices, rows, columns }: SparseMatrix): ColumnStatistics {
  const [sum, squares, count, largest, smallest] = [0, 0, 0, 0, Infinity].map((start) =>
    new Float64Array(columns).fill(start),
  );
  for (let p = 0; p < data.length; p++) {
    const [j, size] = [indices[p], Math.abs(data[p])];
    if (size === 0) continue;
    sum[j] += data[p];
    count[j]++;
    if (size > largest[j]) largest[j] = size;
    if (size < smallest[j]) smallest[j] = size;
  }
  const isConstant = (j: number): boolean =>
    count[j] === rows && smallest[j] === largest[j] && Math.abs(sum[j]) > (rows - 1) * largest[j];
  const mean = sum.map((total, j) => (isConstant(j) ? Math.sign(total) * largest[j] : total / rows));
  for (let p = 0; p < data.length; p++) {
    if (data[p] !== 0) squares[indices[p]] += ((data[p] - mean[indices[p]]) / largest[indices[p]]) ** 2;
  }
  const deviation = largest.map(
    (size, j) => size && size * Math.sqrt((squares[j] + (rows - count[j]) * (mean[j] / size) ** 2) / rows),
  );
  return { mean, deviation, density: count.map((nonzeros) => nonzeros / rows), largest, smallest };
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
