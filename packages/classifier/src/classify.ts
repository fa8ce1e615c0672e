import { Tensor, withEngine, type EngineOptions, type TensorLike } from "@tenfold/tensor-core";
import { checkedExamples, forEachBlock } from "./forward.js";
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

/** Predictions and their probabilities in one pass, on a chosen engine: float64 on `simd`, unless `tfjs` is named. */
export async function classify<L extends Label>(
  model: Model<L>,
  examples: TensorLike,
  { engine: choice, threads }: EngineOptions = {},
): Promise<Classification<L>> {
  const X = checkedExamples(model, examples, "classify");
  const predictions = new Array<L>(X.rows);
  const logs = Tensor.zeros([X.rows, model.classes.length]);
  return withEngine(
    { engine: choice, threads, dtype: choice === "tfjs" ? "float32" : "float64" },
    async (engine) => {
      forEachBlock(engine, model, X, "classify", ({ Z, start }) => {
        writePredictions(engine, Z, model.classes, predictions, start);
        logs.data.set(logProbabilities(engine.read(Z), model.output).data, start * logs.columns);
      });
      return { predictions, logProbabilities: logs, engine: engine.name };
    },
  );
}
