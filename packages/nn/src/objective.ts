// A network of dense layers l = 1 … L, for m examples A₀ = X with targets Y:
//
//   forward     Zₗ = Aₗ₋₁·Wₗ + bₗ                     Aₗ = g(Zₗ)
//   cost        J  = Σ loss(Z_L, Y)/m + λ/(2m)·Σ ‖Wₗ‖²
//   backward    δ_L = output(Z_L) − Y                 δₗ = (δₗ₊₁·Wₗ₊₁ᵀ) ∘ g′(Zₗ)
//   gradient    ∂J/∂Wₗ = (Aₗ₋₁ᵀ·δₗ + λ·Wₗ)/m          ∂J/∂bₗ = Σ δₗ/m
//
// The forward pass is the one that a saved model predicts with.
import { forward, layerScores, type DenseLayer } from "@tenfold/classifier/internal";
import type { Engine, Matrix } from "@tenfold/tensor-core";
import type { Batch, Objective } from "./network-data.js";
import { fromLayers, regularise, toLayers, weightProduct } from "./parameters.js";

/** Aₗ₋₁ and δₗ. */
export interface Flow {
  readonly A: Batch["X"];
  readonly delta: Matrix;
}

/** J and its gradient. */
export function evaluate(
  objective: Objective,
  theta: Float64Array,
): { cost: number; gradient: Float64Array } {
  const { engine: e, data, sizes } = objective;
  return e.tidy(() => {
    const [first, ...upper] = toLayers(e, theta, sizes);
    const { loss, flows } = backpropagate(objective, data, layerScores(e, data.X, first), upper);
    const sums = flows.map((flow) => lossGradient(e, flow));
    return { cost: loss / data.m + penalty(objective, theta), gradient: gradient(objective, theta, sums) };
  });
}

/** Forward from Z₁, through the `upper` layers to the summed loss, and back to every layer's δ. */
export function backpropagate(
  objective: Objective,
  batch: Batch,
  Z1: Matrix,
  upper: readonly DenseLayer[],
): { loss: number; flows: Flow[] } {
  const { engine: e, activation, output } = objective;
  const { hidden, scores } = forward(e, objective, Z1, upper);
  const { loss, gradient } = e.crossEntropy(output, scores, batch.Y, batch.weights);
  const deltas = [gradient];
  for (let l = upper.length - 1; l >= 0; l--) {
    const { A, mask } = hidden[l];
    const upstream = e.matmul(deltas[0], upper[l].W, { transposeB: true });
    deltas.unshift(e.activationGradient(activation, A, mask ? e.multiply(upstream, mask) : upstream));
  }
  return { loss, flows: deltas.map((delta, l) => ({ A: l > 0 ? hidden[l - 1].passed : batch.X, delta })) };
}

/** Aₗ₋₁ᵀ·δₗ and Σ δₗ. */
export function lossGradient(e: Engine, { A, delta }: Flow): DenseLayer {
  return { W: e.matmul(A, delta, { transposeA: true }), b: e.columnSums(delta) };
}

/** λ/(2m)·Σ ‖Wₗ‖², or the same sum over the products of two points' weights. */
export function penalty({ lambda, data, sizes }: Objective, theta: Float64Array, other = theta): number {
  return (lambda / (2 * data.m)) * weightProduct(theta, other, sizes);
}

/** ∂J/∂θ, given each layer's `lossGradient`. */
export function gradient(
  objective: Objective,
  theta: Float64Array,
  sums: readonly DenseLayer[],
  into?: Float64Array,
): Float64Array {
  const { engine, sizes, lambda, data } = objective;
  return regularise(fromLayers(engine, sums, sizes, into), theta, sizes, lambda, data.m);
}
