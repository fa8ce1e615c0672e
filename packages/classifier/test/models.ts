import { Model } from "@tenfold/classifier";
import { Random } from "@tenfold/tensor-core";

export function randomRows(rows, columns, seed = 1) {
  const random = new Random(seed);
  return Array.from({ length: rows }, () => Array.from({ length: columns }, () => random.normal()));
}

export function randomModel(sizes, parts) {
  const layers = sizes.slice(1).map((outputs, l) => ({
    weights: randomRows(sizes[l], outputs, l),
    bias: randomRows(1, outputs, l + 10)[0],
  }));
  return new Model({ kind: "mlp", classes: ["a", "b", "c"], output: "softmax", layers, ...parts });
}

/** One model of each form, all with four inputs. */
export const MODELS = {
  binary: randomModel([4, 1], { kind: "binary", classes: [3, 7], output: "sigmoid" }),
  ova: randomModel([4, 3], { kind: "ova", output: "sigmoid" }),
  softmax: randomModel([4, 3], { kind: "softmax" }),
  "sigmoid network": randomModel([4, 6, 3], { output: "sigmoid" }),
  "deep tanh network": randomModel([4, 6, 5, 3], { activation: "tanh" }),
  "binary relu network": randomModel([4, 6, 1], {
    activation: "relu",
    classes: ["no", "yes"],
    output: "sigmoid",
  }),
};

const sigmoid = (z) => 1 / (1 + Math.exp(-z));
const UNITS = { sigmoid, tanh: Math.tanh, relu: (z) => Math.max(z, 0) };

/** One row's probabilities, straight from the formulas. */
export function plainProbabilities({ layers, activation, output }, row) {
  const z = layers.reduce((x, { weights, bias }, l) => {
    const a = l === 0 ? x : x.map(UNITS[activation]);
    return Array.from(bias.data, (b, j) => a.reduce((sum, value, i) => sum + value * weights.get(i, j), b));
  }, row);
  if (z.length === 1) return [1 - sigmoid(z[0]), sigmoid(z[0])];
  const p = z.map(output === "softmax" ? Math.exp : sigmoid);
  return p.map((value) => value / p.reduce((sum, other) => sum + other));
}
