// A convolution's products are many and small, so unlike `multiplyBlock` these pack nothing: filters come packed.
// Strides are in bytes.
import { lanes, mulAdd, splat, storeLanes } from "../../../tensor-core/assembly/vector";

/** A panel of B is two vectors wide. */
export const PANEL_BYTES = 32;

/** The size of a k×n matrix in packed panels. */
// @inline
export function packedBytes<T>(k: i32, n: i32): usize {
  return ((n + 2 * lanes<T>() - 1) / (2 * lanes<T>())) * k * PANEL_BYTES;
}

// @inline
function finishRow<T>(adds: bool, c: usize, x: v128, y: v128, width: i32): void {
  storeLanes<T>(c, adds ? v128.add<T>(x, v128.load(c)) : x, width);
  if (width > lanes<T>())
    storeLanes<T>(c + 16, adds ? v128.add<T>(y, v128.load(c, 16)) : y, width - lanes<T>());
}

/**
 * Up to `height` rows of A, 2 or 4, times one panel of B. At the bottom edge a missing row is not stored. It repeats
 * the one before, or, if A is transposed, is whatever comes next in memory.
 */
// prettier-ignore
// @inline
function tile<T>(
  height: i32, transposed: bool, adds: bool, rows: i32, width: i32, k: i32,
  a: usize, aStep: usize, b: usize, bRow: usize, c: usize, cRow: usize,
): void {
  const row1 = height > 2 || rows > 1 ? aStep : 0, row2 = 2 * aStep, row3 = rows > 3 ? 3 * aStep : row2;
  const end = b + k * bRow;
  let x0 = splat<T>(0), y0 = x0, x1 = x0, y1 = x0, x2 = x0, y2 = x0, x3 = x0, y3 = x0;
  do {
    const x = v128.load(b), y = v128.load(b, 16);
    const a0 = v128.load_splat<T>(a);
    const a1 = transposed ? v128.load_splat<T>(a, sizeof<T>()) : v128.load_splat<T>(a + row1);
    x0 = mulAdd<T>(a0, x, x0); y0 = mulAdd<T>(a0, y, y0);
    x1 = mulAdd<T>(a1, x, x1); y1 = mulAdd<T>(a1, y, y1);
    if (height > 2) {
      const a2 = transposed ? v128.load_splat<T>(a, 2 * sizeof<T>()) : v128.load_splat<T>(a + row2);
      const a3 = transposed ? v128.load_splat<T>(a, 3 * sizeof<T>()) : v128.load_splat<T>(a + row3);
      x2 = mulAdd<T>(a2, x, x2); y2 = mulAdd<T>(a2, y, y2);
      x3 = mulAdd<T>(a3, x, x3); y3 = mulAdd<T>(a3, y, y3);
    }
    a += transposed ? aStep : sizeof<T>();
    b += bRow;
  } while (b != end);
  finishRow<T>(adds, c, x0, y0, width);
  if (rows > 1) finishRow<T>(adds, c + cRow, x1, y1, width);
  if (height > 2 && rows > 2) finishRow<T>(adds, c + 2 * cRow, x2, y2, width);
  if (height > 2 && rows > 3) finishRow<T>(adds, c + 3 * cRow, x3, y3, width);
}

/** C = A·B, for A of m×k by rows and B of k×n in packed panels. */
export function timesPacked<T>(
  m: i32,
  n: i32,
  k: i32,
  a: usize,
  aRow: usize,
  b: usize,
  c: usize,
  cRow: usize,
): void {
  const panel = 2 * lanes<T>();
  for (let width = n; width > 0; width -= panel, b += k * PANEL_BYTES, c += PANEL_BYTES) {
    for (let rows = m, from = a, to = c; rows > 0; rows -= 4, from += 4 * aRow, to += 4 * cRow) {
      // Constant sizes take the tests out of a whole tile.
      if (rows >= 4 && width >= panel)
        tile<T>(4, false, false, 4, panel, k, from, aRow, b, PANEL_BYTES, to, cRow);
      else if (rows > 2) tile<T>(4, false, false, rows, width, k, from, aRow, b, PANEL_BYTES, to, cRow);
      else tile<T>(2, false, false, rows, width, k, from, aRow, b, PANEL_BYTES, to, cRow);
    }
  }
}

/** C = Aᵀ·B or C += Aᵀ·B, for A of k×m and B of k×n, both by rows. */
// prettier-ignore
export function transposedTimes<T>(
  adds: bool, m: i32, n: i32, k: i32, a: usize, aRow: usize, b: usize, bRow: usize, c: usize,
): void {
  const panel = 2 * lanes<T>();
  const cRow = <usize>n * sizeof<T>();
  for (let rows = m; rows > 0; rows -= 4, a += 4 * sizeof<T>(), c += 4 * cRow) {
    for (let width = n, from = b, to = c; width > 0; width -= panel, from += PANEL_BYTES, to += PANEL_BYTES) {
      if (rows >= 4 && width >= panel) tile<T>(4, true, adds, 4, panel, k, a, aRow, from, bRow, to, cRow);
      else tile<T>(4, true, adds, rows, width, k, a, aRow, from, bRow, to, cRow);
    }
  }
}
