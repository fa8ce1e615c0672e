// Compressed rows, cut into blocks of columns so that an index fits in 16 bits and a block's rows of the other
// operand stay in cache. Row i's entries in block b run from byte starts[i·rowStep + b·blockStep] to the next start.
// A data set keeps each row's blocks together; its transpose keeps each block's rows together.
import type { Matrix } from "../backend.js";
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

export class SparseMatrix implements Matrix {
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
  private transposed: SparseMatrix | undefined;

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
   * scaled by its pair of `terms`.
   */
  append({ machine, address, first, rows, grain }: Band, zeros: number, terms: number): void {
    const start = this.address + 4 * (HEADER + first * this.blocks);
    machine.heap.borrow(8 * rows * Math.ceil(this.columns / 64), (masks) => {
      machine.parallel("markNonzeros", rows, grain, address, zeros, masks, this.address, start + 4);
      this.entries += this.machine.kernels.countsToStarts(start, rows * this.blocks);
      if (this.entries > this.capacity) this.reserve(Math.ceil(1.25 * this.entries));
      machine.parallel(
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
    });
  }

  /** Fills `out`, a new matrix as wide as this one, with the chosen rows. */
  selectRows(chosen: Int32Array, out: SparseMatrix): void {
    const { blocks, words } = this;
    let bytes = 0;
    for (let i = 0, segment = HEADER + 1; i < chosen.length; i++) {
      for (let source = HEADER + chosen[i] * blocks, block = 0; block < blocks; block++, source++) {
        out.words[segment++] = bytes += words[source + 1] - words[source];
      }
    }
    out.reserve((out.entries = bytes / this.entryBytes));
    const grain = Math.ceil((GATHERED_ENTRIES * chosen.length) / (out.entries + 1)) || 1;
    this.machine.parallel(
      "gatherSparseRows",
      chosen.length,
      grain,
      chosen.byteOffset,
      this.address,
      out.address,
    );
  }

  /** The transpose, which is packed when first needed, and kept. */
  transpose(): SparseMatrix {
    const transposed = this.beginTranspose();
    this.machine.finish();
    return transposed;
  }

  /** Has other threads pack the transpose while this one goes on. */
  beginTranspose(): SparseMatrix {
    if (this.transposed) return this.transposed;
    const { machine, rows, columns, entries } = this;
    const width = Math.min(
      WIDEST_TRANSPOSED,
      Math.ceil((ENTRIES_PER_SEGMENT * rows * columns) / (entries + 1)) || 1,
    );
    const out = new SparseMatrix(machine, columns, rows, width);
    try {
      out.reserve((out.entries = entries));
    } catch (error) {
      out.free();
      throw error;
    }
    machine.begin("transposeSparse", rows, width, this.address, out.address);
    return (this.transposed = out);
  }

  free(): void {
    const { machine, words } = this;
    machine.finish();
    this.transposed?.free();
    if (words[HEADER - 1]) machine.heap.free(words[HEADER - 1]);
    machine.heap.free(this.address);
  }
}
