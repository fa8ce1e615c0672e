// Products take all problems side by side, a column for each output. Losses take a band of rows for each problem.
import { Tensor, type Engine, type Matrix, type Output } from "@tenfold/tensor-core";

/** Carries the optimiser's vectors to the engine and back. Each is made of rows `width` long, which become columns. */
export class Columns {
  private readonly engine: Engine;
  private readonly width: number;
  private outward = new Float64Array(0);
  private inward = new Float64Array(0);

  constructor(engine: Engine, width: number) {
    this.engine = engine;
    this.width = width;
  }

  write(vectors: readonly Float64Array[]): Matrix {
    const { engine: e, width } = this;
    const { length } = vectors[0];
    if (this.outward.length !== vectors.length * length)
      this.outward = new Float64Array(vectors.length * length);
    for (let k = 0; k < vectors.length; k++) this.outward.set(vectors[k], k * length);
    return e.transpose(e.matrix(new Tensor(this.outward, [this.outward.length / width, width])));
  }

  /** The next call overwrites the vectors. */
  read(A: Matrix, count: number): Float64Array[] {
    const { engine: e } = this;
    const size = A.rows * A.columns;
    if (this.inward.length !== size) this.inward = new Float64Array(size);
    e.read(e.transpose(A), this.inward);
    return equalParts(this.inward, count);
  }
}

/** Views of a vector's consecutive parts. */
export function equalParts(vector: Float64Array, count: number): Float64Array[] {
  const length = vector.length / count;
  return Array.from({ length: count }, (_, k) => vector.subarray(k * length, (k + 1) * length));
}

/**
 * Turns a column for each output into a band of rows for each problem, or back. A sigmoid output is a problem of its
 * own, and so becomes a row. A softmax is one problem, and stays as it is.
 */
export function regroup(e: Engine, output: Output, A: Matrix): Matrix {
  return output === "softmax" ? A : e.transpose(A);
}
