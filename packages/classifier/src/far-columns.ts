// Float32 keeps 7 digits. A timestamp or an order number spends them on its distance from 0, and loses the differences
// that a model has learned. Such columns must be centred before they are rounded.
import type { ColumnScaling, ColumnStatistics, Examples } from "@tenfold/tensor-core";
import { sampleRows } from "@tenfold/tensor-core/internal";
import { unfoldScaling } from "./fold-scaling.js";
import type { Label } from "./labels.js";
import type { FarColumn } from "./layers.js";
import type { Model } from "./model.js";

const ROUNDOFF = 2 ** -24;

/** A column whose term in a score stays under this loses nothing that matters. */
const FAR_TERM = 100;

/** An error of this much in the scores moves a probability by about 0.001. */
export const HARMLESS_ERROR = 0.004;

const SAMPLE = 255;

/** The model, knowing which columns of this data are far for its weights. */
export function noteFarColumns<L extends Label>(
  model: Model<L>,
  { X, statistics: { largest } }: { X: Examples; statistics: ColumnStatistics },
): Model<L> {
  const { data: W, columns: units } = model.layers[0].weights;
  const far = new Set<number>();
  for (let at = 0; at < W.length; at++) {
    const j = Math.floor(at / units);
    if (!(Math.fround(largest[j]) * Math.abs(W[at]) <= FAR_TERM)) far.add(j);
  }
  if (far.size === 0 && model.farColumns.length === 0) return model;
  const sample = sampleRows(X, SAMPLE);
  const farColumns = [...far].map((column): FarColumn => {
    const values = new Float64Array(sample.rows).map((_, i) => sample.get(i, column)).sort();
    const [low, centre, high] = [0.02, 0.5, 0.98].map((share) => values[Math.floor(share * values.length)]);
    const isWhole = values.every((value) => Number.isInteger(value) && Math.abs(value) < 1 / ROUNDOFF);
    return { column, centre, spread: Math.max(centre - low, high - centre), isWhole };
  });
  return model.with({ farColumns });
}

/** The model for columns from which `scaling` has taken the far ones' centres. */
export function centred<L extends Label>(
  model: Model<L>,
  round = (centre: number): number => centre,
): { model: Model<L>; scaling: ColumnScaling } {
  const scaling = { shift: new Float64Array(model.inputs), scale: new Float64Array(model.inputs).fill(1) };
  for (const { column, centre } of model.farColumns) scaling.shift[column] = round(centre);
  const layers = model.layers.with(0, unfoldScaling(model.layers[0], scaling));
  const farColumns = model.farColumns.map((far) => ({ ...far, centre: 0 }));
  return { model: model.with({ layers, farColumns }), scaling };
}

/** About how far float32 moves the scores of a centred model, if each far column also arrives with this error. */
export function float32Error(model: Model, arrives: (far: number) => number = () => 0): number {
  const [first, ...upper] = model.layers;
  // A model that noted no far columns still shows them, by the bias that cancels their terms.
  let errors = first.bias.data.map((bias) => ROUNDOFF * Math.abs(bias));
  model.farColumns.forEach(({ column, spread }, far) => {
    const error = arrives(far) + ROUNDOFF * Math.fround(spread);
    errors = errors.map((sum, k) => sum + error * Math.abs(first.weights.get(column, k)));
  });
  for (const { weights, bias } of upper) {
    const before = errors;
    errors = bias.data.map((_, k) =>
      Math.sqrt(before.reduce((sum, error, j) => sum + (error * weights.data[j * bias.rows + k]) ** 2, 0)),
    );
  }
  return errors.reduce((a, b) => Math.max(a, b));
}

/** How far rounding to float32 can move one of a far column's raw values. */
export const roundingOf = ({ centre, spread, isWhole }: FarColumn): number =>
  isWhole ? 0 : ROUNDOFF * Math.fround(Math.abs(centre) + spread);
