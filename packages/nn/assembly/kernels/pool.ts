// A = maxPool(max(floor, scale·Z + shift)) and its derivatives, each in one pass. The range counts rows of windows
// through all the images. `terms` holds rows of one value a channel: scale and shift, then slope and offset.
// δ is dA at the first pixel of each window that gave A, if that is above the floor, and 0 elsewhere.
import { at, mulAdd, splat, storeLanes } from "../../../tensor-core/assembly/vector";

const FORWARD = 0;
const SUMS = 1;
const BACKWARD = 2;

/** Stores a vector, or as much of it as fits in `bytes`. */
// @inline
function storeUpTo<T>(address: usize, value: v128, bytes: usize): void {
  if (bytes >= 16) v128.store(address, value);
  else storeLanes<T>(address, value, <i32>bytes / sizeof<T>());
}

/**
 * Takes in one pixel of a window, and returns the new state. FORWARD, that is the largest value so far. For SUMS it is
 * the latest Z that gave A. BACKWARD, it is the scale·δ that no pixel has yet taken.
 */
// prettier-ignore
// @inline
function visit<T>(
  pass: i32, state: v128, p: usize, scale: v128, shift: v128, best: v128, slope: v128, offset: v128, toDz: usize, room: usize,
): v128 {
  const z = v128.load(p);
  const y = mulAdd<T>(z, scale, shift);
  if (pass == FORWARD) return v128.pmax<T>(y, state);
  if (pass == SUMS) return v128.bitselect(z, state, v128.eq<T>(y, best));
  const delta = v128.and(state, v128.eq<T>(y, best));
  storeUpTo<T>(p + toDz, v128.add<T>(delta, mulAdd<T>(z, slope, offset)), room);
  return v128.xor(state, delta);
}

/** `taps` is 1, 2 or 4 for windows of up to 2×2, which then need no loop, and otherwise 0. */
// prettier-ignore
// @inline
function windows<T>(
  pass: i32, taps: i32, from: i32, to: i32, height: i32, width: i32, channels: i32, poolHeight: i32, poolWidth: i32,
  floor: f64, terms: usize, z: usize, a: usize, da: usize, out: usize, sumsRow: usize,
): void {
  const pixel = at<T>(0, channels);
  const row = width * pixel;
  const down = height / poolHeight;
  const pooledRow = (width / poolWidth) * pixel;
  const least = splat<T>(floor);
  // SUMS goes through a window backwards, to end on the first of equals.
  const start = pass == SUMS ? (poolHeight - 1) * row + (poolWidth - 1) * pixel : 0;
  const stepY = pass == SUMS ? -row : row;
  const stepX = pass == SUMS ? -pixel : pixel;
  const second = poolWidth > 1 ? stepX : stepY;
  const toDz = out - z;
  for (let band = from; band < to; band++) {
    let window = z + ((band / down) * height + (band % down) * poolHeight) * row + start;
    for (let pooled = band * pooledRow, end = pooled + pooledRow; pooled != end; pooled += pixel, window += poolWidth * pixel) {
      for (let j: usize = 0; j < pixel; j += 16) {
        const p = window + j, room = pixel - j;
        const scale = v128.load(terms + j), shift = v128.load(terms + pixel + j);
        const slope = pass == BACKWARD ? v128.load(terms + 2 * pixel + j) : least;
        const offset = pass == BACKWARD ? v128.load(terms + 3 * pixel + j) : least;
        const best = pass == FORWARD ? least : taps == 1 ? mulAdd<T>(v128.load(p), scale, shift) : v128.load(a + pooled + j);
        const delta = pass == FORWARD ? least : v128.and(v128.load(da + pooled + j), v128.gt<T>(best, least));
        let state = pass == FORWARD ? least : pass == SUMS ? splat<T>(0) : v128.mul<T>(delta, scale);
        if (taps > 0) state = visit<T>(pass, state, p, scale, shift, best, slope, offset, toDz, room);
        if (taps > 1) state = visit<T>(pass, state, p + second, scale, shift, best, slope, offset, toDz, room);
        if (taps > 2) state = visit<T>(pass, state, p + stepY, scale, shift, best, slope, offset, toDz, room);
        if (taps > 2) state = visit<T>(pass, state, p + stepY + stepX, scale, shift, best, slope, offset, toDz, room);
        for (let y = 0; taps == 0 && y < poolHeight; y++) {
          for (let x = 0; x < poolWidth; x++) {
            state = visit<T>(pass, state, p + y * stepY + x * stepX, scale, shift, best, slope, offset, toDz, room);
          }
        }
        if (pass == FORWARD) storeUpTo<T>(a + pooled + j, state, room);
        if (pass == SUMS) {
          v128.store(out + j, v128.add<T>(delta, v128.load(out + j)));
          v128.store(out + sumsRow + j, mulAdd<T>(delta, state, v128.load(out + sumsRow + j)));
        }
      }
    }
  }
}

// prettier-ignore
// @inline
function anyWindows<T>(
  pass: i32, from: i32, to: i32, h: i32, w: i32, c: i32, ph: i32, pw: i32,
  floor: f64, terms: usize, z: usize, a: usize, da: usize, out: usize, sumsRow: usize,
): void {
  if (ph * pw == 1) windows<T>(pass, 1, from, to, h, w, c, 1, 1, floor, terms, z, a, da, out, sumsRow);
  else if (ph * pw == 2) windows<T>(pass, 2, from, to, h, w, c, ph, pw, floor, terms, z, a, da, out, sumsRow);
  else if (ph == 2 && pw == 2) windows<T>(pass, 4, from, to, h, w, c, 2, 2, floor, terms, z, a, da, out, sumsRow);
  else windows<T>(pass, 0, from, to, h, w, c, ph, pw, floor, terms, z, a, da, out, sumsRow);
}

// prettier-ignore
export function rectify<T>(
  from: i32, to: i32, height: i32, width: i32, channels: i32, poolHeight: i32, poolWidth: i32,
  floor: f64, terms: usize, z: usize, a: usize,
): void {
  anyWindows<T>(FORWARD, from, to, height, width, channels, poolHeight, poolWidth, floor, terms, z, a, 0, 0, 0);
}

/** Adds Σδ and Σδ·Z to the chunk's two rows of `sums`, which are `sumsRow` bytes each. */
// prettier-ignore
export function rectifierSums<T>(
  from: i32, to: i32, height: i32, width: i32, channels: i32, poolHeight: i32, poolWidth: i32,
  floor: f64, terms: usize, z: usize, a: usize, da: usize, grain: i32, sums: usize, sumsRow: usize,
): void {
  sums += (from / grain) * 2 * sumsRow;
  anyWindows<T>(SUMS, from, to, height, width, channels, poolHeight, poolWidth, floor, terms, z, a, da, sums, sumsRow);
}

/** dZ = scale·δ + slope·Z + offset. */
// prettier-ignore
export function rectifyBack<T>(
  from: i32, to: i32, height: i32, width: i32, channels: i32, poolHeight: i32, poolWidth: i32,
  floor: f64, terms: usize, z: usize, a: usize, da: usize, dz: usize,
): void {
  anyWindows<T>(BACKWARD, from, to, height, width, channels, poolHeight, poolWidth, floor, terms, z, a, da, dz, 0);
}
