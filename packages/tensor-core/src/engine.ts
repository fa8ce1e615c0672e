import type {
  Activation,
  AdamState,
  AdamStep,
  Backend,
  ColumnScaling,
  EngineName,
  Held,
  Loss,
  Matrix,
  Output,
  PackedExamples,
  PackedWeights,
  ProductOptions,
} from "./backend.js";
import { isSparseLike, toExamples, type ExamplesLike } from "./examples.js";
import { Scopes } from "./scopes.js";
import { ARRAY_TYPES, Tensor, type FloatArray, type FloatType } from "./tensor.js";
import { toTensor, type TensorLike } from "./to-tensor.js";

const size = ({ rows, columns }: Held): string => `${rows}×${columns}`;

/**
 * The operations that every model is written in. An engine serves one job (see `withEngine`), and frees every
 * matrix when the job ends. Operations return new matrices; only `adam` writes to its arguments.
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

  /** Copies a data set in, dense or sparse, packed so that products skip its zeros where that pays. */
  examples(values: ExamplesLike, scaling?: ColumnScaling): PackedExamples {
    const name = "examples: the input";
    const X = isSparseLike(values) ? toExamples(values, name) : asRows(values, name);
    if (scaling && (scaling.shift.length !== X.columns || scaling.scale.length !== X.columns)) {
      throw new RangeError(`examples: the scaling must have one entry for each column of ${size(X)}.`);
    }
    return this.ownAs("examples", this.backend.examples(X, scaling));
  }

  zeros(rows: number, columns: number): Matrix {
    return this.own(this.backend.zeros(rows, columns));
  }

  /** Copies a matrix out, into a new array or the given one. */
  read(A: Matrix | PackedWeights): Tensor<FloatArray>;
  read<Data extends FloatArray>(A: Matrix | PackedWeights, into: Data): Tensor<Data>;
  read(A: Held, into: FloatArray = new ARRAY_TYPES[this.dtype](A.rows * A.columns)): Tensor<FloatArray> {
    const result = new Tensor(into, [A.rows, A.columns]);
    this.backend.read(this.live(A, "weights"), into);
    return result;
  }

  /** A·B, with either side transposed, plus a bias row. */
  matmul(A: Matrix | PackedExamples, B: Matrix | PackedWeights, options: ProductOptions = {}): Matrix {
    const { transposeA, transposeB, bias } = options;
    if ((transposeA ? A.rows : A.columns) !== (transposeB ? B.columns : B.rows)) {
      const side = (M: Held, transposed?: boolean): string => (transposed ? `(${size(M)})ᵀ` : size(M));
      throw new RangeError(
        `matmul: cannot multiply ${side(A, transposeA)} by ${side(B, transposeB)}: the inner sizes differ.`,
      );
    }
    if (bias) this.expect("matmul: the bias", bias, 1, transposeB ? B.rows : B.columns);
    this.live(B, A.kind && !transposeA && !transposeB ? "weights" : undefined);
    return this.own(this.backend.matmul(this.live(A, "examples"), B, options));
  }

  transpose(A: Matrix): Matrix {
    return this.own(this.backend.transpose(this.live(A)));
  }

  /** `ahead` says that the rows are for a later step of learning, so that idle threads may ready them meanwhile. */
  selectRows<Rows extends Matrix | PackedExamples>(
    A: Rows,
    indices: ArrayLike<number>,
    { ahead = false } = {},
  ): Rows {
    const wrong = firstStray(indices, A.rows);
    if (wrong >= 0) throw new RangeError(`selectRows: no row ${indices[wrong]} in ${size(A)}.`);
    const rows = indices instanceof Int32Array ? indices : Int32Array.from(indices);
    return this.ownAs(A.kind, this.backend.selectRows(this.live(A, "examples"), rows, ahead)) as Rows;
  }

  /** The parts, one below the other. */
  stackRows(parts: readonly Matrix[]): Matrix {
    if (parts.length === 0) throw new RangeError("stackRows: there is nothing to stack.");
    for (const part of parts) this.expect("stackRows: a part", part, part.rows, parts[0].columns);
    return this.own(this.backend.stackRows(parts));
  }

  /** A + factor·B. */
  addScaled(A: Matrix, factor: number, B: Matrix): Matrix {
    this.expect("addScaled: B", B, A.rows, A.columns);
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

  /** g(Z), of each entry or, for the softmax, of each row. */
  activate(activation: Activation | Output, Z: Matrix): Matrix {
    return this.own(this.backend.activate(activation, this.live(Z)));
  }

  /** upstream ∘ g′(Z), given A = g(Z). */
  activationGradient(activation: Activation, A: Matrix, upstream: Matrix): Matrix {
    this.expect("activationGradient: upstream", upstream, A.rows, A.columns);
    return this.own(this.backend.activationGradient(activation, this.live(A), upstream));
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

  /** One step of Adam (Kingma and Ba, 2015), in place. */
  adam(state: AdamState, gradient: Matrix, step: AdamStep): void {
    for (const part of [state.parameters, state.mean, state.variance])
      this.expect("adam: the gradient", gradient, this.live(part).rows, part.columns);
    this.backend.adam(state, gradient, step);
  }

  /** Throws unless A is a live matrix of the given shape. */
  expect(name: string, A: Matrix, rows: number, columns: number): void {
    if (this.live(A).rows !== rows || A.columns !== columns) {
      throw new RangeError(`${name} must be ${rows}×${columns}, but is ${size(A)}.`);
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

export function asRows(values: TensorLike, name: string): Tensor {
  const tensor = toTensor(values, name);
  return tensor.shape.length < 2 ? tensor.reshape([1, tensor.data.length]) : tensor;
}
