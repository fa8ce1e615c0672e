import { at, mulAdd, splat } from "../../../tensor-core/assembly/vector";

/**
 * Σd and Σd² for each channel over rows `from` to `to`, where d is a value less the first of all in its channel:
 * that keeps a large mean from swamping the variance. The chunk's two rows of `sums` are `sumsRow` bytes each.
 */
export function channelSums<T>(
  from: i32,
  to: i32,
  grain: i32,
  sums: usize,
  sumsRow: usize,
  z: usize,
  channels: i32,
): void {
  const pixel = at<T>(0, channels);
  sums += (from / grain) * 2 * sumsRow;
  // Eight rows at a time are in the cache whatever their length, and spare most of the stores.
  for (let first = from; first < to; first += 8) {
    const end = z + min(first + 8, to) * pixel;
    for (let j: usize = 0; j < pixel; j += 16) {
      const origin = v128.load(z + j);
      let sum = splat<T>(0);
      let squares = sum;
      for (let p = z + first * pixel + j; p < end; p += pixel) {
        const d = v128.sub<T>(v128.load(p), origin);
        sum = v128.add<T>(sum, d);
        squares = mulAdd<T>(d, d, squares);
      }
      v128.store(sums + j, v128.add<T>(sum, v128.load(sums + j)));
      v128.store(sums + sumsRow + j, v128.add<T>(squares, v128.load(sums + sumsRow + j)));
    }
  }
}
