import type { EngineOptions, ExamplesLike } from "@tenfold/tensor-core";
import { classify, type Classification } from "./classify.js";
import { checkedExamples } from "./forward.js";
import { assertOneLabelPerRow, classIndices, toLabels, type Label, type Labels } from "./labels.js";
import { classReport, confusionMatrix, type ClassReport, type Confusion } from "./metrics.js";
import type { Model } from "./model.js";

export interface Evaluation<L extends Label = Label> extends Classification<L>, Confusion<L>, ClassReport<L> {
  readonly accuracy: number;
  /** The mean of `losses`. */
  readonly logLoss: number;
  /** Each row's −ln P(label): infinite for a label that the model does not know. */
  readonly losses: Float64Array;
}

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
  const matrix = confusionMatrix(y, classification.predictions, model.classes);

  const logs = classification.logProbabilities.data;
  const losses = new Float64Array(X.rows);
  classIndices(actual, model.classes).forEach((k, i) => {
    losses[i] = k < 0 ? Infinity : -logs[i * model.classes.length + k];
  });
  return {
    accuracy: matrix.confusion.reduce((right, row, k) => right + row[k], 0) / X.rows,
    logLoss: losses.reduce((sum, loss) => sum + loss, 0) / X.rows,
    losses,
    ...matrix,
    ...classReport(matrix),
    ...classification,
  };
}
