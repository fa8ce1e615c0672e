// How well probabilities rank each class's rows above the rest, whatever the threshold.
import type { Tensor, TensorLike } from "@tenfold/tensor-core";
import type { Label, Labels } from "./labels.js";
import { checkedProbabilities } from "./metrics.js";

/** What follows from predicting `label` wherever its probability is at least each threshold. */
export interface Curve<L extends Label = Label> {
  readonly label: L;
  /** Each distinct probability, from the highest down. */
  readonly thresholds: Float64Array;
  readonly precision: Float64Array;
  /** The ROC curve is this against `falsePositiveRate`, from (0, 0). */
  readonly recall: Float64Array;
  readonly falsePositiveRate: Float64Array;
}

/** Of the second of two classes, or the mean over more, each against the rest. NaN where all rows are of one class. */
export interface Ranking {
  /** The area under the ROC curve: the chance that a row of the class outranks another row, with a tie as half. */
  readonly auc: number;
  /** The mean precision at which the class's rows are recalled. */
  readonly averagePrecision: number;
}

type Metric<Result> = <L extends Label>(
  y: Labels<L>,
  probabilities: TensorLike,
  classes: readonly L[],
) => Result;

export const rocAuc: Metric<number> = (y, probabilities, classes) =>
  rank(...checkedProbabilities("rocAuc", y, probabilities, classes), classes).auc;

export const averagePrecision: Metric<number> = (y, probabilities, classes) =>
  rank(...checkedProbabilities("averagePrecision", y, probabilities, classes), classes).averagePrecision;

/** The curve of one class against the rest: by default the last, as of "yes" in no and yes. */
export function thresholdCurve<L extends Label>(
  y: Labels<L>,
  probabilities: TensorLike,
  classes: readonly L[],
  label: L = classes[classes.length - 1],
): Curve<L> {
  const k = classes.indexOf(label);
  if (k < 0) throw new RangeError(`thresholdCurve: ${JSON.stringify(label)} is not among the classes.`);
  return curveOf(...checkedProbabilities("thresholdCurve", y, probabilities, classes), k, label);
}

/** `labels` index the columns of P. Classes with no rows take no part. */
export function rank<L extends Label>(
  labels: Int32Array,
  P: Tensor,
  classes: readonly L[],
): Ranking & { curve?: Curve<L> } {
  if (classes.length === 2) {
    const curve = curveOf(labels, P, 1, classes[1]);
    return { ...areas(curve), curve };
  }
  const each = classes
    .map((label, k) => areas(curveOf(labels, P, k, label)))
    .filter(({ auc }) => !Number.isNaN(auc));
  const mean = (name: keyof Ranking): number => each.reduce((sum, one) => sum + one[name], 0) / each.length;
  return { auc: mean("auc"), averagePrecision: mean("averagePrecision") };
}

function curveOf<L extends Label>(labels: Int32Array, P: Tensor, k: number, label: L): Curve<L> {
  const { rows, columns, data } = P;
  // The class's own rows fill one end and the rest the other, since typed arrays sort fastest with no comparison.
  const scores = new Float64Array(rows);
  let positives = 0;
  for (let i = 0, end = rows; i < rows; i++)
    scores[labels[i] === k ? positives++ : --end] = data[i * columns + k];
  const [own, rest] = [scores.subarray(0, positives).sort(), scores.subarray(positives).sort()];

  const series = [0, 1, 2, 3].map(() => new Float64Array(rows));
  let length = 0;
  for (let i = own.length, j = rest.length; i + j > 0; length++) {
    const threshold = Math.max(i > 0 ? own[i - 1] : -Infinity, j > 0 ? rest[j - 1] : -Infinity);
    while (i > 0 && !(own[i - 1] < threshold)) i--;
    while (j > 0 && !(rest[j - 1] < threshold)) j--;
    const [right, wrong] = [own.length - i, rest.length - j];
    series[0][length] = threshold;
    series[1][length] = right / (right + wrong);
    series[2][length] = right / own.length;
    series[3][length] = wrong / rest.length;
  }
  const [thresholds, precision, recall, falsePositiveRate] = series.map((all) => all.subarray(0, length));
  return { label, thresholds, precision, recall, falsePositiveRate };
}

function areas({ precision, recall, falsePositiveRate }: Curve): Ranking {
  let [auc, averagePrecision, x, y] = [0, 0, 0, 0];
  for (let at = 0; at < recall.length; at++) {
    auc += ((falsePositiveRate[at] - x) * (recall[at] + y)) / 2;
    averagePrecision += (recall[at] - y) * precision[at];
    x = falsePositiveRate[at];
    y = recall[at];
  }
  return { auc, averagePrecision: Number.isNaN(auc) ? NaN : averagePrecision };
}
