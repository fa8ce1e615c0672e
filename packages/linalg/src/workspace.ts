import type { Tensor } from "@tenfold/tensor-core";
import { Machine } from "@tenfold/tensor-core/kernels";
import { Block } from "./block.js";

export interface LinalgOptions {
  /** The most threads to use. Default: one for each core. It never changes a result. */
  readonly threads?: number;
}

/** Small blocks are cut from slabs of this size, so that a small job allocates once. */
const SLAB_BYTES = 16_384;

/** A view of the kernels' memory, which is replaced whenever a block lies beyond its end. */
let memory = new Float64Array(0);

/** Lends blocks to one computation. */
export class Workspace {
  readonly machine: Machine;
  private readonly allocations: number[] = [];
  private next = 0;
  private end = 0;

  /** Runs a computation, and frees its blocks however it ends. */
  static run<Result>(options: LinalgOptions | undefined, compute: (space: Workspace) => Result): Result {
    const space = new Workspace(Machine.for("float64", options?.threads));
    try {
      return compute(space);
    } finally {
      for (const address of space.allocations) space.machine.heap.free(address);
    }
  }

  private constructor(machine: Machine) {
    this.machine = machine;
  }

  zeros(rows: number, columns: number): Block {
    // Kernels run on to a multiple of 8 columns. Rows a large power of two apart would share cache sets.
    const width = 8 * Math.ceil(columns / 8);
    const row = 8 * (width % 64 === 0 ? width + 8 : width);
    const address = this.allocate(rows * row);
    this.machine.kernels.clearBytes(address, rows * row);
    return new Block(this.machine, memory, address, rows, columns, row);
  }

  identity(n: number): Block {
    const I = this.zeros(n, n);
    for (let i = 0; i < n; i++) I.set(i, i, 1);
    return I;
  }

  load(A: Tensor): Block {
    return this.zeros(A.rows, A.columns).write(A.data);
  }

  private allocate(bytes: number): number {
    if (this.next + bytes > this.end) {
      const { heap } = this.machine;
      const size = Math.max(bytes, SLAB_BYTES);
      this.next = heap.allocate(size);
      this.end = this.next + size;
      this.allocations.push(this.next);
      if (this.end > memory.byteLength) memory = heap.view(Float64Array, 0, this.end / 8);
    }
    return (this.next += bytes) - bytes;
  }
}
