// A network of dense layers, with a row for each example. For layers l = 1 … L, and A₀ = X:
//
//   forward     Zₗ = Aₗ₋₁·Wₗ + bₗ          Aₗ = g(Zₗ)
//   backward    δ_L = output(Z_L) − Y      δₗ = (δₗ₊₁·Wₗ₊₁ᵀ) ∘ g′(Zₗ)
//   gradient    ∂/∂Wₗ = Aₗ₋₁ᵀ·δₗ           ∂/∂bₗ = Σ δₗ
//
// These are for the loss summed over the examples. J divides it by m, and adds λ/(2m)·Σ ‖Wₗ‖².
// The first layer, the only one that touches X, is left to the caller, who can often spare its products.
import type { Activation, Engine, Matrix, Output } from "@tenfold/tensor-core";

export interface DenseLayer {
  readonly W: Matrix;
  readonly b: Matrix;
}

export interface Units {
  /** g, of the hidden units. */
  readonly activation: Activation;
  readonly output: Output;
  /** Draws a mask for a hidden layer's outputs. */
  readonly dropout?: (A: Matrix) => Matrix;
}

export interface Targets {
  readonly Y: Matrix;
  readonly weights?: Matrix;
}

export interface ForwardPass {
  /** For each hidden layer: g(Z), and what the next layer saw of it. */
  readonly hidden: readonly { A: Matrix; mask?: Matrix; passed: Matrix }[];
  readonly scores: Matrix;
}

export interface BackwardPass {
  readonly loss: number;
  /** δ₁. */
  readonly delta: Matrix;
  /** Of the layers after the first. */
  readonly gradients: DenseLayer[];
}

/** Z = A·W + b. */
export function layerScores(e: Engine, A: Matrix, { W, b }: DenseLayer): Matrix {
  return e.matmul(A, W, { bias: b });
}

/** The gradient of a layer whose input was A. */
export function layerGradient(e: Engine, A: Matrix, delta: Matrix): DenseLayer {
  return { W: e.matmul(A, delta, { transposeA: true }), b: e.columnSums(delta) };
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

/** Forward from Z₁ to the loss, and back to δ₁. */
export function backpropagate(
  e: Engine,
  units: Units,
  Z1: Matrix,
  upper: readonly DenseLayer[],
  { Y, weights }: Targets,
): BackwardPass {
  const { hidden, scores } = forward(e, units, Z1, upper);
  const { loss, gradient } = e.crossEntropy(units.output, scores, Y, weights);
  const gradients: DenseLayer[] = [];
  let delta = gradient;
  for (let l = upper.length - 1; l >= 0; l--) {
    const { A, mask, passed } = hidden[l];
    gradients.unshift(layerGradient(e, passed, delta));
    const upstream = e.matmul(delta, upper[l].W, { transposeB: true });
    delta = e.activationGradient(units.activation, A, mask ? e.multiply(upstream, mask) : upstream);
  }
  return { loss, delta, gradients };
}
