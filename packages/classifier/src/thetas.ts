// The course keeps a layer as one matrix Θ, with a row for each unit and the bias in its first column.
import { formatShape, Tensor, toMatrix, type TensorLike } from "@tenfold/tensor-core";
import type { Label } from "./labels.js";
import type { Layer } from "./layers.js";
import { Model, type ModelParts } from "./model.js";

/**
 * The model of `[all_theta]`, or of `[Theta1, Theta2, …]`. As in the course, units are sigmoid and labels run
 * from 1 (a single output gives 0 and 1), unless `parts` says otherwise.
 */
export function fromThetas<L extends Label = number>(
  thetas: readonly TensorLike[],
  parts: Partial<Omit<ModelParts<L>, "layers" | "kind">> = {},
): Model<L> {
  if (thetas.length === 0) throw new RangeError("fromThetas: there is no matrix.");
  const matrices = thetas.map((theta, l) => toMatrix(theta, `fromThetas: Theta${l + 1}`));
  matrices.slice(1).forEach((theta, l) => {
    if (theta.columns === matrices[l].rows + 1) return;
    throw new RangeError(
      `Theta${l + 1} is ${formatShape(matrices[l].shape)}, so Theta${l + 2} needs ${matrices[l].rows + 1} columns, ` +
        `but it is ${formatShape(theta.shape)}. Is a matrix transposed, or without its intercept column?`,
    );
  });
  const layers = matrices.map((theta) => {
    const { data } = theta.transpose();
    const units = theta.rows;
    return {
      bias: data.subarray(0, units),
      weights: new Tensor(data.subarray(units), [theta.columns - 1, units]),
    };
  });
  const outputs = matrices[matrices.length - 1].rows;
  const numbers = outputs === 1 ? [0, 1] : Array.from({ length: outputs }, (_, k) => k + 1);
  const { classes = numbers as L[], output = "sigmoid" } = parts;
  const linear = outputs === 1 ? "binary" : output === "softmax" ? "softmax" : "ova";
  return new Model({ ...parts, kind: layers.length > 1 ? "mlp" : linear, classes, output, layers });
}

/** Each layer of a model as the course's Θ. */
export function toThetas({ layers }: { readonly layers: readonly Layer[] }): Tensor<Float64Array>[] {
  return layers.map(({ weights, bias }) => {
    const values = new Float64Array(bias.rows + weights.data.length);
    values.set(bias.data);
    values.set(weights.data, bias.rows);
    return Tensor.fromColumnMajor(values, [bias.rows, weights.rows + 1]);
  });
}
