import type {
  Activation,
  AdamState,
  AdamStep,
  Backend,
  ColumnScaling,
  FastPaths,
  Held,
  Loss,
  Matrix,
  Output,
  ProductOptions,
} from "../backend.js";
import type { Examples } from "../examples.js";
import type { FloatArray, FloatType, Tensor } from "../tensor.js";
import { dense, DenseMatrix } from "./dense-matrix.js";
import { fastPaths } from "./fast-paths.js";
import { HEAVY, LIGHT, rowsFor } from "./grains.js";
import { crossEntropy } from "./losses.js";
import type { Machine } from "./machine.js";
import { columnSums, matmul } from "./matmul.js";
import { packExamples } from "./pack-examples.js";
import { PanelMatrix } from "./panel-matrix.js";
import { SparseRows } from "./sparse-rows.js";

const ACTIVATIONS: readonly Activation[] = ["sigmoid", "tanh", "relu"];

/** WebAssembly SIMD on worker threads. */
export class SimdBackend implements Backend {
  readonly name = "simd";
  readonly dtype: FloatType;
  readonly machine: Machine;
  readonly fastPaths: FastPaths;

  constructor(machine: Machine) {
    this.machine = machine;
    this.dtype = machine.dtype;
    this.fastPaths = fastPaths(machine);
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

  examples(values: Examples, scaling?: ColumnScaling): Held {
    return packExamples(this.machine, values, scaling);
  }

  zeros(rows: number, columns: number): Matrix {
    const out = this.empty(rows, columns);
    out.values().fill(0);
    return out;
  }

  read(A: Held, into: FloatArray): void {
    if (!(A instanceof PanelMatrix)) return into.set(dense(A).values());
    const byRows = this.empty(A.rows, A.columns);
    A.copyTo(byRows);
    into.set(byRows.values());
    byRows.free();
  }

  free(A: Held): void {
    (A as DenseMatrix | PanelMatrix | SparseRows).free();
  }

  matmul(A: Held, B: Held, options: ProductOptions): Matrix {
    if (A instanceof SparseRows && options.transposeB) {
      const Bt = this.transpose(dense(B));
      try {
        return this.matmul(A, Bt, { ...options, transposeB: false });
      } finally {
        this.free(Bt);
      }
    }
    const C = this.empty(options.transposeA ? A.columns : A.rows, options.transposeB ? B.rows : B.columns);
    return fill(C, () => matmul(this.machine, A, B, options, C));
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

  selectRows(A: Held, indices: Int32Array, ahead: boolean): Held {
    const { machine } = this;
    if (A instanceof SparseRows) {
      return fill(new SparseRows(machine, indices.length, A.columns), (out) =>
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

  activate(activation: Activation | Output, Z: Matrix): Matrix {
    if (activation === "softmax") return crossEntropy(this.machine, activation, dense(Z)).gradient;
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

  crossEntropy(output: Output, Z: Matrix, Y: Matrix, weights?: Matrix): Loss {
    return crossEntropy(this.machine, output, dense(Z), Y, weights);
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
function fill<Out extends DenseMatrix | SparseRows>(out: Out, write: (out: Out) => void): Out {
  try {
    write(out);
    return out;
  } catch (error) {
    out.free();
    throw error;
  }
}
