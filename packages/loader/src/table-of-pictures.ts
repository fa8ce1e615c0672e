import { describePictures } from "@tenfold/classifier";
import { learnEncoding, type Table } from "@tenfold/datafiles/internal";
import { Tensor } from "@tenfold/tensor-core";
import { spreadRows } from "@tenfold/tensor-core/internal";
import type { Request } from "./data.js";

/** The smallest pictures are 8×8. */
const LEAST_PIXELS = 64;
const SAMPLE_ROWS = 1000;

/** Whether a table's rows are pictures, as in Kaggle's MNIST. Pixels share one unit, and are never standardised. */
export function holdsPictures(table: Table, request: Request): boolean {
  const { rows, width, values, texts } = table;
  const { categorical, text, scale } = request;
  const isAsked = categorical?.length || text?.length || scale === "standard";
  if (width < LEAST_PIXELS || isAsked) return false;
  const { columns } = learnEncoding({ ...table, notes: [] }, { ...request, optionalLabel: true });
  const pixels = columns.flatMap(({ role }, j) => (role === "feature" ? j : []));
  if (!Number.isInteger(Math.sqrt(pixels.length)) || pixels.some((j) => texts.has(j))) return false;

  const sample = spreadRows(rows, SAMPLE_ROWS);
  const X = Tensor.zeros([sample.length, pixels.length]);
  sample.forEach((row, i) => X.row(i).set(pixels.map((j) => values[width * row + j])));
  return describePictures({ X }) !== undefined;
}
