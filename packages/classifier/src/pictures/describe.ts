import type { Tensor } from "@tenfold/tensor-core";
import { spreadRows } from "@tenfold/tensor-core/internal";
import type { Label } from "../labels.js";
import type { ImageLayout, Pictures } from "../model-input.js";
import { isSmooth } from "./is-smooth.js";

/** Rows that may be pictures. */
export interface Rows {
  readonly X: Tensor;
  readonly y?: ArrayLike<Label>;
  /** Where their source says that they are pictures. */
  readonly image?: ImageLayout;
  /** The kind of file that they came from. */
  readonly format?: string;
}

const SAMPLE_ROWS = 1000;
/** The course's digits, which it stores by columns. */
const COURSE_SIDE = 20;

/** Fewer pictures than this say little about the set that they come from. */
export const TELLING_ROWS = 50;

/** Digits are taller than wide. Ink that spreads this many times further along one axis shows which is up. */
const ELONGATED = 1.1;

/** With more classes than this, one average stands for all, to keep the model file small. */
const MOST_MEANS = 32;

export function sampleOf(X: Tensor, count: number): Tensor {
  return X.selectRows(spreadRows(X.rows, count));
}

/** Describes the rows if they are pictures. `expected` is the layout of the model that they are for. */
export function describePictures(
  { X, y, image, format }: Rows,
  expected?: ImageLayout,
): Required<Pictures> | undefined {
  const side = Math.sqrt(X.columns);
  if (!image && !expected && !Number.isInteger(side)) return undefined;
  const sample = sampleOf(X, SAMPLE_ROWS);
  if (!image && !expected && !isSmooth(sample)) return undefined;

  let [least, greatest] = [Infinity, -Infinity];
  for (let i = 0; i < sample.data.length; i++) {
    least = Math.min(least, sample.data[i]);
    greatest = Math.max(greatest, sample.data[i]);
  }
  const labels = spreadRows(X.rows, SAMPLE_ROWS).map((i) => y?.[i]);
  const averageOf = (test: (label: unknown) => boolean): number[] =>
    average(
      sample,
      labels.flatMap((label, i) => (test(label) ? [i] : [])),
    ).map((value) => Math.round((99 * (value - least)) / (greatest - least || 1)));
  const mean = averageOf(() => true);
  const classes = [...new Set(labels)];
  const means =
    expected || classes.length > MOST_MEANS
      ? [mean]
      : classes.map((own) => averageOf((label) => label === own));
  const layout =
    image ??
    (expected && expected.width !== expected.height
      ? expected
      : { width: side, height: side, order: orderOf(mean, side, X.rows, format) });
  return { width: layout.width, height: layout.height, order: layout.order, range: [least, greatest], means };
}

function average(X: Tensor, rows: number[]): number[] {
  const sums = new Float64Array(X.columns);
  for (const i of rows) {
    const row = X.row(i);
    for (let j = 0; j < sums.length; j++) sums[j] += row[j];
  }
  return Array.from(sums, (sum) => sum / rows.length);
}

/** A flat row does not say how it was unrolled, so the ink decides, or else the custom of the format. */
function orderOf(mean: number[], side: number, rows: number, format?: string): ImageLayout["order"] {
  const custom = format === "mat" || side === COURSE_SIDE ? "columns" : "rows";
  if (rows < TELLING_ROWS && side !== COURSE_SIDE) return custom;
  const ink = mean.map((value) => Math.abs(value - mean[0]));
  const reach = (place: (j: number) => number): number => {
    const moment = (power: number): number =>
      ink.reduce((sum, weight, j) => sum + weight * place(j) ** power, 0);
    return Math.sqrt(moment(2) / moment(0) - (moment(1) / moment(0)) ** 2);
  };
  const ratio = reach((j) => Math.floor(j / side)) / reach((j) => j % side);
  return ratio > ELONGATED ? "rows" : ratio < 1 / ELONGATED ? "columns" : custom;
}
