// Other forms of a model that give the same probabilities, for programs that know only one form.
import { Tensor } from "@tenfold/tensor-core";
import type { Label } from "./labels.js";
import type { Layer } from "./layers.js";
import type { Model } from "./model.js";

export function scaleLayer({ weights, bias }: Layer, factor: number): Layer {
  const scale = ({ data, shape }: Tensor<Float64Array>): Tensor<Float64Array> =>
    new Tensor(
      data.map((value) => factor * value),
      shape,
    );
  return { weights: scale(weights), bias: scale(bias) };
}

/** With an output for each class, so that the largest output is the prediction: σ(−z) is 1 − σ(z). */
export function withOutputPerClass<L extends Label>(model: Model<L>): Model<L> {
  const { weights, bias } = model.layers[model.layers.length - 1];
  if (bias.rows > 1) return model;
  const both = (values: Float64Array): number[][] => Array.from(values, (value) => [-value, value]);
  const layers = model.layers.slice(0, -1);
  const kind = model.kind === "binary" ? "ova" : model.kind;
  return model.with({ kind, layers: [...layers, { weights: both(weights.data), bias: both(bias.data) }] });
}

/** With sigmoid hidden units in place of tanh, since tanh(z) = 2σ(2z) − 1. */
function withoutTanh<L extends Label>(model: Model<L>): Model<L> {
  if (model.activation !== "tanh") return model;
  const layers = model.layers.map((given, l) => {
    const { weights, bias } = scaleLayer(given, l < model.layers.length - 1 ? 2 : 1);
    if (l > 0) {
      weights.data.forEach((weight, at) => {
        bias.data[at % bias.rows] -= weight;
        weights.data[at] = 2 * weight;
      });
    }
    return { weights, bias };
  });
  return model.with({ layers, activation: "sigmoid" });
}

/**
 * The same classifier in the form that the course's `predictOneVsAll` and `predict` expect: an output for each
 * class, and sigmoid hidden units. ReLU units have no such form, and stay.
 */
export function inCourseForm<L extends Label>(model: Model<L>): Model<L> {
  return withoutTanh(withOutputPerClass(model));
}
