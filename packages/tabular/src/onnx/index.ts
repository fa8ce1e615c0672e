import type { Model } from "@tenfold/classifier";
import { withOutputPerClass } from "@tenfold/classifier/internal";
import type { Encoding } from "@tenfold/datafiles";
import type { Tensor } from "@tenfold/tensor-core";
import { encodingOf, isLabel } from "../encoding.js";
import { productOfColumns } from "./columns.js";
import { Graph } from "./graph.js";

const ACTIVATIONS = { sigmoid: "Sigmoid", tanh: "Tanh", relu: "Relu" };

export function writeOnnx(given: Model): Uint8Array<ArrayBuffer> {
  const model = withOutputPerClass(given);
  const { layers, input, threshold } = model;
  const table = encodingOf(model) ?? (input.image ? undefined : (input.table as Encoding | undefined));
  const g = new Graph();
  const constant = ({ data, shape }: Tensor): string => g.constant("double", data, shape);

  let Z = table
    ? productOfColumns(g, table, layers[0].weights)
    : g.apply("MatMul", [g.input("X", "double", model.inputs), constant(layers[0].weights)]);
  layers.forEach(({ weights, bias }, l) => {
    if (l > 0) Z = g.apply("MatMul", [g.apply(ACTIVATIONS[model.activation], [Z]), constant(weights)]);
    Z = g.apply("Add", [Z, constant(bias)]);
  });
  const P = g.apply("Softmax", [model.output === "softmax" ? Z : logSigmoid(g, Z)], { axis: 1 });
  g.output("probabilities", P, "double", [model.classes.length]);

  const spellings = encodingOf(model)?.columns.find(isLabel)?.spellings;
  const classes = model.classes.map((label) => spellings?.[label] ?? String(label));
  const choice =
    threshold === undefined ? g.apply("ArgMax", [Z], { axis: 1, keepdims: 0 }) : reaches(g, P, threshold);
  g.output(
    "prediction",
    g.apply("Gather", [g.constant("string", classes, [classes.length]), choice]),
    "string",
    [],
  );
  return g.toFile({
    classes: JSON.stringify(classes),
    ...(threshold !== undefined && { threshold: String(threshold) }),
  });
}

/** min(z, 0) − ln(1 + e^−|z|). Its softmax is the sigmoids scaled to sum to 1, even where they underflow. */
function logSigmoid(g: Graph, Z: string): string {
  const tail = g.apply("Exp", [g.apply("Neg", [g.apply("Abs", [Z])])]);
  return g.apply("Sub", [
    g.apply("Min", [Z, g.number(0)]),
    g.apply("Log", [g.apply("Add", [tail, g.number(1)])]),
  ]);
}

/** 1 where the second class's probability is at least the threshold, and otherwise 0. */
function reaches(g: Graph, P: string, threshold: number): string {
  const [zero, one] = [0, 1].map((value) => g.constant("int64", [value]));
  const second = g.apply("Gather", [P, one], { axis: 1 });
  return g.apply("Where", [g.apply("Less", [second, g.number(threshold)]), zero, one]);
}
