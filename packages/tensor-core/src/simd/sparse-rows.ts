// Compressed rows, cut into blocks of columns so that an index fits in 16 bits and a block's rows of the other
// operand stay in cache. Row i's entries in block b run from byte starts[i·rowStep + b·blockStep] to the next start.
// A data set keeps each row's blocks together; its transpose keeps each block's rows together.
import type { ColumnScaling, Held } from "../backend.js";
import type { SparseMatrix } from "../sparse-matrix.js";
import type { Machine } from "./machine.js";
import type { Band } from "./staging.js";

const FULL_BLOCK = 65536;

/** A transpose's blocks are wide enough to hold about this many entries of each row. */
const ENTRIES_PER_SEGMENT = 128;

/** But a block's rows of one panel must fit in the scratch space. */
const WIDEST_TRANSPOSED = 8192;

/** Entries that are worth copying on another thread. */
const GATHERED_ENTRIES = 4096;

/** The words of `Sparse` in assembly/sparse.ts, which come before the starts. The last is the entries' address. */
const HEADER = 7;

export class SparseRows implements Held {
  readonly rows: number;
  readonly columns: number;
  readonly blockWidth: number;
  readonly blocks: number;
  /** Of the header. */
  readonly address: number;
  entries = 0;
  private readonly machine: Machine;
  private readonly entryBytes: number;
  /** The header, and then the starts. */
  private readonly words: Uint32Array;
  private capacity = 0;
  private transposed: SparseRows | undefined;
  /** For a selection: the address of its rows' numbers, and whether other threads may still be copying them. */
  private chosen = 0;
  private filling = false;

  /** Only a transpose is given its `blockWidth`. */
  constructor(machine: Machine, rows: number, columns: number, blockWidth?: number) {
    this.machine = machine;
    this.entryBytes = machine.bytes + 2;
    this.rows = rows;
    this.columns = columns;
    this.blockWidth = blockWidth ?? FULL_BLOCK;
    this.blocks = Math.max(1, Math.ceil(columns / this.blockWidth));
    const length = HEADER + rows * this.blocks + 1;
    this.address = machine.heap.allocate(4 * length);
    this.words = machine.heap.view(Uint32Array, this.address, length);
    const [rowStep, blockStep] = blockWidth ? [1, rows] : [this.blocks, 1];
    this.words.set([rows, columns, rowStep, blockStep, this.blockWidth, this.address + 4 * HEADER, 0, 0]);
  }

  /** Makes room for `capacity` entries, keeping those already there. */
  reserve(capacity: number): void {
    const { heap } = this.machine;
    const old = this.words[HEADER - 1];
    const address = (this.words[HEADER - 1] = heap.allocate(capacity * this.entryBytes));
    if (old) {
      const bytes = this.capacity * this.entryBytes;
      heap.view(Uint8Array, address, bytes).set(heap.view(Uint8Array, old, bytes));
      heap.free(old);
    }
    this.capacity = capacity;
  }

  /**
   * Appends a band of raw rows. Values that equal their column's entry in `zeros` are left out, and the rest are
   * scaled by its pair of `terms`. `masks` has room for a bit a value.
   */
  append({ machine, address, first, rows, grain }: Band, zeros: number, terms: number, masks: number): void {
    const start = this.address + 4 * (HEADER + first * this.blocks);
    machine.parallel("markNonzeros", rows, grain, address, zeros, masks, this.address, start + 4);
    this.entries += this.machine.kernels.countsToStarts(start, rows * this.blocks);
    if (this.entries > this.capacity) this.reserve(Math.ceil(1.25 * this.entries));
    machine.begin(
      "packNonzeros",
      rows,
      grain,
      address,
      terms,
      masks,
      this.address,
      first,
      this.machine.bytes,
    );
  }

  /** Fills this new matrix, which has room, with X scaled. A shifted column has an entry in every row. */
  fill({ data, indices, indptr }: SparseMatrix, { shift, scale }: ColumnScaling): void {
    const { words, entryBytes, blocks, columns, machine } = this;
    const view = machine.heap.view(DataView, words[HEADER - 1], this.capacity * entryBytes);
    const shifted = Int32Array.from([...shift.keys()].filter((j) => shift[j] !== 0).concat(columns));
    let at = 0;
    for (let i = 0; i < this.rows; i++) {
      for (let block = 1, p = indptr[i], s = 0; block <= blocks; block++) {
        for (const end = Math.min(columns, block * FULL_BLOCK); ; at += entryBytes) {
          const stored = p < indptr[i + 1] ? indices[p] : columns;
          const j = Math.min(stored, shifted[s]);
          if (j >= end) break;
          if (j === shifted[s]) s++;
          const value = ((j === stored ? data[p++] : 0) - shift[j]) * scale[j];
          if (machine.bytes === 4) view.setFloat32(at, value, true);
          else view.setFloat64(at, value, true);
          view.setUint16(at + machine.bytes, j, true);
        }
        words[HEADER + i * blocks + block] = at;
      }
    }
    this.entries = at / entryBytes;
  }

  /**
   * Fills this new matrix with the chosen rows of one as wide. `ahead` packs the transpose too, and leaves all the
   * copying to other threads while this one goes on.
   */
  select(A: SparseRows, indices: Int32Array, ahead: boolean): void {
    const { machine, rows } = this;
    this.chosen = machine.heap.allocate(4 * rows);
    machine.heap.view(Int32Array, this.chosen, rows).set(indices);
    this.reserve((this.entries = machine.kernels.startsOfRows(this.chosen, A.address, this.address)));
    if (ahead) {
      const { blockWidth, address } = this.emptyTranspose();
      machine.begin("gatherAndTranspose", rows, blockWidth, this.chosen, A.address, this.address, address);
    } else {
      const grain = Math.ceil((GATHERED_ENTRIES * rows) / (this.entries + 1)) || 1;
      machine.parallel("gatherSparseRows", rows, grain, this.chosen, A.address, this.address);
    }
    this.filling = ahead;
  }

  /** The matrix or its transpose, once other threads are done with it. The transpose is packed once, and kept. */
  ready(transpose: boolean): SparseRows {
    if (this.filling) this.machine.finish();
    this.filling = false;
    if (!transpose) return this;
    if (this.transposed) return this.transposed;
    const out = this.emptyTranspose();
    this.machine.parallel("transposeSparse", this.rows, out.blockWidth, this.address, out.address);
    return out;
  }

  free(): void {
    const { heap } = this.machine;
    this.ready(false);
    this.transposed?.free();
    for (const address of [this.words[HEADER - 1], this.chosen, this.address])
      if (address) heap.free(address);
  }

  private emptyTranspose(): SparseRows {
    const { machine, rows, columns, entries } = this;
    const width = Math.min(
      WIDEST_TRANSPOSED,
      Math.ceil((ENTRIES_PER_SEGMENT * rows * columns) / (entries + 1)) || 1,
    );
    const out = new SparseRows(machine, columns, rows, width);
    try {
      out.reserve((out.entries = entries));
    } catch (error) {
      out.free();
      throw error;
    }
    return (this.transposed = out);
  }
}
