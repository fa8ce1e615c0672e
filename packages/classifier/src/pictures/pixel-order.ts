import { ARRAY_TYPES, Tensor } from "@tenfold/tensor-core";
import type { Pictures } from "../model-input.js";
import { sampleOf, TELLING_ROWS, type Rows } from "./describe.js";

const COMPARED_ROWS = 200;

/**
 * An upright digit correlates with its class's average about 0.2 better than a transposed one, give or take
 * `SPREAD`. A lead counts if it passes `LEAD`, and settles the matter at three standard errors.
 */
const LEAD = 0.08;
const SPREAD = 0.12;

/** Whether pictures must be transposed to be in the model's pixel order. Throws where there is real doubt. */
export function isTransposed(
  examples: Rows,
  own: Pictures,
  model: Pictures,
  trainedFormat?: string,
): boolean {
  const declared = examples.image !== undefined;
  if (model.means && model.width === model.height) {
    const sample = sampleOf(examples.X, COMPARED_ROWS);
    const lead = likeness(transposeEach(sample, model.width), model.means) - likeness(sample, model.means);
    if (Math.abs(lead) > Math.max(LEAD, (3 * SPREAD) / Math.sqrt(sample.rows))) return lead > 0;
    if (declared) return own.order !== model.order;
    // A file of the training file's own kind is laid out as that was, unless its pictures clearly say otherwise.
    if (examples.format === trainedFormat || lead < (own.order === model.order ? LEAD : 0)) return false;
  } else if (own.order === model.order) return false;
  else if (declared || examples.X.rows >= TELLING_ROWS) return true;

  const other = model.order === "rows" ? "columns" : "rows";
  throw new Error(
    `its pictures seem to be stored by ${other}, but the model was trained on pictures stored by ${model.order}. ` +
      `Save them as one N×${model.height}×${model.width} array, which leaves no doubt`,
  );
}

/** Each row is read as `lines` lines of pixels. */
export function transposeEach({ data, dtype, shape, columns }: Tensor, lines: number): Tensor {
  const places = new Int32Array(columns).map((_, j) => j);
  const sources = new Tensor(places, [lines, columns / lines]).transpose().data;
  const moved = new ARRAY_TYPES[dtype](data.length);
  for (let start = 0; start < data.length; start += columns) {
    for (let j = 0; j < columns; j++) moved[start + j] = data[start + sources[j]];
  }
  return new Tensor(moved, shape);
}

/** The average, over the rows, of each one's best correlation with any of `means`. */
function likeness(X: Tensor, means: readonly (readonly number[])[]): number {
  const patterns = means.map(standardised);
  let sum = 0;
  for (let i = 0; i < X.rows; i++) {
    const row = standardised(X.row(i));
    sum += Math.max(...patterns.map((pattern) => dot(row, pattern)));
  }
  return sum / X.rows;
}

function standardised(values: ArrayLike<number>): Float64Array {
  const centred = new Float64Array(values);
  let mean = 0;
  for (let j = 0; j < centred.length; j++) mean += centred[j] / centred.length;
  for (let j = 0; j < centred.length; j++) centred[j] -= mean;
  const length = Math.sqrt(dot(centred, centred)) || 1;
  for (let j = 0; j < centred.length; j++) centred[j] /= length;
  return centred;
}

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let j = 0; j < a.length; j++) sum += a[j] * b[j];
  return sum;
}
