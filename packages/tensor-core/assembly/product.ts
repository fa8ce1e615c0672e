// The dense matrix product on one thread. Strides are in bytes, so either operand may be transposed or a view.
import { prefetch } from "./cache";
import { scratch } from "./scratch";
import { at, lanes, mulAdd, splat, storeLanes } from "./vector";
import { One, Three, Two } from "./widths";

/** A panel of B this deep stays in the L1 cache while rows of A stream past it. */
const PANEL_DEPTH = 256;

/** Writes up to three vectors of one row of C, adding the row at `addend` unless that is 0. */
// @inline
function finishRow<T>(vectors: i32, c: usize, addend: usize, width: i32, x: v128, y: v128, z: v128): void {
  const last = width - (vectors - 1) * lanes<T>();
  if (addend) {
    x = v128.add<T>(x, v128.load(addend));
    if (vectors > 1) y = v128.add<T>(y, v128.load(addend, 16));
    if (vectors > 2) z = v128.add<T>(z, v128.load(addend, 32));
  }
  if (vectors > 1) v128.store(c, x);
  if (vectors > 2) v128.store(c, y, 16);
  storeLanes<T>(c + 16 * (vectors - 1), vectors == 1 ? x : vectors == 2 ? y : z, last);
}

/**
 * All rows of A times one packed panel, in tiles of 4 rows by 1 or 2 vectors, or 2 rows by 3 vectors:
 * with more than eight accumulators, x86-64 runs out of registers.
 */
function timesPanel<T, Width>(
  a: usize,
  aRow: usize,
  aColumn: usize,
  c: usize,
  cRow: usize,
  addend: usize,
  addendRow: usize,
  rows: i32,
  width: i32,
  depth: i32,
): void {
  const vectors = <i32>offsetof<Width>();
  const height = vectors == 3 ? 2 : 4;
  const panel = scratch;
  const end = panel + <usize>(depth * vectors * 16);
  for (let left = rows; left > 0; left -= height) {
    // At the bottom edge, missing rows repeat the first and are not stored.
    const row1: usize = left > 1 ? aRow : 0;
    const row2: usize = left > 2 ? 2 * aRow : 0;
    const row3: usize = left > 3 ? 3 * aRow : 0;
    const zero = splat<T>(0);
    // prettier-ignore
    let x0 = zero, y0 = zero, z0 = zero, x1 = zero, y1 = zero, z1 = zero, x2 = zero, y2 = zero, x3 = zero, y3 = zero;
    let p = a;
    let b = panel;
    do {
      const x = v128.load(b);
      const y = vectors > 1 ? v128.load(b, 16) : zero;
      const z = vectors > 2 ? v128.load(b, 32) : zero;
      const a0 = v128.load_splat<T>(p);
      const a1 = v128.load_splat<T>(p + row1);
      x0 = mulAdd<T>(a0, x, x0);
      x1 = mulAdd<T>(a1, x, x1);
      if (vectors > 1) {
        y0 = mulAdd<T>(a0, y, y0);
        y1 = mulAdd<T>(a1, y, y1);
      }
      if (vectors > 2) {
        z0 = mulAdd<T>(a0, z, z0);
        z1 = mulAdd<T>(a1, z, z1);
      } else {
        const a2 = v128.load_splat<T>(p + row2);
        const a3 = v128.load_splat<T>(p + row3);
        x2 = mulAdd<T>(a2, x, x2);
        x3 = mulAdd<T>(a3, x, x3);
        if (vectors > 1) {
          y2 = mulAdd<T>(a2, y, y2);
          y3 = mulAdd<T>(a3, y, y3);
        }
      }
      p += aColumn;
      b += vectors * 16;
    } while (b != end);
    finishRow<T>(vectors, c, addend, width, x0, y0, z0);
    if (left > 1) finishRow<T>(vectors, c + cRow, addend + addendRow, width, x1, y1, z1);
    if (height > 2 && left > 2)
      finishRow<T>(vectors, c + 2 * cRow, addend + 2 * addendRow, width, x2, y2, zero);
    if (height > 2 && left > 3)
      finishRow<T>(vectors, c + 3 * cRow, addend + 3 * addendRow, width, x3, y3, zero);
    a += height * aRow;
    c += height * cRow;
    addend += height * addendRow;
  }
}

/** Copies factor·B into the start of the scratch space, as rows of `vectors` vectors. */
function packPanel<T, Width>(
  b: usize,
  bRow: usize,
  bColumn: usize,
  width: i32,
  depth: i32,
  factor: f64,
): void {
  const vectors = <i32>offsetof<Width>();
  let to = scratch;
  const scale = splat<T>(factor);
  for (let k = 0; k < depth; k++, b += bRow, to += vectors * 16) {
    if (bColumn == sizeof<T>()) {
      v128.store(to, v128.mul<T>(v128.load(b), scale));
      if (vectors > 1) v128.store(to, v128.mul<T>(v128.load(b, 16), scale), 16);
      if (vectors > 2) v128.store(to, v128.mul<T>(v128.load(b, 32), scale), 32);
    } else {
      v128.store(to + 16 * (vectors - 1), splat<T>(0));
      for (let j = 0; j < width; j++) store<T>(at<T>(to, j), load<T>(b + j * bColumn) * <T>factor);
    }
  }
}

/**
 * C = factor·A·B + addend, for A of m×k and B of k×n, with k > 0. `addend` is 0 (and `addendRow` too) for none,
 * a row with `addendRow` 0 for a bias, or C itself to accumulate. It uses the first 12 KB of the scratch space.
 */
export function multiplyBlock<T>(
  m: i32,
  n: i32,
  k: i32,
  factor: f64,
  a: usize,
  aRow: usize,
  aColumn: usize,
  b: usize,
  bRow: usize,
  bColumn: usize,
  c: usize,
  cRow: usize,
  addend: usize,
  addendRow: usize,
): void {
  const passes = (k + PANEL_DEPTH - 1) / PANEL_DEPTH;
  const step = (k + passes - 1) / passes;
  for (let done = 0; done < k; done += step) {
    const depth = min(step, k - done);
    // Tiles walk a transposed A across its cache lines.
    if (aRow == sizeof<T>() && aColumn > 64) {
      for (let column = 0; column < depth; column++) prefetch(a + column * aColumn, at<T>(0, m));
    }
    for (let j = 0; j < n;) {
      const remaining = (n - j + lanes<T>() - 1) / lanes<T>();
      const vectors = remaining == 3 ? 3 : min(remaining, 2);
      const width = min(vectors * lanes<T>(), n - j);
      const from = b + j * bColumn;
      const to = at<T>(c, j);
      const plus = addend ? at<T>(addend, j) : 0;
      if (vectors == 2) {
        packPanel<T, Two>(from, bRow, bColumn, width, depth, factor);
        timesPanel<T, Two>(a, aRow, aColumn, to, cRow, plus, addendRow, m, width, depth);
      } else if (vectors == 3) {
        packPanel<T, Three>(from, bRow, bColumn, width, depth, factor);
        timesPanel<T, Three>(a, aRow, aColumn, to, cRow, plus, addendRow, m, width, depth);
      } else {
        packPanel<T, One>(from, bRow, bColumn, width, depth, factor);
        timesPanel<T, One>(a, aRow, aColumn, to, cRow, plus, addendRow, m, width, depth);
      }
      j += width;
    }
    a += depth * aColumn;
    b += depth * bRow;
    addend = c;
    addendRow = cRow;
  }
}
