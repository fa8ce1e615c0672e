// A convolution's products are many and small, so unlike `multiplyBlock` this one packs nothing: filters come packed.
import { lanes, mulAdd, splat, storeLanes } from "../vector";

/** A panel of B is two vectors wide. */
export const PANEL_BYTES = 32;

// @inline
function storeRow<T>(c: usize, x: v128, y: v128, width: i32): void {
  if (width >= 2 * lanes<T>()) {
    v128.store(c, x);
    v128.store(c, y, 16);
  } else {
    storeLanes<T>(c, x, width);
    if (width > lanes<T>()) storeLanes<T>(c + 16, y, width - lanes<T>());
  }
}

/** C = A·B or C += A·B, in tiles of 4 rows by a panel. Strides are in bytes. */
// @inline
function product<T>(
  adds: bool,
  m: i32,
  n: i32,
  k: i32,
  a: usize,
  aRow: usize,
  aColumn: usize,
  b: usize,
  bRow: usize,
  bPanel: usize,
  c: usize,
  cRow: usize,
): void {
  for (let width = n; width > 0; width -= 2 * lanes<T>(), b += bPanel, c += PANEL_BYTES) {
    const end = b + k * bRow;
    for (let left = m, rows = a, to = c; left > 0; left -= 4, rows += 4 * aRow, to += 4 * cRow) {
      // At the bottom edge, missing rows repeat the first and are not stored.
      const row1: usize = left > 1 ? aRow : 0;
      const row2: usize = left > 2 ? 2 * aRow : 0;
      const row3: usize = left > 3 ? 3 * aRow : 0;
      const zero = splat<T>(0);
      // prettier-ignore
      let x0 = zero, y0 = zero, x1 = zero, y1 = zero, x2 = zero, y2 = zero, x3 = zero, y3 = zero;
      let p = rows;
      let q = b;
      do {
        const x = v128.load(q);
        const y = v128.load(q, 16);
        const a0 = v128.load_splat<T>(p);
        x0 = mulAdd<T>(a0, x, x0);
        y0 = mulAdd<T>(a0, y, y0);
        const a1 = v128.load_splat<T>(p + row1);
        x1 = mulAdd<T>(a1, x, x1);
        y1 = mulAdd<T>(a1, y, y1);
        const a2 = v128.load_splat<T>(p + row2);
        x2 = mulAdd<T>(a2, x, x2);
        y2 = mulAdd<T>(a2, y, y2);
        const a3 = v128.load_splat<T>(p + row3);
        x3 = mulAdd<T>(a3, x, x3);
        y3 = mulAdd<T>(a3, y, y3);
        p += aColumn;
        q += bRow;
      } while (q != end);
      finishRow<T>(adds, to, x0, y0, width);
      if (left > 1) finishRow<T>(adds, to + cRow, x1, y1, width);
      if (left > 2) finishRow<T>(adds, to + 2 * cRow, x2, y2, width);
      if (left > 3) finishRow<T>(adds, to + 3 * cRow, x3, y3, width);
    }
  }
}

// @inline
function finishRow<T>(adds: bool, c: usize, x: v128, y: v128, width: i32): void {
  if (adds) storeRow<T>(c, v128.add<T>(x, v128.load(c)), v128.add<T>(y, v128.load(c, 16)), width);
  else storeRow<T>(c, x, y, width);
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
  product<T>(false, m, n, k, a, aRow, sizeof<T>(), b, PANEL_BYTES, k * PANEL_BYTES, c, cRow);
}

/** C = Aᵀ·B or C += Aᵀ·B, for A of k×m and B of k×n, both by rows. */
export function transposedTimes<T>(
  adds: bool,
  m: i32,
  n: i32,
  k: i32,
  a: usize,
  aRow: usize,
  b: usize,
  bRow: usize,
  c: usize,
): void {
  product<T>(adds, m, n, k, a, sizeof<T>(), aRow, b, bRow, PANEL_BYTES, c, n * sizeof<T>());
}

/** The size of a k×n matrix in packed panels. */
// @inline
export function packedBytes<T>(k: i32, n: i32): usize {
  return ((n + 2 * lanes<T>() - 1) / (2 * lanes<T>())) * k * PANEL_BYTES;
}
