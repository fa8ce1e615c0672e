import { Tensor, type EngineOptions, type ExamplesLike } from "@tenfold/tensor-core";
import { classify, type Classification } from "./classify.js";
import { checkedExamples } from "./forward.js";
import { assertOneLabelPerRow, classIndices, toLabels, type Label, type Labels } from "./labels.js";
import { classReport, confusionMatrix, type ClassReport, type Confusion } from "./metrics.js";
import type { Model } from "./model.js";
import { rank, type Curve, type Ranking } from "./ranking.js";

export interface Metrics<L extends Label = Label> extends Confusion<L>, ClassReport<L>, Ranking {
  readonly accuracy: number;
  /** The accuracy of always naming these rows' commonest class. */
  readonly baselineAccuracy: number;
  /** The mean of `losses`. */
  readonly logLoss: number;
  /** Each row's −ln P(label): infinite for a label that the model does not know. */
  readonly losses: Float64Array;
  /** Of the second class, where the model has two. */
  readonly curve?: Curve<L>;
}

export interface Evaluation<L extends Label = Label> extends Classification<L>, Metrics<L> {}

/** Every metric of a model on labelled rows. */
export async function evaluate<L extends Label>(
  model: Model<L>,
  examples: ExamplesLike,
  y: Labels<L>,
  options?: EngineOptions,
): Promise<Evaluation<L>> {
  const X = checkedExamples(model, examples, "evaluate");
  const actual = toLabels(y, "evaluate: y");
  assertOneLabelPerRow("evaluate", X.rows, actual.length);
  const classification = await classify(model, X, options);
  return { ...metricsOf(y, classification, model.classes), ...classification };
}

/** `classes` name the columns of the probabilities. */
export function metricsOf<L extends Label>(
  y: Labels<L>,
  { predictions, logProbabilities }: Omit<Classification<L>, "engine">,
  classes: readonly L[],
): Metrics<L> {
  const { rows, shape, data } = logProbabilities;
  const matrix = confusionMatrix(y, predictions, classes);
  const report = classReport(matrix);
  const labels = classIndices(toLabels(y, "evaluate: y"), classes);
  const losses = lossesOf(labels, logProbabilities);
  return {
    accuracy: matrix.confusion.reduce((right, row, k) => right + row[k], 0) / rows,
    baselineAccuracy: Math.max(...report.perClass.map(({ support }) => support)) / rows,
    logLoss: losses.reduce((sum, loss) => sum + loss, 0) / rows,
    losses,
    ...matrix,
    ...report,
    ...rank(labels, new Tensor(data.map(Math.exp), shape), classes),
  };
}

/** Each row's −ln P(label). `labels` index the columns, and −1 is a label that has none. */
export function lossesOf(labels: Int32Array, { data, columns }: Tensor): Float64Array {
  return new Float64Array(labels.length).map((_, i) =>
    labels[i] < 0 ? Infinity : -data[i * columns + labels[i]],
  );
}
