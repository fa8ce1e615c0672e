import { SparseMatrix } from "@tenfold/tensor-core";
import { atLine } from "../errors.js";

/** Collects a sparse matrix row by row, from the lines of a text. */
export class SparseRowBuilder {
  #data = new Float64Array(1024);
  #indices = new Int32Array(1024);
  readonly #indptr = [0];
  #count = 0;
  #ordered = true;

  add(column: number, value: number): void {
    if (this.#count === this.#data.length) {
      const [data, indices] = [this.#data, this.#indices];
      (this.#data = new Float64Array(2 * this.#count)).set(data);
      (this.#indices = new Int32Array(2 * this.#count)).set(indices);
    }
    if (this.#count > this.#rowStart && column <= this.#indices[this.#count - 1]) this.#ordered = false;
    this.#data[this.#count] = value;
    this.#indices[this.#count++] = column;
  }

  endRow(line: number): void {
    if (!this.#ordered) {
      const columns = this.#indices.slice(this.#rowStart, this.#count).sort();
      const twice = columns.find((column, p) => column === columns[p + 1]);
      if (twice !== undefined) throw atLine(line, `the index ${twice} comes twice`);
    }
    this.#ordered = true;
    this.#indptr.push(this.#count);
  }

  /** The matrix, with the column that was added as `firstIndex` first. */
  finish(columns: number, firstIndex = 0): SparseMatrix {
    const indices = this.#indices.subarray(0, this.#count).map((index) => index - firstIndex);
    const data = this.#data.slice(0, this.#count);
    return new SparseMatrix({
      data,
      indices,
      indptr: this.#indptr,
      shape: [this.#indptr.length - 1, columns],
    });
  }

  get #rowStart(): number {
    return this.#indptr[this.#indptr.length - 1];
  }
}
