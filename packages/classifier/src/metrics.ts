import { toMatrix, type Tensor, type TensorLike } from "@tenfold/tensor-core";
import { classesOf, classIndices, quote, toLabels, type Label, type Labels } from "./labels.js";

export interface Confusion<L extends Label = Label> {
  readonly classes: readonly L[];
  /** `confusion[i][j]` counts the rows of class i that were predicted as class j. */
  readonly confusion: number[][];
}

export interface Scores {
  readonly precision: number;
  readonly recall: number;
  readonly f1: number;
}

export interface ClassReport<L extends Label = Label> {
  /** `support` is the number of rows that have the label. A score with nothing to count is 0. */
  readonly perClass: (Scores & { readonly label: L; readonly support: number })[];
  /** The plain mean over the classes that occur, as label or as prediction. */
  readonly macro: Scores;
}

/** A confusion matrix grows with the square of this. */
const MAX_CLASSES = 2000;

function pairs<L extends Label>(
  name: string,
  y: Labels<L>,
  predictions: Labels<L>,
): [ArrayLike<L>, ArrayLike<L>] {
  const actual = toLabels(y, `${name}: y`);
  const predicted = toLabels(predictions, `${name}: predictions`);
  if (actual.length !== predicted.length || actual.length === 0) {
    throw new RangeError(`${name}: there are ${actual.length} labels and ${predicted.length} predictions.`);
  }
  if (typeof actual[0] !== typeof predicted[0]) {
    throw new TypeError(
      `${name}: text never equals a number, yet y starts ${quote(actual[0])} and the predictions ${quote(predicted[0])}.`,
    );
  }
  return [actual, predicted];
}

/** The fraction of predictions that equal their label. */
export function accuracy<L extends Label>(y: Labels<L>, predictions: Labels<L>): number {
  const [actual, predicted] = pairs("accuracy", y, predictions);
  let right = 0;
  for (let i = 0; i < actual.length; i++) if (actual[i] === predicted[i]) right++;
  return right / actual.length;
}

/** The mean of −ln P(label). `probabilities` has a column for each of `classes`. Nothing is clipped. */
export function logLoss<L extends Label>(
  y: Labels<L>,
  probabilities: TensorLike,
  classes: readonly L[],
): number {
  const [labels, P] = checkedProbabilities("logLoss", y, probabilities, classes);
  return labels.reduce((sum, k, i) => sum - Math.log(P.data[i * P.columns + k]), 0) / P.rows;
}

/** Each row's index into `classes`, and the probabilities as a matrix. */
export function checkedProbabilities<L extends Label>(
  name: string,
  y: Labels<L>,
  probabilities: TensorLike,
  classes: readonly L[],
): [Int32Array, Tensor] {
  const actual = toLabels(y, `${name}: y`);
  const P = toMatrix(probabilities, `${name}: probabilities`);
  if (P.rows !== actual.length || P.columns !== classes.length || P.rows === 0) {
    throw new RangeError(
      `${name}: ${P.rows}×${P.columns} probabilities do not fit ${actual.length} labels of ${classes.length} classes.`,
    );
  }
  const labels = classIndices(actual, classes);
  const stranger = labels.indexOf(-1);
  if (stranger >= 0)
    throw new RangeError(
      `${name}: ${quote(actual[stranger])}, in row ${stranger + 1}, is not among the classes.`,
    );
  const at = P.data.findIndex((p) => !(p >= 0 && p <= 1));
  if (at >= 0) {
    const row = Math.floor(at / P.columns) + 1;
    throw new RangeError(`${name}: ${P.data[at]}, in row ${row}, is not a probability.`);
  }
  return [labels, P];
}

/** Counts each pair of label and prediction. `known` adds classes that may occur in neither. */
export function confusionMatrix<L extends Label = number>(
  y: Labels<L>,
  predictions: Labels<L>,
  known: readonly L[] = [],
): Confusion<L> {
  const [actual, predicted] = pairs("confusionMatrix", y, predictions);
  const classes = classesOf(actual, predicted, known);
  if (classes.length > MAX_CLASSES) {
    throw new RangeError(
      `confusionMatrix: there are ${classes.length} classes, and the limit is ${MAX_CLASSES}.`,
    );
  }
  const confusion = classes.map(() => classes.map(() => 0));
  const columns = classIndices(predicted, classes);
  classIndices(actual, classes).forEach((row, i) => confusion[row][columns[i]]++);
  return { classes, confusion };
}

/** Precision, recall and F1, from a confusion matrix. */
export function classReport<L extends Label>({ classes, confusion }: Confusion<L>): ClassReport<L> {
  const ratio = (part: number, whole: number): number => (whole === 0 ? 0 : part / whole);
  const macro = { precision: 0, recall: 0, f1: 0 };
  let occurring = 0;
  const perClass = classes.map((label, k) => {
    const right = confusion[k][k];
    const support = confusion[k].reduce((sum, count) => sum + count);
    const predicted = confusion.reduce((sum, row) => sum + row[k], 0);
    if (support + predicted > 0) occurring++;
    const f1 = ratio(2 * right, support + predicted);
    return { label, precision: ratio(right, predicted), recall: ratio(right, support), f1, support };
  });
  for (const score of ["precision", "recall", "f1"] as const) {
    macro[score] = ratio(
      perClass.reduce((sum, scores) => sum + scores[score], 0),
      occurring,
    );
  }
  return { perClass, macro };
}
