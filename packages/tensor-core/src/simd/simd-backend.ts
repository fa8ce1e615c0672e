import type {
  Activation,
  AdamState,
  AdamStep,
  Backend,
  ColumnScaling,
  Loss,
  LossOnLine,
  Matrix,
  Output,
  ProductOptions,
  ScoreLines,
  ScorePoints,
  Steps,
} from "../backend.js";
import type { FloatArray, FloatType, Tensor } from "../tensor.js";
import { dense, DenseMatrix } from "./dense-matrix.js";
import { HEAVY, LIGHT, rowsFor } from "./grains.js";
import { gram } from "./gram.js";
import { crossEntropy, crossEntropyAlong } from "./losses.js";
import type { Machine } from "./machine.js";
import { columnSums, matmul } from "./matmul.js";
import { packExamples } from "./pack-examples.js";
import { PanelMatrix } from "./panel-matrix.js";
import { SparseMatrix } from "./sparse-matrix.js";
import { adamSparse } from "./sparse-product.js";

const ACTIVATIONS: readonly Activation[] = ["sigmoid", "tanh", "relu"];

/** WebAssembly SIMD on worker threads. */
export class SimdBackend implements Backend {
  readonly name = "simd";
  readonly dtype: FloatType;
  readonly machine: Machine;

  constructor(machine: Machine) {
    this.machine = machine;
    this.dtype = machine.dtype;
  }

  /** A matrix of uninitialised values. */
  empty(rows: number, columns: number): DenseMatrix {
    return new DenseMatrix(this.machine, rows, columns);
  }

  matrix(values: Tensor): Matrix {
    const out = this.empty(values.rows, values.columns);
    out.values().set(values.data);
    return out;
  }

  examples(values: Tensor, scaling?: ColumnScaling): Matrix {
    return packExamples(this.machine, values, scaling);
  }

  zeros(rows: number, columns: number): Matrix {
    const out = this.empty(rows, columns);
    out.values().fill(0);
    return out;
  }

  read(A: Matrix, into: FloatArray): void {
    if (!(A instanceof PanelMatrix)) return into.set(dense(A).values());
    const byRows = this.empty(A.rows, A.columns);
    A.copyTo(byRows);
    into.set(byRows.values());
    byRows.free();
  }

  free(A: Matrix): void {
    (A as DenseMatrix | PanelMatrix | SparseMatrix).free();
  }

  matmul(A: Matrix, B: Matrix, options: ProductOptions): Matrix {
    const C = this.empty(options.transposeA ? A.columns : A.rows, options.transposeB ? B.rows : B.columns);
    return fill(C, () => matmul(this.machine, A, B, options, C));
  }

  gram(A: Matrix, weights: Matrix): Matrix {
    if (A.rows === 0 || A.columns === 0) return this.zeros(A.columns, A.columns);
    const examples = A instanceof SparseMatrix ? A : dense(A);
    return fill(this.empty(A.columns, A.columns), (G) => gram(this.machine, examples, dense(weights), G));
  }

  transpose(A: Matrix): Matrix {
    const { address, rows, columns } = dense(A);
    const out = this.empty(columns, rows);
    if (rows === 1 || columns === 1) {
      this.machine.kernels.copyValues(out.size, address, out.address);
      return out;
    }
    const grain = 16 * Math.ceil(Math.min(LIGHT / 2 / Math.max(1, Math.min(rows, columns)), 512) / 16);
    this.machine.parallel(
      "transposeLines",
      Math.max(rows, columns),
      grain,
      address,
      rows,
      columns,
      out.address,
    );
    return out;
  }

  selectRows(A: Matrix, indices: Int32Array, ahead: boolean): Matrix {
    const { machine } = this;
    if (A instanceof SparseMatrix) {
      return fill(new SparseMatrix(machine, indices.length, A.columns), (out) =>
        out.select(A.ready(false), indices, ahead),
      );
    }
    return machine.heap.borrow(indices.byteLength, (address) => {
      machine.heap.view(Int32Array, address, indices.length).set(indices);
      const out = this.empty(indices.length, A.columns);
      machine.parallel(
        "gatherRows",
        indices.length,
        rowsFor(LIGHT, A),
        dense(A).address,
        A.columns,
        address,
        out.address,
      );
      return out;
    });
  }

  sliceRows(A: Matrix, from: number, to: number): Matrix {
    const { kernels, bytes } = this.machine;
    const start = dense(A).address + from * A.columns * bytes;
    const out = this.empty(to - from, A.columns);
    kernels.copyValues(out.size, start, out.address);
    return out;
  }

  stackRows(parts: readonly Matrix[]): Matrix {
    const sources = parts.map(dense);
    const out = this.empty(
      parts.reduce((rows, part) => rows + part.rows, 0),
      parts[0].columns,
    );
    const { kernels, bytes } = this.machine;
    let next = out.address;
    for (const { address, size } of sources) {
      kernels.copyValues(size, address, next);
      next += size * bytes;
    }
    return out;
  }

  addScaled(A: Matrix, factor: number, B: Matrix): Matrix {
    const a = dense(A).address;
    const b = dense(B).address;
    const out = this.empty(A.rows, A.columns);
    this.machine.parallel("addScaled", out.size, LIGHT, a, factor, b, out.address);
    return out;
  }

  multiply(A: Matrix, B: Matrix): Matrix {
    const a = dense(A).address;
    const b = dense(B).address;
    const out = this.empty(A.rows, A.columns);
    this.machine.parallel("multiply", out.size, LIGHT, a, b, out.address);
    return out;
  }

  dot(A: Matrix, B: Matrix): number {
    return this.machine.sum("dot", dense(A).size, LIGHT, dense(A).address, dense(B).address);
  }

  columnSums(A: Matrix): Matrix {
    return fill(this.empty(1, A.columns), (out) => columnSums(this.machine, dense(A), out));
  }

  argmax(A: Matrix): Matrix {
    const { address, rows, columns } = dense(A);
    const out = this.empty(rows, 1);
    this.machine.parallel("argmaxRows", rows, rowsFor(LIGHT, A), address, columns, out.address);
    return out;
  }

  activate(activation: Activation, Z: Matrix): Matrix {
    const z = dense(Z).address;
    const out = this.empty(Z.rows, Z.columns);
    const grain = activation === "relu" ? LIGHT : HEAVY;
    this.machine.parallel("activate", out.size, grain, ACTIVATIONS.indexOf(activation), z, out.address);
    return out;
  }

  activationGradient(activation: Activation, A: Matrix, upstream: Matrix): Matrix {
    const a = dense(A).address;
    const d = dense(upstream).address;
    const out = this.empty(A.rows, A.columns);
    this.machine.parallel(
      "activationGradient",
      out.size,
      LIGHT,
      ACTIVATIONS.indexOf(activation),
      a,
      d,
      out.address,
    );
    return out;
  }

  softmax(Z: Matrix): Matrix {
    return crossEntropy(this.machine, "softmax", dense(Z)).gradient;
  }

  crossEntropy(output: Output, Z: Matrix, Y: Matrix, weights?: Matrix): Loss {
    return crossEntropy(this.machine, output, dense(Z), Y, weights);
  }

  crossEntropyAlong(
    output: Output,
    lines: ScoreLines,
    steps: Steps,
    into: ScorePoints,
  ): (LossOnLine | undefined)[] {
    return crossEntropyAlong(this.machine, output, lines, steps, into);
  }

  dropoutMask(rows: number, columns: number, rate: number, seed: number): Matrix {
    const out = this.empty(rows, columns);
    this.machine.parallel("dropoutMask", out.size, LIGHT, rate, seed, out.address);
    return out;
  }

  weights(values: Tensor, X: Matrix): Matrix {
    const byRows = dense(this.matrix(values));
    if (!(X instanceof SparseMatrix)) return byRows;
    try {
      return new PanelMatrix(this.machine, byRows);
    } finally {
      byRows.free();
    }
  }

  adamOnProduct(state: AdamState, A: Matrix, delta: Matrix, step: AdamStep): boolean {
    const parts = [state.parameters, state.mean, state.variance];
    if (!(A instanceof SparseMatrix && parts.every((part) => part instanceof PanelMatrix))) return false;
    adamSparse(this.machine, parts, A.ready(true), dense(delta), step);
    return true;
  }

  adam({ parameters, mean, variance }: AdamState, gradient: Matrix, step: AdamStep): void {
    // prettier-ignore
    this.machine.parallel(
      "adam", dense(parameters).size, 2 * HEAVY,
      dense(parameters).address, dense(mean).address, dense(variance).address, dense(gradient).address,
      step.rate, step.beta1, step.beta2, step.epsilon, step.gradientScale, step.penalty,
    );
  }
}

/** Fills a new matrix, and frees it if that fails. */
function fill<Out extends DenseMatrix | SparseMatrix>(out: Out, write: (out: Out) => void): Out {
  try {
    write(out);
    return out;
  } catch (error) {
    out.free();
    throw error;
  }
}
