import { toVector, type TensorLike } from "@tenfold/tensor-core";
import { quote, type Label } from "./labels.js";

export interface WeightOptions {
  /** How much each row counts: a weight of 2 is the same as giving the row twice. Default: 1. */
  readonly sampleWeights?: TensorLike;
  /** How much each class's rows count, 1 where not named. `"balanced"` gives every class the same total. */
  readonly classWeights?: "balanced" | ReadonlyMap<Label, number> | Readonly<Record<Label, number>>;
}

const isWeight = (value: number): boolean => Number.isFinite(value) && value >= 0;

export function rowWeights(
  labels: Int32Array,
  classes: readonly Label[],
  { sampleWeights, classWeights }: WeightOptions,
  name: string,
): Float64Array | undefined {
  if (sampleWeights === undefined && classWeights === undefined) return undefined;
  const weights =
    sampleWeights === undefined
      ? new Float64Array(labels.length).fill(1)
      : checkedSampleWeights(sampleWeights, labels.length, `${name}: sampleWeights`);

  const totals = new Float64Array(classes.length);
  labels.forEach((k, i) => (totals[k] += weights[i]));
  const factors =
    classWeights === "balanced"
      ? balance(totals)
      : namedWeights(classWeights ?? {}, classes, `${name}: classWeights`);
  if (totals.filter((total, k) => total * factors[k] > 0).length < 2) {
    throw new RangeError(`${name}: the weights leave fewer than two classes with any weight.`);
  }
  return weights.map((weight, i) => weight * factors[labels[i]]);
}

function checkedSampleWeights(given: TensorLike, rows: number, name: string): Float64Array {
  const weights = new Float64Array(toVector(given, name).data);
  if (weights.length !== rows)
    throw new RangeError(`${name} has ${weights.length} entries for ${rows} rows.`);
  const bad = weights.findIndex((weight) => !isWeight(weight));
  if (bad >= 0) throw new RangeError(`${name} has ${weights[bad]} in row ${bad + 1}. A weight is 0 or more.`);
  return weights;
}

function balance(totals: Float64Array): Float64Array {
  const share = totals.reduce((sum, total) => sum + total) / totals.length;
  return totals.map((total) => (total > 0 ? share / total : 0));
}

function namedWeights(given: object, classes: readonly Label[], name: string): Float64Array {
  if (typeof given !== "object" || given === null || Array.isArray(given)) {
    throw new TypeError(`${name} must be "balanced", a Map or an object from label to weight.`);
  }
  // An object's keys are always text, so labels are compared as text.
  const keys = classes.map(String);
  const factors = new Float64Array(classes.length).fill(1);
  for (const [label, weight] of given instanceof Map ? given : Object.entries(given)) {
    const k = keys.indexOf(String(label));
    if (k < 0) throw new RangeError(`${name} names ${quote(label)}, which is not a label in y.`);
    if (!isWeight(weight))
      throw new RangeError(`${name} gives ${quote(label)} ${quote(weight)}. A weight is 0 or more.`);
    factors[k] = weight;
  }
  return factors;
}
