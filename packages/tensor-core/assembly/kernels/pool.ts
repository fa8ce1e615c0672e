// A = maxPool(max(floor, scale·Z + shift)) and its derivatives, each in one pass. The range counts rows of windows
// through all the images. `terms` holds rows of one value a channel: scale and shift, then slope and offset.
import { at, mulAdd, splat, storeLanes } from "../vector";

/** Stores a vector, or as much of it as fits in `bytes`. */
// @inline
function storeUpTo<T>(address: usize, value: v128, bytes: usize): void {
  if (bytes >= 16) v128.store(address, value);
  else storeLanes<T>(address, value, <i32>bytes / sizeof<T>());
}

export function rectify<T>(
  from: i32,
  to: i32,
  height: i32,
  width: i32,
  channels: i32,
  poolHeight: i32,
  poolWidth: i32,
  floor: f64,
  terms: usize,
  z: usize,
  a: usize,
): void {
  const pixel = at<T>(0, channels);
  const row = width * pixel;
  const down = height / poolHeight;
  const across = width / poolWidth;
  const least = splat<T>(floor);
  a += from * across * pixel;
  for (let band = from; band < to; band++) {
    let window = z + ((band / down) * height + (band % down) * poolHeight) * row;
    for (let i = 0; i < across; i++, window += poolWidth * pixel, a += pixel) {
      for (let j: usize = 0; j < pixel; j += 16) {
        const scale = v128.load(terms + j);
        const shift = v128.load(terms + pixel + j);
        let best = least;
        for (let y = 0, line = window + j; y < poolHeight; y++, line += row) {
          for (let x = 0, p = line; x < poolWidth; x++, p += pixel) {
            best = v128.pmax<T>(mulAdd<T>(v128.load(p), scale, shift), best);
          }
        }
        storeUpTo<T>(a + j, best, pixel - j);
      }
    }
  }
}

/**
 * δ is dA at the first pixel of each window that gave A, if that is above the floor, and 0 elsewhere. Given `dz`, it
 * writes scale·δ + slope·Z + offset there. Otherwise it adds Σδ and Σδ·Z to the chunk's two rows of `sums`.
 */
export function rectifyBack<T>(
  from: i32,
  to: i32,
  grain: i32,
  sums: usize,
  sumsRow: usize,
  height: i32,
  width: i32,
  channels: i32,
  poolHeight: i32,
  poolWidth: i32,
  floor: f64,
  terms: usize,
  z: usize,
  a: usize,
  da: usize,
  dz: usize,
): void {
  const pixel = at<T>(0, channels);
  const row = width * pixel;
  const down = height / poolHeight;
  const across = width / poolWidth;
  const least = splat<T>(floor);
  sums += (from / grain) * 2 * sumsRow;
  let pooled = from * across * pixel;
  for (let band = from; band < to; band++) {
    let window = ((band / down) * height + (band % down) * poolHeight) * row;
    for (let i = 0; i < across; i++, window += poolWidth * pixel, pooled += pixel) {
      for (let j: usize = 0; j < pixel; j += 16) {
        const scale = v128.load(terms + j);
        const shift = v128.load(terms + pixel + j);
        const best = v128.load(a + pooled + j);
        let unspent = v128.and(v128.load(da + pooled + j), v128.gt<T>(best, least));
        if (dz) {
          const slope = v128.load(terms + 2 * pixel + j);
          const offset = v128.load(terms + 3 * pixel + j);
          unspent = v128.mul<T>(unspent, scale);
          for (let y = 0, line = window + j; y < poolHeight; y++, line += row) {
            for (let x = 0, p = line; x < poolWidth; x++, p += pixel) {
              const value = v128.load(z + p);
              const delta = v128.and(unspent, v128.eq<T>(mulAdd<T>(value, scale, shift), best));
              unspent = v128.xor(unspent, delta);
              storeUpTo<T>(dz + p, v128.add<T>(delta, mulAdd<T>(value, slope, offset)), pixel - j);
            }
          }
        } else {
          v128.store(sums + j, v128.add<T>(unspent, v128.load(sums + j)));
          let sum = v128.load(sums + sumsRow + j);
          for (let y = 0, line = window + j; y < poolHeight; y++, line += row) {
            for (let x = 0, p = line; x < poolWidth; x++, p += pixel) {
              const value = v128.load(z + p);
              const delta = v128.and(unspent, v128.eq<T>(mulAdd<T>(value, scale, shift), best));
              unspent = v128.xor(unspent, delta);
              sum = mulAdd<T>(delta, value, sum);
            }
          }
          v128.store(sums + sumsRow + j, sum);
        }
      }
    }
  }
}

/** slope·Z + offset for rows `from` to `to`: the gradient at pixels that no window covers. */
export function rectifyRemainder<T>(
  from: i32,
  to: i32,
  channels: i32,
  terms: usize,
  z: usize,
  dz: usize,
): void {
  const pixel = at<T>(0, channels);
  for (let p = from * pixel; p < to * pixel; p += pixel) {
    for (let j: usize = 0; j < pixel; j += 16) {
      const value = mulAdd<T>(
        v128.load(z + p + j),
        v128.load(terms + 2 * pixel + j),
        v128.load(terms + 3 * pixel + j),
      );
      storeUpTo<T>(dz + p + j, value, pixel - j);
    }
  }
}
