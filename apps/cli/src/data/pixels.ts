import type { InputImage } from "@tenfold/classifier";
import type { Tensor } from "@tenfold/tensor-core";
import type { Examples, Image } from "./input.js";

const SAMPLE_ROWS = 1000;
const LEAST_SIDE = 8;
const COURSE_SIDE = 20;

/** Fewer pictures than this say little about the set that they come from. */
export const TELLING_ROWS = 50;

/** Digits are taller than wide. Ink that spreads this many times further along one axis shows which is up. */
const ELONGATED = 1.1;

/** Rows spread evenly, since files are often sorted by class. */
function sampleOf(X: Tensor): Tensor {
  if (X.rows <= SAMPLE_ROWS) return X;
  return X.selectRows(Array.from({ length: SAMPLE_ROWS }, (_, i) => Math.floor((i * X.rows) / SAMPLE_ROWS)));
}

/** Describes the examples if they are pictures. `expected` is the layout of the model that they are for. */
export function describeImages(
  { X, image, format, table }: Examples,
  expected?: InputImage,
): Required<Image> | undefined {
  const side = Math.sqrt(X.columns);
  const square =
    Number.isInteger(side) &&
    side >= LEAST_SIDE &&
    !table?.columns.some((column) => column.role === "feature" && column.categories);
  if (!image && !expected && !square) return undefined;
  const sample = sampleOf(X);
  if (!image && !expected && !isSmooth(sample, side)) return undefined;

  const sums = new Float64Array(X.columns);
  let [least, greatest] = [Infinity, -Infinity];
  for (let i = 0; i < sample.rows; i++) {
    const row = sample.row(i);
    for (let j = 0; j < row.length; j++) {
      sums[j] += row[j];
      least = Math.min(least, row[j]);
      greatest = Math.max(greatest, row[j]);
    }
  }
  const mean = Array.from(
    sums,
    (sum) => Math.round((1000 * (sum / sample.rows - least)) / (greatest - least || 1)) / 1000,
  );
  const layout =
    image ??
    (expected && expected.width !== expected.height
      ? expected
      : { width: side, height: side, order: orderOf(mean, side, X.rows, format) });
  return { width: layout.width, height: layout.height, order: layout.order, range: [least, greatest], mean };
}

/** In a picture, a pixel is more like those beside it and below it than like one half a row away. */
function isSmooth({ data, columns }: Tensor, side: number): boolean {
  const change = (lag: number): number => {
    let sum = 0;
    for (let start = 0; start < data.length; start += columns) {
      for (let j = start; j < start + columns - side; j++) sum += Math.abs(data[j] - data[j + lag]);
    }
    return sum;
  };
  return Math.max(change(1), change(side)) < 0.85 * change(Math.floor(side / 2));
}

/** A flat row does not say how it was unrolled, so the ink decides, or else the custom of the format. */
function orderOf(mean: number[], side: number, rows: number, format: string): InputImage["order"] {
  const custom = format === "mat" || side === COURSE_SIDE ? "columns" : "rows";
  if (rows < TELLING_ROWS && side !== COURSE_SIDE) return custom;
  const ink = mean.map((value) => Math.abs(value - mean[0]));
  const spread = (place: (j: number) => number): number => {
    const moment = (power: number): number =>
      ink.reduce((sum, weight, j) => sum + weight * place(j) ** power, 0);
    return Math.sqrt(moment(2) / moment(0) - (moment(1) / moment(0)) ** 2);
  };
  const ratio = spread((j) => Math.floor(j / side)) / spread((j) => j % side);
  return ratio > ELONGATED ? "rows" : ratio < 1 / ELONGATED ? "columns" : custom;
}
