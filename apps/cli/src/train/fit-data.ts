// A table is fitted through its encoding, which each fold learns anew. Arrays and pictures are fitted as they are.
import {
  crossValidate,
  type CrossValidation,
  type CrossValidationOptions,
  type Fit,
  type Label,
} from "@tenfold/classifier";
import type { Data } from "@tenfold/loader";
import { crossValidateTable, trainTable, type FitterOptions } from "@tenfold/tabular";
import type { Fitter } from "./settings.js";
import { watchFit } from "./watch-fit.js";

/** The fitter, under a progress bar. */
function watched(fitter: Fitter, signal?: AbortSignal, folds?: number): NonNullable<FitterOptions["fit"]> {
  return (X, y, { encodeFold }, fold) =>
    watchFit(fold === undefined ? "Training" : `Fold ${fold + 1} of ${folds}`, (onProgress) =>
      fitter(X, y, { signal, onProgress, encodeFold }),
    );
}

/** A table's fit comes with its training accuracy, which saves building X again. */
export async function fitData(
  data: Data,
  fitter: Fitter,
  signal: AbortSignal,
): Promise<Fit & { trainAccuracy?: number }> {
  const fit = watched(fitter, signal);
  if (data.table) {
    const result = await trainTable(data.table, { fit });
    return { ...result, model: result.model.classifier };
  }
  const result = await fit(data.X, data.y, {});
  return { ...result, model: result.model.with({ input: data.input }) };
}

export function crossValidateData(
  data: Data,
  fitter: Fitter,
  options: CrossValidationOptions,
): Promise<CrossValidation> {
  const fit = watched(fitter, options.signal, options.folds);
  if (data.table) return crossValidateTable(data.table, { ...options, fit });
  return crossValidate<Label, Data["X"]>((X, y, { index }) => fit(X, y, {}, index), data.X, data.y, options);
}
