// Compressed rows, cut into blocks of columns so that an index fits in 16 bits and a block's rows of the other
// operand stay in cache. Row i's entries in block b run from starts[i·rowStep + b·blockStep] to the next start.
// A data set keeps each row's blocks together; its transpose keeps each block's rows together.
import type { Matrix } from "../backend.js";
import type { DenseMatrix } from "./dense-matrix.js";
import { TILE_WORK } from "./gemm.js";
import { SCRATCH_BYTES } from "./layout.js";
import type { Machine } from "./machine.js";

const FULL_BLOCK = 65536;

/** A transpose's blocks are wide enough to hold about this many entries of each row. */
const ENTRIES_PER_SEGMENT = 128;

/** Entries whose transposition is worth sharing between threads. */
const SHARED_ENTRIES = 8192;

const MAX_TILES = 32;

/** The other operand is taken in panels of one cache line, with one more vector for the last. */
const PANEL_BYTES = 64;
const VECTOR_BYTES = 16;

/** Packing a panel pays when each of its rows is then read this many times. */
const PACKING_REUSE = 6;

export class SparseMatrix implements Matrix {
  readonly rows: number;
  readonly columns: number;
  private readonly machine: Machine;
  private readonly blockWidth: number;
  private readonly blocks: number;
  private readonly starts: Int32Array;
  private capacity = 0;
  /** One allocation: the values, then the indices. */
  private values = 0;
  private indices = 0;
  private transposed: SparseMatrix | undefined;

  constructor(machine: Machine, rows: number, columns: number, blockWidth = FULL_BLOCK) {
    this.machine = machine;
    this.rows = rows;
    this.columns = columns;
    this.blockWidth = blockWidth;
    this.blocks = Math.max(1, Math.ceil(columns / blockWidth));
    const length = rows * this.blocks + 1;
    this.starts = machine.heap.view(Int32Array, machine.heap.allocate(4 * length), length);
    this.starts[0] = 0;
  }

  /** Makes room for `capacity` entries, keeping those already there. */
  reserve(capacity: number): void {
    const { heap, bytes } = this.machine;
    const values = heap.allocate(capacity * (bytes + 2));
    const indices = values + capacity * bytes;
    if (this.values) {
      this.machine.floats(values, capacity).set(this.machine.floats(this.values, this.capacity));
      heap.view(Uint16Array, indices, capacity).set(heap.view(Uint16Array, this.indices, this.capacity));
      heap.free(this.values);
    }
    this.capacity = capacity;
    this.values = values;
    this.indices = indices;
  }

  /** Appends `count` dense rows, from `address`, after the first `row` rows. */
  append(row: number, count: number, address: number, grain: number): void {
    const { machine, columns, blocks, starts } = this;
    const first = starts.byteOffset + 4 * row * blocks;
    machine.parallel("countNonzeros", count, grain, address, columns, blocks, first + 4);
    const end = (row + count) * blocks;
    for (let segment = row * blocks; segment < end; segment++) starts[segment + 1] += starts[segment];
    if (starts[end] > this.capacity) this.reserve(Math.ceil(1.25 * starts[end]));
    machine.parallel(
      "packNonzeros",
      count,
      grain,
      address,
      columns,
      blocks,
      first,
      this.indices,
      this.values,
    );
  }

  /** Fills `out`, a new matrix as wide as this one, with the chosen rows. */
  selectRows(chosen: Int32Array, out: SparseMatrix): void {
    const { blocks, starts } = this;
    for (let i = 0, segment = 0; i < chosen.length; i++) {
      for (let source = chosen[i] * blocks, block = 0; block < blocks; block++, source++, segment++) {
        out.starts[segment + 1] = out.starts[segment] + starts[source + 1] - starts[source];
      }
    }
    out.reserve(out.entries());
    const grain = Math.ceil((4096 * chosen.length) / (out.entries() + 1)) || 1;
    this.machine.parallel(
      "gatherSparseRows",
      chosen.length,
      grain,
      chosen.byteOffset,
      blocks,
      ...this.arrays(),
      ...out.arrays(),
    );
  }

  /** C = A·B + bias, or Aᵀ·B + bias. The transpose is packed when first needed, and kept. */
  multiply(transpose: boolean, B: DenseMatrix, bias: number, C: DenseMatrix): void {
    const A = transpose ? (this.transposed ?? this.packTranspose()) : this;
    const [rowStep, blockStep] = transpose ? [1, A.rows] : [A.blocks, 1];
    const n = B.columns;
    if (C.size === 0) return;
    const panels = Math.max(1, Math.ceil((n * this.machine.bytes - VECTOR_BYTES) / PANEL_BYTES));
    const tiles = Math.min(MAX_TILES, ((A.entries() + A.rows) * (n + 4)) / TILE_WORK);
    // Each tile packs its own panel, so where there are several, tiles must be tall enough to repay that.
    const reuse = A.entries() / A.columns;
    const wanted = panels > 1 ? Math.min(tiles / panels, reuse / (4 * PACKING_REUSE)) : tiles;
    const tileRows = Math.ceil(A.rows / Math.max(1, Math.round(wanted)));
    const down = Math.ceil(A.rows / tileRows);
    const fits = Math.min(A.blockWidth, A.columns) * (PANEL_BYTES + VECTOR_BYTES) < SCRATCH_BYTES;
    const pack = panels > 1 && fits && reuse > PACKING_REUSE * down;
    const [starts, indices, values] = A.arrays();
    // prettier-ignore
    this.machine.parallel(
      "multiplySparse", down * panels, 1, A.rows, n, A.columns, tileRows, Number(pack),
      starts, rowStep, blockStep, A.blockWidth, indices, values, B.address, bias, C.address,
    );
  }

  free(): void {
    this.transposed?.free();
    if (this.values) this.machine.heap.free(this.values);
    this.machine.heap.free(this.starts.byteOffset);
  }

  private entries(): number {
    return this.starts[this.starts.length - 1];
  }

  private arrays(): [starts: number, indices: number, values: number] {
    return [this.starts.byteOffset, this.indices, this.values];
  }

  private packTranspose(): SparseMatrix {
    const { machine, rows, columns } = this;
    // Threads take a block each, so even a mini-batch is cut in two.
    const widest = this.entries() > SHARED_ENTRIES ? Math.ceil(rows / 2) : Infinity;
    const width = Math.min(
      FULL_BLOCK,
      widest,
      Math.ceil((ENTRIES_PER_SEGMENT * rows * columns) / (this.entries() + 1)) || 1,
    );
    const out = new SparseMatrix(machine, columns, rows, width);
    try {
      out.reserve(this.entries());
    } catch (error) {
      out.free();
      throw error;
    }
    machine.parallel(
      "transposeSparse",
      rows,
      width,
      width,
      columns,
      this.blocks,
      ...this.arrays(),
      ...out.arrays(),
    );
    return (this.transposed = out);
  }
}
