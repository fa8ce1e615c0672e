import type { Model } from "@tenfold/classifier";

const NAMES = {
  binary: "binary logistic regression",
  ova: "one-vs-all logistic regression",
  softmax: "softmax regression",
};

export function describeModel({ kind, inputs, layers, activation }: Model): string {
  if (kind !== "mlp") return NAMES[kind];
  return `${[inputs, ...layers.map(({ bias }) => bias.rows)].join("-")} network with ${activation} units`;
}
