import type {
  Activation,
  AdamState,
  AdamStep,
  Backend,
  ColumnScaling,
  EngineName,
  Loss,
  LossOnLine,
  Matrix,
  Output,
  ProductOptions,
  ScoreLines,
  ScorePoints,
  Steps,
} from "./backend.js";
import { Scopes } from "./scopes.js";
import { ARRAY_TYPES, Tensor, type FloatArray, type FloatType } from "./tensor.js";
import { toTensor, type TensorLike } from "./to-tensor.js";

const size = ({ rows, columns }: Matrix): string => `${rows}×${columns}`;

/**
 * The operations that every model is written in. An engine serves one job (see `withEngine`), and frees every
 * matrix when the job ends. Operations return new matrices; only Adam's steps and `crossEntropyAlong` write to their arguments.
 */
export class Engine extends Scopes {
  readonly name: EngineName;
  readonly dtype: FloatType;
  /** The relative rounding error of a cost computed here, as the optimisers' `precision` takes it. */
  readonly precision: number;

  constructor(backend: Backend) {
    super(backend);
    this.name = backend.name;
    this.dtype = backend.dtype;
    this.precision = backend.dtype === "float32" ? 1e-7 : Number.EPSILON;
  }

  /** Copies values in. A vector becomes one row. */
  matrix(values: TensorLike): Matrix {
    return this.own(this.backend.matrix(asRows(values, "matrix: the input")));
  }

  /**
   * Copies a data set in, packed so that products skip its zeros where that pays.
   * The result serves only as `matmul`'s A (with an untransposed B), and in `selectRows`, `gram` and `adamOnProduct`.
   */
  examples(values: TensorLike, scaling?: ColumnScaling): Matrix {
    const X = asRows(values, "examples: the input");
    if (scaling && (scaling.shift.length !== X.columns || scaling.scale.length !== X.columns)) {
      throw new RangeError(`examples: the scaling must have one entry for each column of ${size(X)}.`);
    }
    return this.own(this.backend.examples(X, scaling));
  }

  zeros(rows: number, columns: number): Matrix {
    return this.own(this.backend.zeros(rows, columns));
  }

  /** Copies a matrix out, into a new array or the given one. */
  read(A: Matrix): Tensor<FloatArray>;
  read<Data extends FloatArray>(A: Matrix, into: Data): Tensor<Data>;
  read(A: Matrix, into: FloatArray = new ARRAY_TYPES[this.dtype](A.rows * A.columns)): Tensor<FloatArray> {
    const result = new Tensor(into, [A.rows, A.columns]);
    this.backend.read(this.live(A), into);
    return result;
  }

  /** A·B, with either side transposed, plus a bias row. */
  matmul(A: Matrix, B: Matrix, options: ProductOptions = {}): Matrix {
    const { transposeA, transposeB, bias } = options;
    if ((transposeA ? A.rows : A.columns) !== (transposeB ? B.columns : B.rows)) {
      const side = (M: Matrix, transposed?: boolean): string => (transposed ? `(${size(M)})ᵀ` : size(M));
      throw new RangeError(
        `matmul: cannot multiply ${side(A, transposeA)} by ${side(B, transposeB)}: the inner sizes differ.`,
      );
    }
    if (bias) this.expect("matmul: the bias", bias, 1, transposeB ? B.rows : B.columns);
    return this.own(this.backend.matmul(this.live(A), this.live(B), options));
  }

  /** Aᵀ·diag(weights)·A, for one column of weights. It is exactly symmetric. */
  gram(A: Matrix, weights: Matrix): Matrix {
    this.expect("gram: the weights", weights, this.live(A).rows, 1);
    return this.own(this.backend.gram(A, weights));
  }

  transpose(A: Matrix): Matrix {
    return this.own(this.backend.transpose(this.live(A)));
  }

  /** `ahead` says that the rows are for a later step of learning, so that idle threads may ready them meanwhile. */
  selectRows(A: Matrix, indices: ArrayLike<number>, { ahead = false } = {}): Matrix {
    const wrong = firstStray(indices, A.rows);
    if (wrong >= 0) throw new RangeError(`selectRows: no row ${indices[wrong]} in ${size(A)}.`);
    const rows = indices instanceof Int32Array ? indices : Int32Array.from(indices);
    return this.own(this.backend.selectRows(this.live(A), rows, ahead));
  }

  /** Rows `from` up to, but not including, `to`. */
  sliceRows(A: Matrix, from: number, to = A.rows): Matrix {
    if (!(Number.isInteger(from) && Number.isInteger(to) && from >= 0 && from <= to && to <= A.rows)) {
      throw new RangeError(`sliceRows: no rows ${from} to ${to} in ${size(A)}.`);
    }
    return this.own(this.backend.sliceRows(this.live(A), from, to));
  }

  /** The parts, one below the other. */
  stackRows(parts: readonly Matrix[]): Matrix {
    if (parts.length === 0) throw new RangeError("stackRows: there is nothing to stack.");
    for (const part of parts) this.expect("stackRows: a part", part, part.rows, parts[0].columns);
    return this.own(this.backend.stackRows(parts));
  }

  add(A: Matrix, B: Matrix): Matrix {
    return this.addScaled(A, 1, B);
  }

  /** A + factor·B. */
  addScaled(A: Matrix, factor: number, B: Matrix): Matrix {
    this.expect("add: B", B, A.rows, A.columns);
    return this.own(this.backend.addScaled(this.live(A), factor, B));
  }

  /** A ∘ B, entry by entry. */
  multiply(A: Matrix, B: Matrix): Matrix {
    this.expect("multiply: B", B, A.rows, A.columns);
    return this.own(this.backend.multiply(this.live(A), B));
  }

  /** The sum of A ∘ B. */
  dot(A: Matrix, B: Matrix): number {
    this.expect("dot: B", B, A.rows, A.columns);
    return this.backend.dot(this.live(A), B);
  }

  /** One row, holding the sum of each column. */
  columnSums(A: Matrix): Matrix {
    return this.own(this.backend.columnSums(this.live(A)));
  }

  /** One column, holding the index of each row's first largest entry. */
  argmax(A: Matrix): Matrix {
    if (A.columns === 0) throw new RangeError(`argmax: ${size(A)} has no columns.`);
    return this.own(this.backend.argmax(this.live(A)));
  }

  /** g(Z). */
  activate(activation: Activation, Z: Matrix): Matrix {
    return this.own(this.backend.activate(activation, this.live(Z)));
  }

  /** upstream ∘ g′(Z), given A = g(Z). */
  activationGradient(activation: Activation, A: Matrix, upstream: Matrix): Matrix {
    this.expect("activationGradient: upstream", upstream, A.rows, A.columns);
    return this.own(this.backend.activationGradient(activation, this.live(A), upstream));
  }

  /** The softmax of each row. */
  softmax(Z: Matrix): Matrix {
    return this.own(this.backend.softmax(this.live(Z)));
  }

  /**
   * The cross-entropy of targets Y and probabilities P = output(Z), summed, with its gradient P − Y. It works on
   * the scores, so it is exact at any magnitude. `weights`, of Z's shape and constant along each row of a
   * softmax, multiplies both.
   */
  crossEntropy(output: Output, Z: Matrix, Y: Matrix, weights?: Matrix): Loss {
    this.expect("crossEntropy: Y", Y, Z.rows, Z.columns);
    if (weights) this.expect("crossEntropy: weights", weights, Z.rows, Z.columns);
    const result = this.backend.crossEntropy(output, this.live(Z), Y, weights);
    this.own(result.gradient);
    return result;
  }

  /**
   * Each problem's `crossEntropy` at its own step along its line, with the slope there. It overwrites the problem's
   * bands of `into`, and passes over a problem with no step.
   */
  crossEntropyAlong(
    output: Output,
    lines: ScoreLines,
    steps: Steps,
    into: ScorePoints,
  ): (LossOnLine | undefined)[] {
    const { rows, columns } = this.live(lines.Z);
    if (rows % steps.length !== 0) {
      throw new RangeError(
        `crossEntropyAlong: ${size(lines.Z)} cannot be cut into ${steps.length} equal bands of rows.`,
      );
    }
    for (const A of [lines.D, lines.Y, lines.weights, into.scores, into.gradient]) {
      if (A) this.expect("crossEntropyAlong: each matrix", A, rows, columns);
    }
    return this.backend.crossEntropyAlong(output, lines, steps, into);
  }

  /** Entries that are 0 with probability `rate`, and 1/(1 − rate) otherwise. */
  dropoutMask(rows: number, columns: number, rate: number, seed: number): Matrix {
    if (!(rate >= 0 && rate < 1))
      throw new RangeError(`dropoutMask: the rate must be in [0, 1), but is ${rate}.`);
    return this.own(this.backend.dropoutMask(rows, columns, rate, seed));
  }

  /**
   * Copies parameters in, for Adam to start from. Weights that will multiply rows of the examples X may be laid out
   * to suit them. They then serve only as `matmul`'s B after such rows, in `adamOnProduct` and in `read`.
   */
  adamState(values: TensorLike, X?: Matrix): AdamState {
    const { backend } = this;
    const start = asRows(values, "adamState: the input");
    const zeros = new Tensor(new Uint8Array(start.data.length), [start.rows, start.columns]);
    const load = (part: Tensor): Matrix =>
      this.own((X && backend.weights?.(part, this.live(X))) ?? backend.matrix(part));
    return { parameters: load(start), mean: load(zeros), variance: load(zeros) };
  }

  /** One step of Adam (Kingma and Ba, 2015), in place. */
  adam(state: AdamState, gradient: Matrix, step: AdamStep): void {
    this.expectState("adam", state, this.live(gradient).rows, gradient.columns);
    this.backend.adam(state, gradient, step);
  }

  /** As `adam`, with the gradient Aᵀ·δ, which then need not be stored. */
  adamOnProduct(state: AdamState, A: Matrix, delta: Matrix, step: AdamStep): void {
    this.expect("adamOnProduct: δ", delta, this.live(A).rows, delta.columns);
    this.expectState("adamOnProduct", state, A.columns, delta.columns);
    if (this.backend.adamOnProduct?.(state, A, delta, step)) return;
    this.tidy(() => this.adam(state, this.matmul(A, delta, { transposeA: true }), step));
  }

  /** Throws unless A is a live matrix of the given shape. */
  expect(name: string, A: Matrix, rows: number, columns: number): void {
    if (this.live(A).rows !== rows || A.columns !== columns) {
      throw new RangeError(`${name} must be ${rows}×${columns}, but is ${size(A)}.`);
    }
  }

  private expectState(caller: string, state: AdamState, rows: number, columns: number): void {
    for (const part of [state.parameters, state.mean, state.variance]) {
      if (this.live(part).rows !== rows || part.columns !== columns) {
        throw new RangeError(
          `${caller}: the gradient is ${rows}×${columns}, but the state holds a ${size(part)} matrix.`,
        );
      }
    }
  }
}

/** The place of the first index that is not one of `rows` rows, or −1. */
function firstStray(indices: ArrayLike<number>, rows: number): number {
  for (let i = 0; i < indices.length; i++) {
    if (!(Number.isInteger(indices[i]) && indices[i] >= 0 && indices[i] < rows)) return i;
  }
  return -1;
}

function asRows(values: TensorLike, name: string): Tensor {
  const tensor = toTensor(values, name);
  return tensor.shape.length < 2 ? tensor.reshape([1, tensor.data.length]) : tensor;
}
