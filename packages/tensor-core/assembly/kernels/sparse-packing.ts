// Building the sparse layout of src/simd/sparse-matrix.ts. A segment is the part of one row in one block.
import { at, firstLanes, lanes, splat } from "../vector";

/** The width of a block whose columns are numbered in 16 bits. */
const FULL_BLOCK = 65536;

/** One bit for each lane at `address` that is not zero, among the first `count`. */
// @inline
function nonzeroLanes<T>(address: usize, count: i32): i32 {
  const nonzero = v128.and(v128.ne<T>(v128.load(address), splat<T>(0)), firstLanes<T>(count));
  return sizeof<T>() == 4 ? i32x4.bitmask(nonzero) : i64x2.bitmask(nonzero);
}

/** Writes the number of nonzeros in each segment of rows `from` to `to` of a dense matrix. */
export function countNonzeros<T>(
  from: i32,
  to: i32,
  dense: usize,
  columns: i32,
  blocks: i32,
  counts: usize,
): void {
  for (let segment = from * blocks; segment < to * blocks; segment++) {
    const left = (segment % blocks) * FULL_BLOCK;
    const row = at<T>(dense, (segment / blocks) * columns + left);
    const width = min(FULL_BLOCK, columns - left);
    let count = 0;
    for (let j = 0; j < width; j += lanes<T>()) count += popcnt(nonzeroLanes<T>(at<T>(row, j), width - j));
    store<i32>(at<i32>(counts, segment), count);
  }
}

/** Copies the nonzeros of rows `from` to `to` to the places that `starts` gives. */
export function packNonzeros<T>(
  from: i32,
  to: i32,
  dense: usize,
  columns: i32,
  blocks: i32,
  starts: usize,
  indices: usize,
  values: usize,
): void {
  for (let segment = from * blocks; segment < to * blocks; segment++) {
    const row = at<T>(dense, (segment / blocks) * columns + (segment % blocks) * FULL_BLOCK);
    const end = load<i32>(at<i32>(starts, segment + 1));
    // Every value is written, and the next overwrites it if it was zero: no branch to mispredict.
    for (let j = 0, next = load<i32>(at<i32>(starts, segment)); next < end; j++) {
      const value = load<T>(at<T>(row, j));
      store<u16>(at<u16>(indices, next), <u16>j);
      store<T>(at<T>(values, next), value);
      next += <i32>(value != 0);
    }
  }
}

/** Copies the rows that `chosen` lists to rows `from` to `to` of a matrix whose `newStarts` are filled in. */
export function gatherSparseRows<T>(
  from: i32,
  to: i32,
  chosen: usize,
  blocks: i32,
  starts: usize,
  indices: usize,
  values: usize,
  newStarts: usize,
  newIndices: usize,
  newValues: usize,
): void {
  for (let i = from; i < to; i++) {
    const source = load<i32>(at<i32>(starts, load<i32>(at<i32>(chosen, i)) * blocks));
    const target = load<i32>(at<i32>(newStarts, i * blocks));
    const count = <usize>(load<i32>(at<i32>(newStarts, (i + 1) * blocks)) - target);
    memory.copy(at<u16>(newIndices, target), at<u16>(indices, source), count * 2);
    memory.copy(at<T>(newValues, target), at<T>(values, source), count * sizeof<T>());
  }
}

/** Transposes rows `from` to `to`, which become block from/blockWidth of the result, by a counting sort. */
export function transposeSparse<T>(
  from: i32,
  to: i32,
  blockWidth: i32,
  columns: i32,
  blocks: i32,
  starts: usize,
  indices: usize,
  values: usize,
  newStarts: usize,
  newIndices: usize,
  newValues: usize,
): void {
  // Each column's cursor sits one place up, where it comes to rest as the start of the next column.
  const cursors = at<i32>(newStarts, (from / blockWidth) * columns + 1);
  memory.fill(cursors, 0, <usize>columns * 4);
  for (let segment = from * blocks; segment < to * blocks; segment++) {
    const counts = at<i32>(cursors, (segment % blocks) * FULL_BLOCK);
    const end = load<i32>(at<i32>(starts, segment + 1));
    for (let entry = load<i32>(at<i32>(starts, segment)); entry < end; entry++) {
      const count = at<i32>(counts, load<u16>(at<u16>(indices, entry)));
      store<i32>(count, load<i32>(count) + 1);
    }
  }
  for (let j = 0, next = load<i32>(at<i32>(starts, from * blocks)); j < columns; j++) {
    const count = load<i32>(at<i32>(cursors, j));
    store<i32>(at<i32>(cursors, j), next);
    next += count;
  }
  for (let segment = from * blocks; segment < to * blocks; segment++) {
    const blockCursors = at<i32>(cursors, (segment % blocks) * FULL_BLOCK);
    const row = <u16>(segment / blocks - from);
    const end = load<i32>(at<i32>(starts, segment + 1));
    for (let entry = load<i32>(at<i32>(starts, segment)); entry < end; entry++) {
      const cursor = at<i32>(blockCursors, load<u16>(at<u16>(indices, entry)));
      const next = load<i32>(cursor);
      store<i32>(cursor, next + 1);
      store<u16>(at<u16>(newIndices, next), row);
      store<T>(at<T>(newValues, next), load<T>(at<T>(values, entry)));
    }
  }
}
