// The forward pass that trains and predicts, with a row for each example. For layers l = 1 … L, and A₀ = X:
//
//   Zₗ = Aₗ₋₁·Wₗ + bₗ          Aₗ = g(Zₗ)
import type { Activation, Engine, Matrix, PackedExamples, PackedWeights } from "@tenfold/tensor-core";
import type { Layer } from "./layers.js";

export interface DenseLayer<Weights = Matrix> {
  readonly W: Weights;
  readonly b: Matrix;
}

export interface Units {
  /** g, of the hidden units. */
  readonly activation: Activation;
  /** Draws a mask for a hidden layer's outputs. */
  readonly dropout?: (A: Matrix) => Matrix;
}

export interface ForwardPass {
  /** For each hidden layer: g(Z), and what the next layer saw of it. */
  readonly hidden: readonly { A: Matrix; mask?: Matrix; passed: Matrix }[];
  readonly scores: Matrix;
}

export function toEngine(e: Engine, layers: readonly Layer[]): DenseLayer[] {
  return layers.map(({ weights, bias }) => ({ W: e.matrix(weights), b: e.matrix(bias) }));
}

/** Z = A·W + b. */
export function layerScores(
  e: Engine,
  A: Matrix | PackedExamples,
  { W, b }: DenseLayer<Matrix | PackedWeights>,
): Matrix {
  return e.matmul(A, W, { bias: b });
}

/** From Z₁, through the `upper` layers 2 … L. */
export function forward(e: Engine, units: Units, Z1: Matrix, upper: readonly DenseLayer[]): ForwardPass {
  let Z = Z1;
  const hidden = upper.map((layer) => {
    const A = e.activate(units.activation, Z);
    const mask = units.dropout?.(A);
    const passed = mask ? e.multiply(A, mask) : A;
    Z = layerScores(e, passed, layer);
    return { A, mask, passed };
  });
  return { hidden, scores: Z };
}
