import {
  toExamples,
  type EngineOptions,
  type ExamplesLike,
  type SparseLike,
  type SparseMatrix,
  type Tensor,
  type TensorLike,
} from "@tenfold/tensor-core";
import { assertFiniteExamples } from "@tenfold/tensor-core/internal";
import { evaluate } from "./evaluate.js";
import { assertOneLabelPerRow, toLabels, type Label, type Labels } from "./labels.js";
import type { Model } from "./model.js";
import { stratifiedFolds, type FoldOptions } from "./splits.js";

export interface HeldOutScore {
  readonly accuracy: number;
  readonly logLoss: number;
  /** How many rows were tested. */
  readonly rows: number;
}

export interface CrossValidation extends HeldOutScore {
  readonly folds: HeldOutScore[];
}

export interface CrossValidationOptions extends FoldOptions, EngineOptions {
  /** Aborting it rejects with the signal's reason: part of a cross-validation is no estimate. */
  readonly signal?: AbortSignal;
}

/** Trains on one fold. `rows` are its indices into the whole, for choosing its sample weights. */
export type FoldFit<L extends Label, Given = Tensor> = (
  X: Given extends SparseLike ? SparseMatrix : Tensor,
  y: L[],
  fold: { readonly index: number; readonly rows: Int32Array },
) => Promise<{ readonly model: Model<L> }> | { readonly model: Model<L> };

/** Scores a way of fitting, by stratified folds: each row is predicted by a model that never saw it. */
export async function crossValidate<L extends Label = number, Given extends ExamplesLike = TensorLike>(
  fit: FoldFit<NoInfer<L>, NoInfer<Given>>,
  examples: Given,
  y: Labels<L>,
  options: CrossValidationOptions = {},
): Promise<CrossValidation> {
  const X = toExamples(examples, "crossValidate: X");
  const labels = toLabels(y, "crossValidate: y");
  assertOneLabelPerRow("crossValidate", X.rows, labels.length);
  // A fold's own check would count rows within the fold.
  assertFiniteExamples(X, "crossValidate: X");
  const labelsOf = (rows: Int32Array): L[] => Array.from(rows, (row) => labels[row]);

  const folds: HeldOutScore[] = [];
  options.signal?.throwIfAborted();
  for (const [index, { train, test }] of stratifiedFolds(y as Labels, options).entries()) {
    const { model } = await fit(X.selectRows(train) as Parameters<typeof fit>[0], labelsOf(train), {
      index,
      rows: train,
    });
    options.signal?.throwIfAborted();
    const { accuracy, logLoss } = await evaluate(model, X.selectRows(test), labelsOf(test), options);
    folds.push({ accuracy, logLoss, rows: test.length });
  }
  const rows = folds.reduce((sum, fold) => sum + fold.rows, 0);
  const mean = (score: "accuracy" | "logLoss"): number =>
    folds.reduce((sum, fold) => sum + fold[score] * fold.rows, 0) / rows;
  return { accuracy: mean("accuracy"), logLoss: mean("logLoss"), rows, folds };
}
