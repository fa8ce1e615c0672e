import {
  accuracy,
  classify,
  type Fit,
  type FitProgress,
  type Label,
  type Model,
  type Split,
} from "@tenfold/classifier";
import { foldScaling, noteFarColumns } from "@tenfold/classifier/internal";
import type { LogisticOptions } from "@tenfold/logreg";
import { columnStatistics, type Examples } from "@tenfold/tensor-core";
import { spreadRows } from "@tenfold/tensor-core/internal";
import { assemble, scalingOf } from "./assemble.js";
import type { Part } from "./parts.js";
import type { TrainingTable } from "./training-table.js";

/** `fitLogistic`'s options. Weights for single rows are left out, since rows without a label are. */
export interface FitterOptions extends Omit<LogisticOptions, "sampleWeights" | "encodeFold"> {
  /** Another fit function, such as `(X, y) => fitNetwork(X, y)`. `fold` counts a cross-validation's folds from 0. */
  readonly fit?: (X: Examples, y: Label[], options: LogisticOptions, fold?: number) => Promise<Fit>;
}

/** Enough rows to show which columns lie far from 0. */
const SAMPLE = 255;

const pick = (rows: Int32Array, places: Int32Array): Int32Array => places.map((place) => rows[place]);

/**
 * Learns the encoding and fits a model: on every labelled row, or on one fold's. The fit sees standardised numbers,
 * and the model that comes back takes them in their own units, as `parts` gives them. `score` gives its accuracy on those rows.
 */
export async function fitRows(
  table: TrainingTable,
  { fit, ...options }: FitterOptions,
  fold?: { readonly index: number; readonly train: Int32Array },
): Promise<{ fit: Fit; parts: Part[]; score(): Promise<number> }> {
  const { standardised } = table.encoding;
  const rows = fold ? pick(table.rows, fold.train) : table.rows;
  const y = fold ? Array.from(fold.train, (place) => table.y[place]) : table.y;
  const parts = table.parts(fold && rows);

  const inOwnUnits = (model: Model): Model => {
    if (!standardised) return model;
    const layers = model.layers.with(0, foldScaling(model.layers[0], scalingOf(parts)));
    const X = assemble(parts, pick(rows, Int32Array.from(spreadRows(rows.length, SAMPLE))));
    return noteFarColumns(model.with({ layers }), { X, statistics: columnStatistics(X) });
  };
  // Each λ asks for the same folds, which their first held-out row tells apart.
  const learnt = new Map<number, Part[]>();
  const encodeFold = ({ train, test }: Split): { train: Examples; test: Examples } => {
    const own = learnt.get(test[0]) ?? table.parts(pick(rows, train));
    learnt.set(test[0], own);
    return {
      train: assemble(own, pick(rows, train), standardised),
      test: assemble(own, pick(rows, test), standardised),
    };
  };
  const onProgress =
    options.onProgress &&
    ((progress: FitProgress) =>
      options.onProgress?.({ ...progress, model: () => inOwnUnits(progress.model()) }));

  const X = assemble(parts, rows, standardised);
  const own = { ...options, onProgress, encodeFold };
  const fitted = await (fit
    ? fit(X, y, own, fold?.index)
    : (await import("@tenfold/logreg")).fitLogistic(X, y, own));
  const score = async (): Promise<number> =>
    accuracy(y, (await classify(fitted.model, X, options)).predictions);
  return { fit: { ...fitted, model: inOwnUnits(fitted.model) }, parts, score };
}
