import type { Tensor } from "@tenfold/tensor-core";
import { Machine } from "@tenfold/tensor-core/kernels";
import { Block } from "./block.js";
import { KERNELS, type Kernels } from "./generated/kernels.js";

export interface LinalgOptions {
  /** The most threads to use. Default: one for each core. It never changes a result. */
  readonly threads?: number;
}

/** Small blocks are cut from one slab, so that a small job allocates nothing. */
const SLAB_BYTES = 32_768;

/** Cache lines that each thread clears at a time. Fresh memory faults in, which is worth sharing. */
const CLEARED_LINES = 8192;

/** The slab, all zeros, while no computation has it. */
let idleSlab: number | undefined;

/** A view of the kernels' memory, which is replaced whenever a block lies beyond its end. */
let memory = new Float64Array(0);

/** Lends blocks to one computation. */
export class Workspace {
  readonly machine: Machine<Kernels>;
  private readonly allocations: number[] = [];
  private readonly slab: number;
  private slabUsed = 0;

  /** Runs a computation, and frees its blocks however it ends. */
  static run<Result>(options: LinalgOptions | undefined, compute: (space: Workspace) => Result): Result {
    const space = new Workspace(Machine.for("float64", options?.threads).with(KERNELS));
    try {
      return compute(space);
    } finally {
      space.close();
    }
  }

  private constructor(machine: Machine<Kernels>) {
    this.machine = machine;
    this.slab = idleSlab ?? this.allocate(SLAB_BYTES);
    idleSlab = undefined;
  }

  zeros(rows: number, columns: number): Block {
    // Kernels run on to a multiple of 8 columns. Rows a large power of two apart would share cache sets.
    const width = 8 * Math.ceil(columns / 8);
    const row = 8 * (width % 64 === 0 ? width + 8 : width);
    const bytes = rows * row;
    let address = this.slab + this.slabUsed;
    if (this.slabUsed + bytes <= SLAB_BYTES) this.slabUsed += bytes;
    else this.allocations.push((address = this.allocate(bytes)));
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
    const { heap } = this.machine;
    const address = heap.allocate(bytes);
    if (address + bytes > memory.byteLength) memory = heap.view(Float64Array, 0, (address + bytes) / 8);
    this.machine.parallel("clearLines", bytes / 64, CLEARED_LINES, address);
    return address;
  }

  private close(): void {
    const { heap, kernels } = this.machine;
    for (const address of this.allocations) heap.free(address);
    if (idleSlab !== undefined) return heap.free(this.slab);
    kernels.clearLines(0, this.slabUsed / 64, this.slab);
    idleSlab = this.slab;
  }
}
