import type { Tensor2D } from "@tensorflow/tfjs-core";
import type {
  Activation,
  AdamState,
  AdamStep,
  Backend,
  ColumnScaling,
  Held,
  Loss,
  Matrix,
  Output,
  ProductOptions,
} from "../backend.js";
import { toDense, type Examples } from "../examples.js";
import type { FloatArray, Tensor } from "../tensor.js";
import type { Tf } from "./load.js";

interface TfjsMatrix extends Matrix {
  tensor: Tensor2D;
}

/** The `tf.Tensor` behind a handle. */
export const tensorOf = (A: Held): Tensor2D => (A as TfjsMatrix).tensor;

/** Float32 on whichever backend TensorFlow.js is using. */
export class TfjsBackend implements Backend {
  readonly name = "tfjs";
  readonly dtype = "float32";
  readonly tf: Tf;

  constructor(tf: Tf) {
    this.tf = tf;
  }

  /** A handle on the result of `compute`, whose intermediate tensors are disposed of. */
  wrap(compute: (tf: Tf) => Tensor2D): Matrix {
    // Some operations return their argument; the clone gives each handle a tensor of its own, without a copy.
    const tensor = this.tf.tidy(() => this.tf.clone(compute(this.tf)));
    const matrix: TfjsMatrix = { rows: tensor.shape[0], columns: tensor.shape[1], tensor };
    return matrix;
  }

  matrix({ data, rows, columns }: Tensor): Matrix {
    return this.wrap((tf) => tf.tensor2d(new Float32Array(data), [rows, columns]));
  }

  examples(values: Examples, scaling?: ColumnScaling): Matrix {
    const X = toDense(values);
    if (!scaling) return this.matrix(X);
    const { data, rows, columns } = X;
    const { shift, scale } = scaling;
    const scaled = new Float32Array(data.length);
    for (let row = 0; row < scaled.length; row += columns) {
      for (let j = 0; j < columns; j++) scaled[row + j] = (data[row + j] - shift[j]) * scale[j];
    }
    return this.wrap((tf) => tf.tensor2d(scaled, [rows, columns]));
  }

  zeros(rows: number, columns: number): Matrix {
    return this.wrap((tf) => tf.zeros([rows, columns]));
  }

  read(A: Held, into: FloatArray): void {
    into.set(tensorOf(A).dataSync());
  }

  free(A: Held): void {
    tensorOf(A).dispose();
  }

  matmul(A: Held, B: Held, { transposeA, transposeB, bias }: ProductOptions): Matrix {
    return this.wrap((tf) => {
      const product = tf.matMul<Tensor2D>(tensorOf(A), tensorOf(B), transposeA, transposeB);
      return bias ? tf.add(product, tensorOf(bias)) : product;
    });
  }

  transpose(A: Matrix): Matrix {
    return this.wrap((tf) => tf.transpose(tensorOf(A)));
  }

  selectRows(A: Held, indices: Int32Array): Matrix {
    return this.wrap((tf) => tf.gather(tensorOf(A), tf.tensor1d(indices.slice(), "int32")));
  }

  stackRows(parts: readonly Matrix[]): Matrix {
    return this.wrap((tf) => tf.concat(parts.map(tensorOf)));
  }

  addScaled(A: Matrix, factor: number, B: Matrix): Matrix {
    return this.wrap((tf) => tf.add(tensorOf(A), factor === 1 ? tensorOf(B) : tf.mul(tensorOf(B), factor)));
  }

  multiply(A: Matrix, B: Matrix): Matrix {
    return this.wrap((tf) => tf.mul(tensorOf(A), tensorOf(B)));
  }

  dot(A: Matrix, B: Matrix): number {
    return this.total(this.multiply(A, B));
  }

  columnSums(A: Matrix): Matrix {
    return this.wrap((tf) => tf.sum(tensorOf(A), 0, true));
  }

  argmax(A: Matrix): Matrix {
    return this.wrap((tf) => tf.reshape(tf.cast(tf.argMax(tensorOf(A), 1), "float32"), [A.rows, 1]));
  }

  activate(activation: Activation | Output, Z: Matrix): Matrix {
    return this.wrap((tf) => tf[activation](tensorOf(Z)));
  }

  activationGradient(activation: Activation, A: Matrix, upstream: Matrix): Matrix {
    return this.wrap((tf) => {
      const a = tensorOf(A);
      const slope = {
        sigmoid: () => tf.mul(a, tf.sub(1, a)),
        tanh: () => tf.sub(1, tf.square(a)),
        relu: () => tf.cast(tf.greater(a, 0), "float32"),
      }[activation]();
      return tf.mul(slope, tensorOf(upstream));
    });
  }

  crossEntropy(output: Output, Z: Matrix, Y: Matrix, weights?: Matrix): Loss {
    const [z, y] = [tensorOf(Z), tensorOf(Y)];
    const weighted = (compute: (tf: Tf) => Tensor2D): Matrix =>
      this.wrap((tf) => (weights ? tf.mul(compute(tf), tensorOf(weights)) : compute(tf)));
    const losses = weighted((tf) =>
      output === "softmax"
        ? tf.neg(tf.mul<Tensor2D>(y, tf.logSoftmax(z)))
        : tf.add(tf.sub(tf.relu(z), tf.mul(y, z)), tf.log1p(tf.exp(tf.neg(tf.abs(z))))),
    );
    return { loss: this.total(losses), gradient: weighted((tf) => tf.sub(tf[output](z), y)) };
  }

  adam({ parameters, mean, variance }: AdamState, gradient: Matrix, step: AdamStep): void {
    const { tf } = this;
    const updated = tf.tidy(() => {
      const theta = tensorOf(parameters);
      const g = tf.add(tf.mul(tensorOf(gradient), step.gradientScale), tf.mul(theta, step.penalty));
      const m = tf.add(tf.mul(tensorOf(mean), step.beta1), tf.mul(g, 1 - step.beta1));
      const v = tf.add(tf.mul(tensorOf(variance), step.beta2), tf.mul(tf.square(g), 1 - step.beta2));
      return [tf.sub(theta, tf.div(tf.mul(m, step.rate), tf.add(tf.sqrt(v), step.epsilon))), m, v];
    });
    // Tensors cannot be written to, so the handles get new ones.
    [parameters, mean, variance].forEach((A, i) => {
      this.free(A);
      (A as TfjsMatrix).tensor = updated[i] as Tensor2D;
    });
  }

  /** Adds up a matrix in float64, which line searches need, and frees it. */
  private total(A: Matrix): number {
    const values = tensorOf(A).dataSync();
    this.free(A);
    let sum = 0;
    for (let i = 0; i < values.length; i++) sum += values[i];
    return sum;
  }
}
