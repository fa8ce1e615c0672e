import {
  toExamples,
  type ExamplesLike,
  type SparseLike,
  type SparseMatrix,
  type Tensor,
  type TensorLike,
} from "@tenfold/tensor-core";
import { assertFiniteExamples } from "@tenfold/tensor-core/internal";
import { heldOut, type CrossValidation, type CrossValidationOptions } from "./held-out.js";
import { assertOneLabelPerRow, toLabels, type Label, type Labels } from "./labels.js";
import type { Model } from "./model.js";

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
): Promise<CrossValidation<L>> {
  const X = toExamples(examples, "crossValidate: X");
  const labels = toLabels(y, "crossValidate: y");
  assertOneLabelPerRow("crossValidate", X.rows, labels.length);
  // A fold's own check would count rows within the fold.
  assertFiniteExamples(X, "crossValidate: X");
  return heldOut(
    labels,
    async ({ train, test }, index) => {
      const own = Array.from(train, (row) => labels[row]);
      const { model } = await fit(X.selectRows(train) as Parameters<typeof fit>[0], own, {
        index,
        rows: train,
      });
      return { model, X: X.selectRows(test) };
    },
    options,
  );
}
