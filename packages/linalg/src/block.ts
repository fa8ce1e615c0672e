import { Tensor, type NumericArray } from "@tenfold/tensor-core";
import { gemm, type Machine, type Strided } from "@tenfold/tensor-core/kernels";
import type { Kernels } from "./generated/kernels.js";

/** Rows shorter than this are copied value by value, which is quicker than making a view of each. */
const SHORT_ROW = 24;

/** Entries that are worth handing to another thread. */
const CHUNK = 32_768;

/** A float64 matrix in the kernels' memory, or a view of part of one. Strides are in bytes. */
export class Block implements Strided {
  constructor(
    readonly machine: Machine<Kernels>,
    /** The kernels' memory, from address 0. */
    private readonly memory: Float64Array,
    readonly address: number,
    readonly rows: number,
    readonly columns: number,
    readonly row: number,
    readonly column = 8,
  ) {}

  /** Rows for each thread's share of a simple pass. */
  get grain(): number {
    return 16 * Math.ceil(CHUNK / 16 / this.columns);
  }

  addressOf(i: number, j: number): number {
    return this.address + i * this.row + j * this.column;
  }

  get(i: number, j: number): number {
    return this.memory[this.addressOf(i, j) / 8];
  }

  set(i: number, j: number, value: number): void {
    this.memory[this.addressOf(i, j) / 8] = value;
  }

  /** A view of row i. */
  values(i: number): Float64Array {
    const start = this.addressOf(i, 0) / 8;
    return this.memory.subarray(start, start + this.columns);
  }

  part(top: number, left: number, rows = this.rows - top, columns = this.columns - left): Block {
    return new Block(
      this.machine,
      this.memory,
      this.addressOf(top, left),
      rows,
      columns,
      this.row,
      this.column,
    );
  }

  /** A view for reading only, as a factor or a triangle: everything else needs contiguous rows. */
  transposed(): Block {
    return new Block(this.machine, this.memory, this.address, this.columns, this.rows, this.column, this.row);
  }

  /** The largest magnitude, or NaN if any entry is not finite. */
  largest(): number {
    return this.machine.kernels.largestEntry(this.address, this.row, this.rows, this.columns);
  }

  /** this ← factor·source, taking the rows listed in `picks`, if given. */
  copy(source: Block, factor = 1, picks?: Block): this {
    // prettier-ignore
    this.machine.parallel(
      "copyRows", this.rows, this.grain,
      source.address, source.row, this.columns, picks?.address ?? 0, factor, this.address, this.row,
    );
    return this;
  }

  /** this ← sourceᵀ. */
  copyTransposed(source: Block): this {
    const { address, row, rows, columns, grain } = source;
    this.machine.parallel("transposeBlock", rows, grain, address, row, columns, this.address, this.row);
    return this;
  }

  /** this ← A·B. */
  setProduct(A: Block, B: Block): this {
    gemm(this.machine, { m: this.rows, n: this.columns, k: A.columns, A, B, C: this });
    return this;
  }

  /** this ← this − A·B. */
  subtractProduct(A: Block, B: Block): void {
    gemm(this.machine, {
      m: this.rows,
      n: this.columns,
      k: A.columns,
      A,
      B,
      C: this,
      factor: -1,
      addend: this,
    });
  }

  /** Fills the block from values stored by rows. */
  write(data: NumericArray): this {
    const { memory, rows, columns } = this;
    const stride = this.row / 8;
    for (let i = 0, from = 0, to = this.address / 8; i < rows; i++, from += columns, to += stride) {
      if (columns >= SHORT_ROW) memory.set(data.subarray(from, from + columns), to);
      else for (let j = 0; j < columns; j++) memory[to + j] = data[from + j];
    }
    return this;
  }

  /** Copies the block out, or only the entries on and below its diagonal. */
  read(entries: "all" | "lower" = "all"): Tensor<Float64Array> {
    const { memory, rows, columns } = this;
    const stride = this.row / 8;
    const data = new Float64Array(rows * columns);
    for (let i = 0, from = this.address / 8, to = 0; i < rows; i++, from += stride, to += columns) {
      const count = entries === "all" ? columns : i + 1;
      if (count >= SHORT_ROW) data.set(memory.subarray(from, from + count), to);
      else for (let j = 0; j < count; j++) data[to + j] = memory[from + j];
    }
    return new Tensor(data, [rows, columns]);
  }
}
