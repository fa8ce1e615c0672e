// Building the sparse layout of src/simd/sparse-rows.ts. A segment is the part of one row in one block.
import { claim, prefetch } from "../cache";
import { columnOf, entryBytes, rowStart, Sparse } from "../sparse";
import { at, copy, lanes } from "../vector";

/** One bit for each of up to 64 values that differs from its entry in `zeros`. */
function nonzeroBits<T>(values: usize, zeros: usize, count: i32): u64 {
  let bits: u64 = 0;
  for (let j = 0; j < count; j += 2 * lanes<T>(), values += 32, zeros += 32) {
    const low = v128.ne<T>(v128.load(values), v128.load(zeros));
    const high = v128.ne<T>(v128.load(values, 16), v128.load(zeros, 16));
    const mask =
      sizeof<T>() == 4
        ? i16x8.bitmask(i16x8.narrow_i32x4_s(low, high))
        : i32x4.bitmask(v128.shuffle<u32>(low, high, 0, 2, 4, 6));
    bits |= (<u64>mask) << j;
  }
  return bits & (u64.MAX_VALUE >> (64 - count));
}

/**
 * For rows `from` to `to` of raw data, marks the values that differ from their column's entry in `zeros`, in a word
 * of `masks` for every 64 columns. Writes how many there are in each segment of the matrix to `counts`.
 */
// prettier-ignore
export function markNonzeros<T>(from: i32, to: i32, data: usize, zeros: usize, masks: usize, matrix: usize, counts: usize): void {
  const A = changetype<Sparse>(matrix);
  const columns = A.columns;
  masks = at<u64>(masks, from * ((columns + 63) >> 6));
  counts = at<i32>(counts, from * A.rowStep);
  for (let i = from; i < to; i++) {
    for (let j = 0; j < columns; counts += 4) {
      let count: u64 = 0;
      for (const end = min(columns, j + A.blockWidth); j < end; j += 64, masks += 8) {
        const bits = nonzeroBits<T>(at<T>(data, i * columns + j), at<T>(zeros, j), min(64, end - j));
        store<u64>(masks, bits);
        count += popcnt(bits);
      }
      store<i32>(counts, <i32>count);
    }
  }
}

/** Turns the counts that follow the start at `starts` into starts. Returns their total. */
export function countsToStarts<T>(starts: usize, segments: i32): i32 {
  let total = 0;
  for (let start = load<u32>(starts); segments > 0; segments--) {
    const count = load<i32>((starts += 4));
    store<u32>(starts, (start += count * <u32>entryBytes<T>()));
    total += count;
  }
  return total;
}

/** Writes a row's marked values as entries of type Out. `terms` holds a shift and a scale for each column. */
function packRow<T, Out>(entry: usize, row: usize, masks: usize, columns: i32, terms: usize): usize {
  for (let left = 0; left < columns; left += 64, masks += 8) {
    for (let bits = load<u64>(masks); bits; bits &= bits - 1, entry += entryBytes<Out>()) {
      const j = left + <i32>ctz(bits);
      const term = at<v128>(terms, j);
      store<Out>(entry, <Out>((<f64>load<T>(at<T>(row, j)) - load<f64>(term)) * load<f64>(term, 8)));
      store<u16>(entry, <u16>j, sizeof<Out>());
    }
  }
  return entry;
}

/** Scales the marked values of rows `from` to `to` into the matrix, whose row `first` is their row 0. */
// prettier-ignore
export function packNonzeros<T>(
  from: i32, to: i32, data: usize, terms: usize, masks: usize, matrix: usize, first: i32, outBytes: i32,
): void {
  const A = changetype<Sparse>(matrix);
  let entry = A.entries + rowStart(A, first + from);
  for (let i = from; i < to; i++) {
    const row = at<T>(data, i * A.columns), marks = at<u64>(masks, i * ((A.columns + 63) >> 6));
    entry = outBytes == 8 ? packRow<T, f64>(entry, row, marks, A.columns, terms) : packRow<T, f32>(entry, row, marks, A.columns, terms);
  }
}

/** Fills in the starts of a matrix that is to hold the rows that `chosen` lists. Returns its number of entries. */
export function startsOfRows<T>(chosen: usize, matrix: usize, result: usize): i32 {
  const A = changetype<Sparse>(matrix);
  const out = changetype<Sparse>(result);
  let bytes: u32 = 0;
  for (let i = 0, next = out.starts; i < out.rows; i++) {
    let start = at<u32>(A.starts, load<i32>(at<i32>(chosen, i)) * A.rowStep);
    for (let block = 0; block < A.rowStep; block++, start += 4) {
      store<u32>((next += 4), (bytes += load<u32>(start, 4) - load<u32>(start)));
    }
  }
  return bytes / <u32>entryBytes<T>();
}

/** Copies the rows that `chosen` lists to rows `from` to `to` of a matrix whose starts are filled in. */
export function gatherSparseRows(from: i32, to: i32, chosen: usize, matrix: usize, result: usize): void {
  const A = changetype<Sparse>(matrix);
  const out = changetype<Sparse>(result);
  // The first pass has all the rows on their way from memory at once.
  for (let pass = 0; pass < 2; pass++) {
    for (let i = from; i < to; i++) {
      const source = A.entries + rowStart(A, load<i32>(at<i32>(chosen, i)));
      const target = rowStart(out, i);
      const bytes = rowStart(out, i + 1) - target;
      if (pass == 0) prefetch(source, bytes);
      else copy(out.entries + target, source, bytes);
    }
  }
}

// The two inner loops of a transposition are functions of their own, so that they have every register.

function tally<T>(entry: usize, end: usize, cursors: usize): void {
  for (; entry != end; entry += entryBytes<T>()) {
    const cursor = cursors + 4 * columnOf<T>(entry);
    store<usize>(cursor, load<usize>(cursor) + entryBytes<T>());
  }
}

function deal<T>(entry: usize, end: usize, cursors: usize, entries: usize, row: i32): void {
  for (; entry != end; entry += entryBytes<T>()) {
    const cursor = cursors + 4 * columnOf<T>(entry);
    const next = load<usize>(cursor);
    store<usize>(cursor, next + entryBytes<T>());
    if (sizeof<T>() == 8) store<u64>(entries + next, load<u64>(entry));
    else store<u32>(entries + next, load<u32>(entry));
    store<u16>(entries + next, <u16>row, sizeof<T>());
  }
}

/** Transposes rows `from` to `to`, which become one block of the result, by a counting sort. */
export function transposeSparse<T>(from: i32, to: i32, matrix: usize, result: usize): void {
  const A = changetype<Sparse>(matrix);
  const out = changetype<Sparse>(result);
  const blocks = A.rowStep;
  // Each column's cursor sits one place up, where it comes to rest as the start of the next column.
  const cursors = at<u32>(out.starts, (from / out.blockWidth) * A.columns + 1);
  for (let j = 0; j < A.columns; j++) store<u32>(at<u32>(cursors, j), 0);
  claim(out.entries + rowStart(A, from), rowStart(A, to) - rowStart(A, from));
  for (let pass = 0; pass < 2; pass++) {
    for (let i = from, start = at<u32>(A.starts, from * blocks); i < to; i++) {
      for (let block = 0; block < blocks; block++, start += 4) {
        const first = A.entries + load<u32>(start);
        const end = A.entries + load<u32>(start, 4);
        const blockCursors = at<u32>(cursors, block * A.blockWidth);
        if (pass == 0) tally<T>(first, end, blockCursors);
        else deal<T>(first, end, blockCursors, out.entries, i - from);
      }
    }
    for (let j = 0, next = rowStart(A, from); pass == 0 && j < A.columns; j++) {
      const bytes = load<u32>(at<u32>(cursors, j));
      store<u32>(at<u32>(cursors, j), next);
      next += bytes;
    }
  }
}

export function gatherAndTranspose<T>(
  from: i32,
  to: i32,
  chosen: usize,
  matrix: usize,
  result: usize,
  transposed: usize,
): void {
  gatherSparseRows(from, to, chosen, matrix, result);
  transposeSparse<T>(from, to, result, transposed);
}
