// The linalg kernels work in float64 alone.
// A matrix is an address and the bytes from one row to the next. Rows are padded with zeros to a multiple of
// 8 values, and kernels may run on into that padding.
import { multiplyBlock } from "../../tensor-core/assembly/product";
import { sumLanes } from "../../tensor-core/assembly/vector";

/** Rows of A that stay in the L2 cache during a product. */
const BAND = 192;

// @inline
export function get(array: usize, index: i32): f64 {
  return load<f64>(array + <usize>index * 8);
}

// @inline
export function set(array: usize, index: i32, value: f64): void {
  store<f64>(array + <usize>index * 8, value);
}

/** C += factor·A·B, for A of m×k and B of k×n. */
export function addProduct(
  m: i32,
  n: i32,
  k: i32,
  factor: f64,
  a: usize,
  aRow: usize,
  aColumn: usize,
  b: usize,
  bRow: usize,
  c: usize,
  cRow: usize,
): void {
  for (let i = 0; i < m; i += BAND) {
    const to = c + i * cRow;
    multiplyBlock<f64>(
      min(BAND, m - i),
      n,
      k,
      factor,
      a + i * aRow,
      aRow,
      aColumn,
      b,
      bRow,
      8,
      to,
      cRow,
      to,
      cRow,
    );
  }
}

export function dotProduct(x: usize, y: usize, count: i32): f64 {
  let sum = f64x2.splat(0);
  for (let i = 0; i + 1 < count; i += 2)
    sum = f64x2.add(sum, f64x2.mul(v128.load(x + 8 * i), v128.load(y + 8 * i)));
  return sumLanes<f64>(sum) + (count & 1 ? get(x, count - 1) * get(y, count - 1) : 0);
}

/** y ← factor·x. */
export function copyScaled(x: usize, factor: f64, y: usize, count: i32): void {
  const scale = f64x2.splat(factor);
  for (let i = 0; i + 1 < count; i += 2) v128.store(y + 8 * i, f64x2.mul(v128.load(x + 8 * i), scale));
  if (count & 1) set(y, count - 1, get(x, count - 1) * factor);
}

/** The largest magnitude, or NaN if any value is not finite. */
export function largest(x: usize, count: i32): f64 {
  let most = f64x2.splat(count & 1 ? abs(get(x, count - 1)) : 0);
  let poison = f64x2.sub(most, most);
  for (let i = 0; i + 1 < count; i += 2) {
    const value = v128.load(x + 8 * i);
    most = f64x2.pmax(most, f64x2.abs(value));
    poison = v128.or(poison, f64x2.sub(value, value));
  }
  return max(f64x2.extract_lane(most, 0), f64x2.extract_lane(most, 1)) + sumLanes<f64>(poison);
}

/** (x, y) ← (c·x + s·y, c·y − s·x). */
export function rotate(x: usize, y: usize, count: i32, c: f64, s: f64): void {
  const cosine = f64x2.splat(c);
  const sine = f64x2.splat(s);
  for (let i = 0; i < count; i += 2) {
    const p = v128.load(x + 8 * i);
    const q = v128.load(y + 8 * i);
    v128.store(x + 8 * i, f64x2.add(f64x2.mul(cosine, p), f64x2.mul(sine, q)));
    v128.store(y + 8 * i, f64x2.sub(f64x2.mul(cosine, q), f64x2.mul(sine, p)));
  }
}
