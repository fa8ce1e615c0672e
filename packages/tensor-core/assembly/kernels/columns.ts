// Passes over raw data, two columns at a time in float64. T is the type of the raw data.
import { at, storeLanes } from "../vector";

// @inline
function loadPair<T>(address: usize): v128 {
  return sizeof<T>() == 8 ? v128.load(address) : f64x2.promote_low_f32x4(v128.load64_zero(address));
}

/** Writes (x − shift)·scale for rows `from` to `to`, as floats of `outBytes` bytes. */
export function scaleColumns<T>(
  from: i32,
  to: i32,
  data: usize,
  columns: i32,
  shift: usize,
  scale: usize,
  outBytes: i32,
  out: usize,
): void {
  for (let row = from * columns; row < to * columns; row += columns) {
    for (let j = 0; j < columns; j += 2) {
      const centred = f64x2.sub(loadPair<T>(at<T>(data, row + j)), v128.load(at<f64>(shift, j)));
      const pair = f64x2.mul(centred, v128.load(at<f64>(scale, j)));
      if (outBytes == 8) storeLanes<f64>(at<f64>(out, row + j), pair, columns - j);
      else storeLanes<f32>(at<f32>(out, row + j), f32x4.demote_f64x2_zero(pair), min(2, columns - j));
    }
  }
}

/**
 * Adds `rows` rows to the totals of columns `from` to `to`. `totals` holds six rows of `width` float64 values:
 * an origin, the sums of (x − origin) and of its square, the count of nonzeros, the largest |x|, and the smallest
 * that is not 0.
 */
export function totalColumns<T>(
  from: i32,
  to: i32,
  data: usize,
  rows: i32,
  columns: i32,
  totals: usize,
  width: i32,
): void {
  const step = <usize>width * 8;
  const stride = <usize>columns * sizeof<T>();
  // Bands of rows keep the walk down each pair of columns in the L1 cache.
  for (let top = 0; top < rows; top += 32) {
    for (let j = from; j < to; j += 2) {
      const total = at<f64>(totals, j);
      const origin = v128.load(total);
      let sum = v128.load(total + step);
      let squares = v128.load(total + 2 * step);
      let count = v128.load(total + 3 * step);
      let largest = v128.load(total + 4 * step);
      let smallest = v128.load(total + 5 * step);
      let p = at<T>(data, top * columns + j);
      for (let i = min(32, rows - top); i > 0; i--, p += stride) {
        const x = loadPair<T>(p);
        const offset = f64x2.sub(x, origin);
        sum = f64x2.add(sum, offset);
        squares = f64x2.add(squares, f64x2.mul(offset, offset));
        const isZero = f64x2.eq(x, f64x2.splat(0));
        count = f64x2.add(count, v128.andnot(f64x2.splat(1), isZero));
        largest = f64x2.pmax(largest, f64x2.abs(x));
        // All bits set is a NaN, which pmin passes over.
        smallest = f64x2.pmin(smallest, v128.or(f64x2.abs(x), isZero));
      }
      v128.store(total + step, sum);
      v128.store(total + 2 * step, squares);
      v128.store(total + 3 * step, count);
      v128.store(total + 4 * step, largest);
      v128.store(total + 5 * step, smallest);
    }
  }
}
