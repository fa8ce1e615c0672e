import type { FloatArray, FloatType } from "@tenfold/tensor-core";
import { Machine } from "@tenfold/tensor-core/kernels";
import type { Whitening } from "./preconditioner.js";

/** The share added to a diagonal, which outweighs its rounding errors and keeps the matrix positive definite. */
const JITTER: Record<FloatType, number> = { float32: 1e-5, float64: 1e-13 };

/** Vectors that share a factor go this many to a thread, and to a pass over it. */
const SHARING = 5;

/** Entries that are worth handing to another thread. */
const CHUNK = 32_768;

/** Symmetric positive definite n×n matrices, which are filled in one by one and then all factored as Uᵀ·U. */
export class Factors implements Whitening {
  readonly count: number;
  readonly isComplete = true;
  private readonly machine: Machine;
  private readonly n: number;
  private readonly width: number;
  /** The matrices, as assembly/kernels/whiten.ts lays them out. */
  private readonly address: number;

  constructor(count: number, n: number, dtype: FloatType, threads?: number) {
    this.machine = Machine.for(dtype, threads);
    this.count = count;
    this.n = n;
    this.width = 4 * Math.ceil(n / 4);
    this.address = this.machine.heap.allocate(count * (n + 1) * this.width * this.machine.bytes);
  }

  /** Sets matrix k from its first row, the rest as `readInner` writes it, and a rule that adjusts its diagonal. */
  set(
    k: number,
    firstRow: FloatArray,
    readInner: (into: FloatArray) => void,
    adjust: (entry: number, j: number) => number,
  ): void {
    const { machine, n, width } = this;
    const H = machine.floats(this.address + k * (n + 1) * width * machine.bytes, n * width);
    machine.heap.borrow((n - 1) ** 2 * machine.bytes, (inner) => {
      readInner(machine.floats(inner, (n - 1) ** 2));
      machine.parallel("placeInner", n - 1, Math.ceil(CHUNK / n), inner, n, width, H.byteOffset);
    });
    H.fill(0, n, width).set(firstRow);
    const jitter = 1 + JITTER[machine.dtype];
    for (let j = 0; j < n; j++) H[j * width + j] = adjust(H[j * width + j], j) * jitter || 1;
  }

  /** Returns the least share of any column that the columns before it leave unexplained. */
  factor(): number {
    const { machine, count } = this;
    return machine.heap.borrow(8 * count, (shares) => {
      machine.parallel(
        "factorHessian",
        count,
        1,
        this.address,
        this.n,
        this.width,
        JITTER[machine.dtype],
        shares,
      );
      return Math.min(...machine.heap.view(Float64Array, shares, count));
    });
  }

  solve(rows: readonly Float64Array[], which: readonly number[], backward: boolean, out: Float64Array): void {
    const { machine, n, width } = this;
    machine.heap.borrow(rows.length * (width * machine.bytes + 4), (address) => {
      const vectors = machine.floats(address, rows.length * width).fill(0);
      const names = machine.heap.view(Int32Array, address + vectors.byteLength, rows.length);
      rows.forEach((row, i) => vectors.set(row, i * width));
      if (this.count > 1) names.set(which);
      else names.fill(0);
      const grain = this.count > 1 ? 1 : Math.max(SHARING, Math.ceil(CHUNK / n ** 2));
      machine.parallel(
        "whiten",
        rows.length,
        grain,
        this.address,
        n,
        width,
        names.byteOffset,
        Number(backward),
        address,
      );
      rows.forEach((_, i) => out.set(vectors.subarray(i * width, i * width + n), i * n));
    });
  }

  free(): void {
    this.machine.heap.free(this.address);
  }
}
