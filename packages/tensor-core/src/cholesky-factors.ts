import type { Pause } from "./backend.js";
import { Machine } from "./simd/machine.js";
import type { FloatArray, FloatType } from "./tensor.js";

/** The share added to a diagonal, which outweighs its rounding errors and keeps the matrix positive definite. */
const JITTER: Record<FloatType, number> = { float32: 1e-5, float64: 1e-13 };

/** Vectors that share a factor go this many to a thread, and to a pass over it. */
const SHARING = 5;

/** Entries that are worth handing to another thread. */
const CHUNK = 32_768;

/** About how many multiply-adds run between pauses, on whole blocks of the kernel's rows. */
const SLICE = { work: 1e9, rows: 32 };

/**
 * Positive semidefinite n×n matrices, filled in by the caller and then factored as Uᵀ·U, a thread to each.
 * Each diagonal is raised by a share too small to matter unless the matrix is singular, so factoring never fails.
 */
export class CholeskyFactors {
  readonly count: number;
  readonly n: number;
  private readonly machine: Machine;
  private readonly width: number;
  /** The matrices, as assembly/kernels/cholesky.ts lays them out. */
  private readonly values: FloatArray;

  constructor(count: number, n: number, dtype: FloatType, threads?: number) {
    this.machine = Machine.for(dtype, threads);
    this.count = count;
    this.n = n;
    this.width = 4 * Math.ceil(n / 4);
    const length = count * (n + 2) * this.width;
    this.values = this.machine
      .floats(this.machine.heap.allocate(length * this.machine.bytes), length)
      .fill(0);
  }

  /** Row i of matrix k, to fill in before `factor`. It starts as zeros, and only the upper triangle counts. */
  row(k: number, i: number): FloatArray {
    const start = (k * (this.n + 2) + i) * this.width;
    return this.values.subarray(start, start + this.n);
  }

  /** What `factor` added to each entry of matrix k's diagonal. */
  jitter(k: number): Float64Array {
    return Float64Array.from(this.row(k, this.n + 1), (entry) => entry * JITTER[this.machine.dtype]);
  }

  /** After `factor`, the share of each diagonal entry of matrix k that the rows before it do not account for. */
  pivotShares(k: number): Float64Array {
    const diagonal = this.row(k, this.n + 1);
    return Float64Array.from(this.row(k, this.n), (reciprocal, j) => 1 / (reciprocal ** 2 * diagonal[j]));
  }

  async factor(pause: Pause = () => undefined): Promise<void> {
    const { machine, count, n, width, values } = this;
    const rows = SLICE.rows * Math.ceil(SLICE.work / (count * n * n * SLICE.rows));
    for (let top = 0; top < n; top += rows) {
      const bottom = Math.min(n, top + rows);
      machine.parallel(
        "factorRows",
        count,
        1,
        values.byteOffset,
        n,
        width,
        top,
        bottom,
        JITTER[machine.dtype],
      );
      await pause();
    }
  }

  /** Sets each row of `out` to the inverse of matrix `which[i]`, or of the only one, times `rows[i]`. */
  solve(rows: readonly Float64Array[], which: readonly number[], out: Float64Array): void {
    const { machine, count, n, width } = this;
    machine.heap.borrow(rows.length * (width * machine.bytes + 4), (address) => {
      const vectors = machine.floats(address, rows.length * width).fill(0);
      const names = machine.heap.view(Int32Array, address + vectors.byteLength, rows.length).fill(0);
      rows.forEach((row, i) => vectors.set(row, i * width));
      if (count > 1) names.set(which);
      const grain = count > 1 ? 1 : Math.max(SHARING, Math.ceil(CHUNK / n ** 2));
      const matrices = this.values.byteOffset;
      machine.parallel("solveFactored", rows.length, grain, matrices, n, width, names.byteOffset, address);
      rows.forEach((_, i) => out.set(vectors.subarray(i * width, i * width + n), i * n));
    });
  }

  free(): void {
    this.machine.heap.free(this.values.byteOffset);
  }
}
