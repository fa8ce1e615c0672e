import type { FloatArray, FloatType, Tensor } from "./tensor.js";

/** A matrix held by an engine, stored by rows. Only the engine that made it can use it. */
export interface Matrix {
  readonly rows: number;
  readonly columns: number;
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

/** Parameters with Adam's running means of their gradient and squared gradient. */
export interface AdamState {
  readonly parameters: Matrix;
  readonly mean: Matrix;
  readonly variance: Matrix;
}

/** One update, with g = gradientScale·gradient + penalty·θ. The caller folds bias correction into `rate`. */
export interface AdamStep {
  readonly rate: number;
  readonly beta1: number;
  readonly beta2: number;
  readonly epsilon: number;
  readonly gradientScale: number;
  readonly penalty: number;
}

/** The arithmetic behind an `Engine`, which documents each operation, checks its shapes and owns its result. */
export interface Backend {
  readonly name: EngineName;
  readonly dtype: FloatType;
  matrix(values: Tensor): Matrix;
  examples(values: Tensor, scaling?: ColumnScaling): Matrix;
  zeros(rows: number, columns: number): Matrix;
  read(A: Matrix, into: FloatArray): void;
  free(A: Matrix): void;
  matmul(A: Matrix, B: Matrix, options: ProductOptions): Matrix;
  gram(A: Matrix, weights: Matrix): Matrix;
  transpose(A: Matrix): Matrix;
  selectRows(A: Matrix, indices: Int32Array, ahead: boolean): Matrix;
  sliceRows(A: Matrix, from: number, to: number): Matrix;
  stackRows(parts: readonly Matrix[]): Matrix;
  addScaled(A: Matrix, factor: number, B: Matrix): Matrix;
  multiply(A: Matrix, B: Matrix): Matrix;
  dot(A: Matrix, B: Matrix): number;
  columnSums(A: Matrix): Matrix;
  argmax(A: Matrix): Matrix;
  activate(activation: Activation, Z: Matrix): Matrix;
  activationGradient(activation: Activation, A: Matrix, upstream: Matrix): Matrix;
  softmax(Z: Matrix): Matrix;
  crossEntropy(output: Output, Z: Matrix, Y: Matrix, weights?: Matrix): Loss;
  crossEntropyAlong(
    output: Output,
    lines: ScoreLines,
    steps: Steps,
    into: ScorePoints,
  ): (LossOnLine | undefined)[];
  dropoutMask(rows: number, columns: number, rate: number, seed: number): Matrix;
  adam(state: AdamState, gradient: Matrix, step: AdamStep): void;
  /** A backend may lay out weights to suit the examples that they multiply. Then it must take their steps too. */
  weights?(values: Tensor, X: Matrix): Matrix;
  /** Whether it took the step. */
  adamOnProduct?(state: AdamState, A: Matrix, delta: Matrix, step: AdamStep): boolean;
}
