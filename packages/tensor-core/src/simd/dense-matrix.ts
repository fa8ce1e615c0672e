import type { Held, Matrix } from "../backend.js";
import type { FloatArray } from "../tensor.js";
import type { Strided } from "./gemm.js";
import type { Machine } from "./machine.js";

/** Contiguous rows in the shared heap. The values start uninitialised. */
export class DenseMatrix implements Matrix {
  readonly rows: number;
  readonly columns: number;
  readonly kind = undefined;
  readonly size: number;
  readonly address: number;
  private readonly machine: Machine;

  constructor(machine: Machine, rows: number, columns: number) {
    this.machine = machine;
    this.rows = rows;
    this.columns = columns;
    this.size = rows * columns;
    this.address = machine.heap.allocate(this.size * machine.bytes);
  }

  values(): FloatArray {
    return this.machine.floats(this.address, this.size);
  }

  strided(transposed = false): Strided {
    const { address } = this;
    const { bytes } = this.machine;
    const stride = this.columns * bytes;
    return transposed ? { address, row: bytes, column: stride } : { address, row: stride, column: bytes };
  }

  free(): void {
    this.machine.heap.free(this.address);
  }
}

/** The dense matrix behind a handle. */
export function dense(A: Held): DenseMatrix {
  if (A instanceof DenseMatrix) return A;
  throw new TypeError("These weights were packed for other examples.");
}
