// Regularised logistic regression, for m examples X (m×n) with targets Y:
//
//   Z = X·Wᵀ + b                   J     = Σ loss(Z, Y)/m + λ/(2m)·‖W‖²
//   E = output(Z) − Y              ∂J/∂W = Eᵀ·X/m + (λ/m)·W          ∂J/∂b = Σ E/m
//
// θ holds a row [b, w₁ … wₙ] for each output, as the course's all_theta does.
import type { Engine, Matrix, Output, PackedExamples } from "@tenfold/tensor-core";
import { joinRows, splitRows } from "./rows.js";

export interface Objective {
  readonly engine: Engine;
  readonly X: Matrix | PackedExamples;
  readonly Y: Matrix;
  readonly output: Output;
  /** The rows' weights, in Y's shape. */
  readonly weights?: Matrix;
  /** The number of examples, or the sum of their weights. */
  readonly m: number;
  /** λ/m for each entry of a row of θ, adjusted for its column's scaling. The intercept's is 0. */
  readonly penalties: Float64Array;
}

/** J and its gradient. */
export function evaluate(
  objective: Objective,
  theta: Float64Array,
): { cost: number; gradient: Float64Array } {
  const { engine: e, output, Y, weights, m } = objective;
  return e.tidy(() => {
    const { loss, gradient: E } = e.crossEntropy(output, scores(objective, theta), Y, weights);
    return { cost: loss / m + penalty(objective, theta), gradient: gradient(objective, theta, E) };
  });
}

/** Z. */
export function scores({ engine: e, X }: Pick<Objective, "engine" | "X">, theta: Float64Array): Matrix {
  const { b, W } = splitRows(e, theta, X.columns);
  return e.matmul(X, W, { transposeB: true, bias: b });
}

/** λ/(2m)·‖W‖², or the same sum over the products of two points' weights. */
export function penalty({ penalties }: Objective, theta: Float64Array, other = theta): number {
  let sum = 0;
  for (let row = 0; row < theta.length; row += penalties.length) {
    for (let j = 1; j < penalties.length; j++) sum += penalties[j] * theta[row + j] * other[row + j];
  }
  return sum / 2;
}

/** ∂J/∂θ, given E. */
export function gradient(
  objective: Objective,
  theta: Float64Array,
  E: Matrix,
  into?: Float64Array,
): Float64Array {
  const { m, penalties } = objective;
  const g = weighedRows(objective, E, into);
  for (let row = 0; row < g.length; row += penalties.length) {
    for (let j = 0; j < penalties.length; j++) g[row + j] = g[row + j] / m + penalties[j] * theta[row + j];
  }
  return g;
}

/** A row [Σ E, Eᵀ·X] for each column of E. */
export function weighedRows(
  { engine: e, X }: Pick<Objective, "engine" | "X">,
  E: Matrix,
  into?: Float64Array,
): Float64Array {
  return joinRows(e, e.columnSums(E), e.transpose(e.matmul(X, E, { transposeA: true })), into);
}
