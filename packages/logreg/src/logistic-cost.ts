// Regularised logistic regression, for m examples X (m×n) with targets Y:
//
//   Z = X·W + b                    J     = Σ loss(Z, Y)/m + λ/(2m)·‖W‖²
//   E = output(Z) − Y              ∂J/∂W = Xᵀ·E/m + (λ/m)·W          ∂J/∂b = Σ E/m
//
// θ holds a row [b, w₁ … wₙ] for each output, as the course's all_theta does. Softmax is one problem with an
// output for each class. One-vs-all is a problem for each class, and they share every pass over X.
import type { Engine, Matrix, Output } from "@tenfold/tensor-core";
import { Columns, regroup } from "./columns.js";

/** Y and the weights, like Z and E, have a band of rows for each problem. */
export interface LogisticData {
  readonly X: Matrix;
  readonly output: Output;
  readonly Y: Matrix;
  readonly weights?: Matrix;
  /** The number of examples, or the sum of their weights. */
  readonly m: number;
  /** λ/m for each entry of a row of θ, adjusted for its column's scaling. The intercept's is 0. */
  readonly penalties: Float64Array;
}

export class LogisticCost {
  readonly engine: Engine;
  readonly data: LogisticData;
  private readonly columns: Columns;

  constructor(engine: Engine, data: LogisticData) {
    this.engine = engine;
    this.data = data;
    this.columns = new Columns(engine, data.penalties.length);
  }

  /** Z for the problems whose θ are given. */
  scores(thetas: readonly Float64Array[]): Matrix {
    return regroup(this.engine, this.data.output, this.timesColumns(this.columns.write(thetas)));
  }

  /** X·W + b, where b is the first row of Θ and W the rest. */
  timesColumns(Theta: Matrix): Matrix {
    const { engine: e, data } = this;
    return e.matmul(data.X, e.sliceRows(Theta, 1), { bias: e.sliceRows(Theta, 0, 1) });
  }

  /** Σ E, above Xᵀ·E. */
  weighedRows(E: Matrix, X = this.data.X): Matrix {
    const { engine: e } = this;
    return e.stackRows([e.columnSums(E), e.matmul(X, E, { transposeA: true })]);
  }

  /** The penalty at θ + t·d is constant + linear·t + square·t². */
  penalty(
    theta: Float64Array,
    d: Float64Array = theta,
  ): { constant: number; linear: number; square: number } {
    const { penalties } = this.data;
    let constant = 0;
    let linear = 0;
    let square = 0;
    for (let row = 0; row < theta.length; row += penalties.length) {
      for (let j = 1; j < penalties.length; j++) {
        constant += penalties[j] * theta[row + j] * theta[row + j];
        linear += penalties[j] * theta[row + j] * d[row + j];
        square += penalties[j] * d[row + j] * d[row + j];
      }
    }
    return { constant: constant / 2, linear, square: square / 2 };
  }

  /** ∂J/∂θ for each θ, given their E. The next call overwrites them. */
  gradients(thetas: readonly Float64Array[], errors: Matrix): Float64Array[] {
    const { engine: e, data } = this;
    const sums = this.weighedRows(regroup(e, data.output, errors));
    return this.columns.read(sums, thetas.length).map((sum, k) => regularise(sum, thetas[k], data));
  }
}

function regularise(sum: Float64Array, theta: Float64Array, { m, penalties }: LogisticData): Float64Array {
  for (let row = 0; row < sum.length; row += penalties.length) {
    for (let j = 0; j < penalties.length; j++)
      sum[row + j] = sum[row + j] / m + penalties[j] * theta[row + j];
  }
  return sum;
}
