import { columnStatistics, Tensor, withEngine, withSimd } from "@tenfold/tensor-core";
import type { ColumnScaling, Engine, EngineOptions, ExamplesLike } from "@tenfold/tensor-core";
import { assertFiniteExamples } from "@tenfold/tensor-core/internal";
import { centred, float32Error, HARMLESS_ERROR, noteFarColumns } from "./far-columns.js";
import { checkedExamples, forEachBlock, type Block } from "./forward.js";
import type { Label } from "./labels.js";
import type { Model } from "./model.js";
import { logProbabilities, writePredictions } from "./scores.js";

export interface Classification<L extends Label = Label> {
  readonly predictions: L[];
  /** A row for each row of X, and a column for each of the model's classes. */
  readonly logProbabilities: Tensor<Float64Array>;
  /** The engine that ran. */
  readonly engine: string;
}

/**
 * Predictions and their probabilities in one pass, on a chosen engine. A float32 one gets centred columns, and
 * leaves the job to float64 where even those would change the answer.
 */
export async function classify<L extends Label>(
  model: Model<L>,
  examples: ExamplesLike,
  { engine, threads }: EngineOptions = {},
): Promise<Classification<L>> {
  const X = checkedExamples(model, examples, "classify");
  const predictions = new Array<L>(X.rows);
  const logs = Tensor.zeros([X.rows, model.classes.length]);
  const run = (e: Engine, layers: Model<L>, scaling?: ColumnScaling): Classification<L> => {
    const visit = ({ Z, start }: Block): void => {
      writePredictions(e, Z, model, predictions, start);
      logs.data.set(logProbabilities(e.read(Z), model.output).data, start * logs.columns);
    };
    forEachBlock(e, layers, X, "classify", visit, scaling);
    return { predictions, logProbabilities: logs, engine: e.name };
  };
  return withEngine({ engine, threads }, (e) => {
    if (e.dtype === "float64" || X.rows === 0) return run(e, model);
    assertFiniteExamples(X, "classify: X");
    const narrow = centred(noteFarColumns(model, { X, statistics: columnStatistics(X, { threads }) }));
    if (float32Error(narrow.model) <= HARMLESS_ERROR) return run(e, narrow.model, narrow.scaling);
    return withSimd({ threads }, (wide) => run(wide, model));
  });
}
