/** A sparse matrix, as src/simd/sparse-rows.ts describes it and writes these fields. */
export class Sparse {
  rows: i32;
  columns: i32;
  rowStep: i32;
  blockStep: i32;
  blockWidth: i32;
  starts: usize;
  entries: usize;
}

/** An entry is a value, and then its column in 16 bits. */
// @inline
export function entryBytes<T>(): usize {
  return sizeof<T>() + 2;
}

// @inline
export function columnOf<T>(entry: usize): usize {
  return <usize>load<u16>(entry, sizeof<T>());
}

/** The bytes of entries before a row, in a matrix that keeps each row's blocks together. */
// @inline
export function rowStart(A: Sparse, row: i32): u32 {
  return load<u32>(A.starts + 4 * row * A.rowStep);
}
