import type { Model } from "@tenfold/classifier";

const NAMES = {
  binary: "binary logistic regression",
  ova: "one-vs-all logistic regression",
  softmax: "softmax regression",
};

export function describeModel(model: Model): string {
  return describeShape({ ...model, sizes: [model.inputs, ...model.layers.map(({ bias }) => bias.rows)] });
}

export function describeShape({
  kind,
  activation,
  sizes,
}: Pick<Model, "kind" | "activation"> & { sizes: number[] }): string {
  return kind === "mlp" ? `${sizes.join("-")} network with ${activation} units` : NAMES[kind];
}
