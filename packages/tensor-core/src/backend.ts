import type { Examples } from "./examples.js";
import type { FloatArray, FloatType, Tensor } from "./tensor.js";

/** Anything that an engine holds. Only the engine that made it can use it. */
export interface Held {
  readonly rows: number;
  readonly columns: number;
  readonly kind?: "examples" | "weights";
}

/** A dense matrix, stored by rows. Every operation takes one. */
export interface Matrix extends Held {
  readonly kind?: undefined;
}

/** A data set, dense or sparse as suits the engine. It is multiplied from the right, or has rows selected. */
export interface PackedExamples extends Held {
  readonly kind: "examples";
}

/** Weights laid out to multiply rows of one data set. They are `matmul`'s B after such rows, or are read. */
export interface PackedWeights extends Held {
  readonly kind: "weights";
}

export type EngineName = "simd" | "tfjs";
export type Activation = "sigmoid" | "tanh" | "relu";

/** How scores become probabilities: each on its own, or each row together. */
export type Output = "sigmoid" | "softmax";

export interface ProductOptions {
  readonly transposeA?: boolean;
  readonly transposeB?: boolean;
  /** A row to add to every row of the product. */
  readonly bias?: Matrix;
}

/** Column j becomes (x − shift[j])·scale[j], worked out in float64 before any rounding to float32. */
export interface ColumnScaling {
  readonly shift: Float64Array;
  readonly scale: Float64Array;
}

/** A loss summed over the examples, and its derivative by each score. */
export interface Loss {
  readonly loss: number;
  readonly gradient: Matrix;
}

/** Parameters with Adam's running means of their gradient and squared gradient. */
export interface AdamState<Values extends Held = Matrix> {
  readonly parameters: Values;
  readonly mean: Values;
  readonly variance: Values;
}

/** One update, with g = gradientScale·gradient + penalty·θ. `adamStep` makes one. */
export interface AdamStep {
  readonly rate: number;
  readonly beta1: number;
  readonly beta2: number;
  readonly epsilon: number;
  readonly gradientScale: number;
  readonly penalty: number;
}

/** Long work awaits this between its slices, so that the caller can let the event loop run. */
export type Pause = () => Promise<void> | undefined;

/** Scores Z + t·D for several problems, each an equal band of the rows, with their targets and weights. */
export interface ScoreLines {
  readonly Z: Matrix;
  readonly D: Matrix;
  readonly Y: Matrix;
  readonly weights?: Matrix;
}

/** Where each problem stands on its line: its band of the scores, and of the loss's gradient by them. */
export interface ScorePoints {
  readonly scores: Matrix;
  readonly gradient: Matrix;
}

/** A loss at a step along a line, and its derivative by the step. */
export interface LossOnLine {
  readonly loss: number;
  readonly slope: number;
}

export type Steps = readonly (number | undefined)[];

/** The arithmetic behind an `Engine`, which documents each operation, checks its shapes and owns its result. */
export interface Backend {
  readonly name: EngineName;
  readonly dtype: FloatType;
  readonly fastPaths?: FastPaths;
  matrix(values: Tensor): Matrix;
  examples(values: Examples, scaling?: ColumnScaling): Held;
  zeros(rows: number, columns: number): Matrix;
  read(A: Held, into: FloatArray): void;
  free(A: Held): void;
  matmul(A: Held, B: Held, options: ProductOptions): Matrix;
  transpose(A: Matrix): Matrix;
  selectRows(A: Held, indices: Int32Array, ahead: boolean): Held;
  stackRows(parts: readonly Matrix[]): Matrix;
  addScaled(A: Matrix, factor: number, B: Matrix): Matrix;
  multiply(A: Matrix, B: Matrix): Matrix;
  dot(A: Matrix, B: Matrix): number;
  columnSums(A: Matrix): Matrix;
  argmax(A: Matrix): Matrix;
  activate(activation: Activation | Output, Z: Matrix): Matrix;
  activationGradient(activation: Activation, A: Matrix, upstream: Matrix): Matrix;
  crossEntropy(output: Output, Z: Matrix, Y: Matrix, weights?: Matrix): Loss;
  adam(state: AdamState, gradient: Matrix, step: AdamStep): void;
}

/** What a backend may do faster than the files in fused/, which say the same in the engine's operations. */
export interface FastPaths {
  gram?(A: Held, weights: Matrix, pause: Pause): Promise<Matrix>;
  /** It overwrites `into`. */
  crossEntropyAlong?(
    output: Output,
    lines: ScoreLines,
    steps: Steps,
    into: ScorePoints,
  ): (LossOnLine | undefined)[];
  dropoutMask?(rows: number, columns: number, rate: number, seed: number): Matrix;
  /** Nothing, where a plain matrix suits X as well. */
  packWeights?(values: Tensor, X: PackedExamples): Held | undefined;
  /** For a state that `packWeights` laid out. */
  adamOnProduct?(state: AdamState<Held>, A: PackedExamples, delta: Matrix, step: AdamStep): void;
}
