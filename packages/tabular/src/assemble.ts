import { SparseMatrix, Tensor, type ColumnScaling, type Examples } from "@tenfold/tensor-core";
import { widthOf, type Lookup, type Part, type Quantity } from "./parts.js";

/** X is dense where at least this share of it holds values, or where it is this small. */
const DENSE_SHARE = 1 / 3;
const SMALL = 2 ** 16;

/** Parts are written one after another into this many rows, which stay in cache meanwhile. */
const BLOCK_ROWS = 256;

const MOST_ENTRIES = 2 ** 28;

/** Where the values of a block of rows go. Without `indices` X is dense, and `next` stays at each row's start. */
interface Target {
  readonly data: Float64Array;
  readonly indices?: Int32Array;
  readonly next: Int32Array;
}

/** X for some rows of a table: in the columns' own units, or with each quantity `standardised`. */
export function assemble(parts: readonly Part[], rows: Int32Array, standardised = false): Examples {
  const shape = [rows.length, parts.reduce((sum, part) => sum + widthOf(part), 0)];
  const indptr = rowStarts(parts, rows);
  const [entries, size] = [indptr[rows.length], shape[0] * shape[1]];
  const isDense = size <= Math.min(MOST_ENTRIES, Math.max(SMALL, entries / DENSE_SHARE));
  const data = new Float64Array(isDense ? size : entries);
  const indices = isDense ? undefined : new Int32Array(entries);
  const target = { data, indices, next: new Int32Array(BLOCK_ROWS) };
  for (let start = 0; start < rows.length; start += BLOCK_ROWS) {
    const block = rows.subarray(start, start + BLOCK_ROWS);
    for (let i = 0; i < block.length; i++)
      target.next[i] = isDense ? (start + i) * shape[1] : indptr[start + i];
    let column = 0;
    for (const part of parts) {
      if ("matrix" in part) writeLookup(part, block, column, target);
      else writeQuantity(part, block, column, target, standardised);
      column += widthOf(part);
    }
  }
  return indices ? new SparseMatrix({ data, indices, indptr, shape }) : new Tensor(data, shape);
}

/** What `standardised` does to each column of X. */
export function scalingOf(parts: readonly Part[]): ColumnScaling {
  const each = (of: (part: Quantity) => number, otherwise: number): Float64Array =>
    Float64Array.from(
      parts.flatMap((part) => ("matrix" in part ? new Array(widthOf(part)).fill(otherwise) : of(part))),
    );
  return { shift: each(({ mean }) => mean, 0), scale: each(({ scale }) => 1 / scale, 1) };
}

function rowStarts(parts: readonly Part[], rows: Int32Array): Int32Array {
  const lookups = parts.filter((part) => "matrix" in part);
  const starts = new Int32Array(rows.length + 1).fill(parts.length - lookups.length, 1);
  for (const { codes, matrix } of lookups) {
    const { indptr } = matrix;
    for (let i = 0; i < rows.length; i++)
      starts[i + 1] += indptr[codes[rows[i]] + 1] - indptr[codes[rows[i]]];
  }
  for (let i = 1; i < starts.length; i++) {
    if ((starts[i] += starts[i - 1]) > MOST_ENTRIES)
      throw new RangeError(`its features pass the limit of ${MOST_ENTRIES.toLocaleString("en")} values`);
  }
  return starts;
}

function writeQuantity(
  { values, fill, mean, scale }: Quantity,
  rows: Int32Array,
  column: number,
  { data, indices, next }: Target,
  standardised: boolean,
): void {
  const shift = standardised ? mean : 0;
  const factor = standardised ? 1 / scale : 1;
  for (let i = 0; i < rows.length; i++) {
    const value = values[rows[i]];
    const at = indices ? next[i]++ : next[i] + column;
    data[at] = ((Number.isNaN(value) ? fill : value) - shift) * factor;
    if (indices) indices[at] = column;
  }
}

function writeLookup(
  { codes, matrix }: Lookup,
  rows: Int32Array,
  first: number,
  { data, indices, next }: Target,
): void {
  const { indptr, indices: columns, data: values } = matrix;
  for (let i = 0; i < rows.length; i++) {
    const code = codes[rows[i]];
    for (let p = indptr[code]; p < indptr[code + 1]; p++) {
      const column = first + columns[p];
      const at = indices ? next[i]++ : next[i] + column;
      data[at] = values[p];
      if (indices) indices[at] = column;
    }
  }
}
