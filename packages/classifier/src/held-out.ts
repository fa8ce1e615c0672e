import { Tensor, type EngineOptions, type ExamplesLike } from "@tenfold/tensor-core";
import { classify } from "./classify.js";
import { lossesOf, metricsOf, type Metrics } from "./evaluate.js";
import { classesOf, classIndices, type Label } from "./labels.js";
import { accuracy } from "./metrics.js";
import type { Model } from "./model.js";
import { stratifiedFolds, type FoldOptions, type Split } from "./splits.js";

export interface HeldOutScore {
  readonly accuracy: number;
  readonly logLoss: number;
  /** How many rows were tested. */
  readonly rows: number;
}

/** The metrics of all the folds' predictions together. */
export interface CrossValidation<L extends Label = Label> extends HeldOutScore, Metrics<L> {
  readonly folds: HeldOutScore[];
  /** The row that each of `losses` and each row of `logProbabilities` belongs to. */
  readonly tested: Int32Array;
  readonly logProbabilities: Tensor<Float64Array>;
}

export interface CrossValidationOptions extends FoldOptions, EngineOptions {
  /** Aborting it rejects with the signal's reason: part of a cross-validation is no estimate. */
  readonly signal?: AbortSignal;
}

/** Cross-validation of anything: `fold` trains on a split's `train` rows, and gives its `test` rows as that model's X. */
export async function heldOut<L extends Label>(
  y: ArrayLike<L>,
  fold: (split: Split, index: number) => Promise<{ model: Model<L>; X: ExamplesLike }>,
  options: CrossValidationOptions = {},
): Promise<CrossValidation<L>> {
  const classes = classesOf(y);
  const splits = stratifiedFolds(Array.from(y), options);
  const tested = new Int32Array(splits.reduce((rows, { test }) => rows + test.length, 0));
  const logProbabilities = Tensor.zeros([tested.length, classes.length]);
  const logs = logProbabilities.data.fill(-Infinity);
  const predictions: L[] = [];
  const folds: HeldOutScore[] = [];
  const labelsOf = (rows: Int32Array): L[] => Array.from(rows, (row) => y[row]);

  options.signal?.throwIfAborted();
  for (const [index, split] of splits.entries()) {
    const { model, X } = await fold(split, index);
    options.signal?.throwIfAborted();
    const own = await classify(model, X, options);
    const [start, labels] = [predictions.length, labelsOf(split.test)];
    tested.set(split.test, start);
    for (const prediction of own.predictions) predictions.push(prediction);
    const { data, rows, columns } = own.logProbabilities;
    classIndices(model.classes, classes).forEach((column, k) => {
      if (column < 0) return;
      for (let i = 0; i < rows; i++) logs[(start + i) * classes.length + column] = data[i * columns + k];
    });
    const losses = lossesOf(classIndices(labels, model.classes), own.logProbabilities);
    const logLoss = losses.reduce((sum, loss) => sum + loss, 0) / rows;
    folds.push({ accuracy: accuracy(labels, own.predictions), logLoss, rows });
  }
  const metrics = metricsOf(labelsOf(tested), { predictions, logProbabilities }, classes);
  return { ...metrics, rows: tested.length, folds, tested, logProbabilities };
}
