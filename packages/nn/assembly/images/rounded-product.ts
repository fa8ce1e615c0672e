// Products in 16-bit integers, which go twice as fast as in float32. Each row of A and each column of B is scaled to
// one length and then rounded. By Cauchy and Schwarz no sum can overflow 32 bits, and its error is about 1e-5 of the
// product of the two lengths.
import { mulAdd, pinned, splat } from "../../../tensor-core/assembly/vector";
import { PANEL_BYTES } from "./panel-product";

const LENGTH = 32_000;

/** Adding this rounds a float32, and leaves the integer in its low bits. */
const MAGIC = 12582912.0;

/** LENGTH over the square root of each lane, and finite where that is 0. */
// @inline
function scaleFor(squares: v128): v128 {
  return f32x4.div(splat<f32>(LENGTH), f32x4.sqrt(f32x4.add(squares, splat<f32>(1e-30))));
}

/** A rounded panel has a row for each pair of B's rows, and then one with each column's unit. */
// @inline
export function roundedBytes(k: i32, n: i32): usize {
  return ((n + 7) / 8) * (k / 2 + 1) * PANEL_BYTES;
}

/** Rounds four columns of a packed panel of float32. */
export function roundColumns(k: i32, b: usize, out: usize): void {
  const end = b + k * PANEL_BYTES;
  let squares = splat<f32>(0);
  for (let p = b; p != end; p += PANEL_BYTES) squares = mulAdd<f32>(v128.load(p), v128.load(p), squares);
  const scale = scaleFor(squares);
  const magic = pinned<f32>(MAGIC);
  for (; b != end; b += 2 * PANEL_BYTES, out += PANEL_BYTES) {
    const even = mulAdd<f32>(v128.load(b), scale, magic);
    const odd = mulAdd<f32>(v128.load(b, PANEL_BYTES), scale, magic);
    v128.store(out, v128.or(i32x4.shr_u(i32x4.shl(even, 16), 16), i32x4.shl(odd, 16)));
  }
  v128.store(out, f32x4.div(splat<f32>(1), scale));
}

/** Rounds m rows of k float32, a multiple of 8, in place. Each row's unit follows its integers. */
export function roundRows(m: i32, k: i32, a: usize, aRow: usize): void {
  const magic = pinned<f32>(MAGIC);
  for (; m > 0; m--, a += aRow) {
    const end = a + 4 * k;
    // prettier-ignore
    let low = splat<f32>(0), high = low;
    for (let p = a; p != end; p += 32) {
      low = mulAdd<f32>(v128.load(p), v128.load(p), low);
      high = mulAdd<f32>(v128.load(p, 16), v128.load(p, 16), high);
    }
    low = f32x4.add(low, high);
    low = f32x4.add(low, v128.shuffle<u64>(low, low, 1, 0));
    const scale = scaleFor(f32x4.add(low, v128.shuffle<u32>(low, low, 1, 0, 3, 2)));
    let out = a;
    for (let p = a; p != end; p += 32, out += 16) {
      const first = i32x4.sub(mulAdd<f32>(v128.load(p), scale, magic), magic);
      const second = i32x4.sub(mulAdd<f32>(v128.load(p, 16), scale, magic), magic);
      v128.store(out, i16x8.narrow_i32x4_s(first, second));
    }
    store<f32>(out, 1 / f32x4.extract_lane(scale, 0));
  }
}

// @inline
function addDot(a: v128, b: v128, sum: v128): v128 {
  return i32x4.add(i32x4.dot_i16x8_s(a, b), sum);
}

// @inline
function finishRow(c: usize, x: v128, y: v128, rowUnit: usize, columnUnits: usize, width: i32): void {
  const unit = v128.load32_splat(rowUnit);
  v128.store(c, f32x4.mul(f32x4.convert_i32x4_s(x), f32x4.mul(unit, v128.load(columnUnits))));
  if (width > 4)
    v128.store(c, f32x4.mul(f32x4.convert_i32x4_s(y), f32x4.mul(unit, v128.load(columnUnits, 16))), 16);
}

/** `height` rows of A, from 1 to 4, times one panel of B. */
// prettier-ignore
// @inline
function tile(height: i32, width: i32, a: usize, aRow: usize, b: usize, end: usize, c: usize, cRow: usize): void {
  let x0 = i32x4.splat(0), y0 = x0, x1 = x0, y1 = x0, x2 = x0, y2 = x0, x3 = x0, y3 = x0;
  const row2 = 2 * aRow, row3 = 3 * aRow;
  do {
    const x = v128.load(b), y = v128.load(b, 16);
    const a0 = v128.load32_splat(a);
    x0 = addDot(a0, x, x0); y0 = addDot(a0, y, y0);
    if (height > 1) { const a1 = v128.load32_splat(a + aRow); x1 = addDot(a1, x, x1); y1 = addDot(a1, y, y1); }
    if (height > 2) { const a2 = v128.load32_splat(a + row2); x2 = addDot(a2, x, x2); y2 = addDot(a2, y, y2); }
    if (height > 3) { const a3 = v128.load32_splat(a + row3); x3 = addDot(a3, x, x3); y3 = addDot(a3, y, y3); }
    a += 4;
    b += PANEL_BYTES;
  } while (b != end);
  finishRow(c, x0, y0, a, b, width);
  if (height > 1) finishRow(c + cRow, x1, y1, a + aRow, b, width);
  if (height > 2) finishRow(c + 2 * cRow, x2, y2, a + row2, b, width);
  if (height > 3) finishRow(c + 3 * cRow, x3, y3, a + row3, b, width);
}

/** C = A·B in float32, for A from `roundRows` and B from `roundColumns`. n is a multiple of 4. */
export function timesRounded(
  m: i32,
  n: i32,
  k: i32,
  a: usize,
  aRow: usize,
  b: usize,
  c: usize,
  cRow: usize,
): void {
  for (let width = n; width > 0; width -= 8, c += PANEL_BYTES) {
    const end = b + (k / 2) * PANEL_BYTES;
    // prettier-ignore
    let rows = m, from = a, to = c;
    for (; rows >= 4; rows -= 4, from += 4 * aRow, to += 4 * cRow)
      tile(4, width, from, aRow, b, end, to, cRow);
    if (rows == 3) tile(3, width, from, aRow, b, end, to, cRow);
    else if (rows == 2) tile(2, width, from, aRow, b, end, to, cRow);
    else if (rows == 1) tile(1, width, from, aRow, b, end, to, cRow);
    b = end + PANEL_BYTES;
  }
}
