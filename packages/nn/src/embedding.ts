// A table's columns as ramps, each of which rises in a straight line between two of a column's values and is flat
// outside them. One ramp spans the column's usual values, which clips outliers. The others part it into bins, so that
// a network can learn a step or a bend in one column with a single weight (Gorishniy, Rubachev and Babenko, 2022).
//
// A ramp is the difference of two ReLU units, so the model holds all of this as an ordinary first layer.
import type { Layer } from "@tenfold/classifier";
import { columnStatistics, Tensor, type ColumnScaling, type Examples } from "@tenfold/tensor-core";
import { toDense } from "@tenfold/tensor-core/internal";
import { SPARSE } from "./scaling.js";

/** Values are clipped this many deviations from their median. */
const CLIP = 3;
/** The deviations between the 10th and 90th percentiles of a normal distribution. */
const DECILES_APART = 2.56;
/** In deviations. The two units of a narrower bin would be large, and cancel in float32. */
const NARROWEST_BIN = 0.01;
/** As a share of a column's range. With a smaller deviation, the units of its outliers would cancel in float64 too. */
const LEAST_DEVIATION = 1e-9;
/** Beside a number of deviation 1: the height of a column of two values, and of a column's bins as one vector. */
const FLAG_HEIGHT = 1.5;
const BINS_HEIGHT = 0.8;

/** The model's first layer has a weight for each column and ramp, and the ramps of every row are held in memory. */
const MOST_RAMPS = 2048;
const MOST_VALUES = 2 ** 26;
const LEAST_BINS = 3;
const MOST_BINS = 16;

/** (x − low)/width, held between 0 and its value at `high`. The network sees it `height` times as large. */
interface Ramp {
  readonly column: number;
  readonly low: number;
  readonly high: number;
  readonly width: number;
  /** By default, whatever gives it a deviation of 1. */
  readonly height?: number;
}

export interface Embedding {
  /** A column for each ramp. */
  readonly X: Examples;
  readonly scaling: ColumnScaling;
  /** The layers that take the table's columns, in place of the one that takes X's. */
  onColumns(layer: Layer): Layer[];
}

/** The ramps of a table, unless it is too large for them or has nothing but constants. */
export function embed(table: Examples, threads?: number): Embedding | undefined {
  const { rows, columns } = table;
  const roomForBins = Math.floor(Math.min(MOST_RAMPS, MOST_VALUES / rows) / columns) - 1;
  if (roomForBins < LEAST_BINS) return undefined;
  const bins = Math.min(Math.round(Math.cbrt(rows) / 2), roomForBins, MOST_BINS);
  const { data } = toDense(table);
  const values = new Float64Array(rows);
  const ramps: Ramp[] = [];
  for (let j = 0; j < columns; j++) {
    for (let i = 0; i < rows; i++) values[i] = data[i * columns + j];
    ramps.push(...rampsOf(values.sort(), j, bins));
  }
  if (ramps.length === 0) return undefined;

  const X = new Tensor(new Float32Array(rows * ramps.length), [rows, ramps.length]);
  for (let i = 0, at = 0; i < rows; i++) {
    for (const { column, low, high, width } of ramps)
      X.data[at++] = (Math.min(Math.max(data[i * columns + column], low), high) - low) / width;
  }
  const { mean, deviation, density } = columnStatistics(X, { threads });
  const shift = mean.map((centre, r) => (density[r] < SPARSE ? 0 : centre));
  const scale = deviation.map((spread, r) => ramps[r].height ?? 1 / spread);
  return { X, scaling: { shift, scale }, onColumns: (layer) => asLayers(ramps, columns, layer) };
}

function rampsOf(sorted: Float64Array, column: number, count: number): Ramp[] {
  const ramp = (low: number, high: number, height?: number): Ramp => ({
    column,
    low,
    high,
    width: high - low,
    height,
  });
  const distinct = sorted.filter((value, i) => value !== sorted[i - 1]);
  if (distinct.length === 1) return [];
  if (distinct.length === 2) return [{ ...ramp(distinct[0], distinct[1], FLAG_HEIGHT), high: Infinity }];

  const deciles = (values: Float64Array): number => quantile(values, 0.9) - quantile(values, 0.1);
  const deviation = Math.max(
    (deciles(sorted) || deciles(distinct)) / DECILES_APART,
    LEAST_DEVIATION * (distinct[distinct.length - 1] - distinct[0]),
  );
  const median = quantile(sorted, 0.5);
  const clipped = ramp(median - CLIP * deviation, median + CLIP * deviation);

  // The bins part the distinct values, since a column that is mostly one value would otherwise have a single bin.
  const bins: Ramp[] = [];
  for (let bin = 1, low = distinct[0]; bin <= count; bin++) {
    const high = quantile(distinct, bin / count);
    if (high - low <= NARROWEST_BIN * deviation) continue;
    bins.push(ramp(low, high, BINS_HEIGHT / Math.sqrt(count)));
    low = high;
  }
  return [clipped, ...bins];
}

const quantile = (sorted: Float64Array, share: number): number =>
  sorted[Math.round(share * (sorted.length - 1))];

/** A layer of ReLU units that bend at the ramps' ends, and the layer on the ramps as a layer on those units. */
function asLayers(ramps: readonly Ramp[], columns: number, { weights, bias }: Layer): Layer[] {
  const units: { column: number; bend: number; width: number; outgoing: Float64Array }[] = [];
  const outputs = bias.rows;
  ramps.forEach(({ column, low, high, width }, r) => {
    for (const bend of [low, high].filter(Number.isFinite)) {
      // A bin starts where the last one ended.
      if (units.at(-1)?.column !== column || units.at(-1)?.bend !== bend)
        units.push({ column, bend, width, outgoing: new Float64Array(outputs) });
      const unit = units[units.length - 1];
      const factor = ((bend === low ? 1 : -1) * unit.width) / width;
      for (let k = 0; k < outputs; k++) unit.outgoing[k] += factor * weights.data[r * outputs + k];
    }
  });
  const [first, second] = [Tensor.zeros([columns, units.length]), Tensor.zeros([units.length, outputs])];
  units.forEach(({ column, width, outgoing }, u) => {
    first.data[column * units.length + u] = 1 / width;
    second.data.set(outgoing, u * outputs);
  });
  return [
    { weights: first, bias: new Tensor(Float64Array.from(units, ({ bend, width }) => -bend / width)) },
    { weights: second, bias },
  ];
}
