// Elementary functions on vectors, good to a few units in the last place. NaN passes through them.
import { at, lanes, mulAdd, pinned, splat, storeLanes } from "./vector";

/** c0 + c1·x. Polynomials are built from these in Estrin's scheme, whose terms do not wait for one another. */
// @inline
function linear<T>(x: v128, c0: f64, c1: f64): v128 {
  return mulAdd<T>(x, splat<T>(c1), splat<T>(c0));
}

/**
 * e^−|x| for entries `from` to `to`. It gives 0 well before float32's subnormal range, which many processors handle
 * slowly. `out` may be `values`.
 */
// prettier-ignore
export function decay<T>(from: i32, to: i32, values: usize, out: usize): void {
  const single = sizeof<T>() == 4;
  const sign = pinned<T>(-0.0), least = pinned<T>(single ? -60 : -708);
  // x = n·ln 2 + r. Adding `magic` rounds n, and leaves its biased exponent in the low bits.
  const magic = pinned<T>(single ? 12582912.0 + 127 : 6755399441055744.0 + 1023);
  const log2e = pinned<T>(Math.LOG2E), coarse = pinned<T>(-0.693145751953125), fine = pinned<T>(-1.4286068203094173e-6);
  // Taylor's series.
  const one = pinned<T>(1), c2 = pinned<T>(0.5), c3 = pinned<T>(1.0 / 6), c4 = pinned<T>(1.0 / 24);
  const c5 = pinned<T>(1.0 / 120), c6 = pinned<T>(1.0 / 720), c7 = pinned<T>(1.0 / 5040), c8 = pinned<T>(1.0 / 40320);
  const c9 = pinned<T>(1.0 / 362880), c10 = pinned<T>(1.0 / 3628800), c11 = pinned<T>(1.0 / 39916800);
  const c12 = pinned<T>(1.0 / 479001600);
  for (let i = from; i < to; i += lanes<T>()) {
    const x = v128.or(v128.load(at<T>(values, i)), sign);
    const rounded = mulAdd<T>(x, log2e, magic);
    const n = v128.sub<T>(rounded, magic);
    const r = mulAdd<T>(n, fine, mulAdd<T>(n, coarse, x));
    const r2 = v128.mul<T>(r, r);
    const r4 = v128.mul<T>(r2, r2);
    let tail = mulAdd<T>(r, c7, c6);
    if (!single) {
      tail = mulAdd<T>(r4, mulAdd<T>(r2, c12, mulAdd<T>(r, c11, c10)), mulAdd<T>(r2, mulAdd<T>(r, c9, c8), tail));
    }
    tail = mulAdd<T>(r4, tail, mulAdd<T>(r2, mulAdd<T>(r, c5, c4), mulAdd<T>(r, c3, c2)));
    const series = v128.add<T>(mulAdd<T>(r2, tail, r), one);
    const power = single ? i32x4.shl(rounded, 23) : i64x2.shl(rounded, 52);
    storeLanes<T>(at<T>(out, i), v128.andnot(v128.mul<T>(series, power), v128.lt<T>(x, least)), to - i);
  }
}

/** ln(1 + x) for 0 ≤ x ≤ 1, as 2·atanh(s). Above √2 − 1, a factor 2 comes out first to keep s small. */
// @inline
export function log1pUnit<T>(x: v128): v128 {
  const halved = v128.and(v128.gt<T>(x, splat<T>(Math.SQRT2 - 1)), splat<T>(1));
  const s = v128.div<T>(v128.sub<T>(x, halved), v128.add<T>(v128.add<T>(x, splat<T>(2)), halved));
  const s2 = v128.mul<T>(s, s);
  const s4 = v128.mul<T>(s2, s2);
  const s8 = v128.mul<T>(s4, s4);
  let tail = splat<T>(2.0 / 9);
  if (sizeof<T>() == 8) {
    tail = mulAdd<T>(s4, linear<T>(s2, 2.0 / 13, 2.0 / 15), linear<T>(s2, 2.0 / 9, 2.0 / 11));
    tail = mulAdd<T>(s8, linear<T>(s2, 2.0 / 17, 2.0 / 19), tail);
  }
  const head = mulAdd<T>(s4, linear<T>(s2, 2.0 / 5, 2.0 / 7), linear<T>(s2, 2, 2.0 / 3));
  return mulAdd<T>(s, mulAdd<T>(s8, tail, head), v128.mul<T>(halved, splat<T>(Math.LN2)));
}

/** 1/(1 + e^−z), given e = e^−|z|. */
// @inline
export function sigmoidFrom<T>(z: v128, e: v128): v128 {
  const one = splat<T>(1);
  // e ≤ 1, so the larger of the two is 1 where z ≥ 0 and e elsewhere.
  return v128.div<T>(v128.pmax<T>(e, v128.and(v128.ge<T>(z, splat<T>(0)), one)), v128.add<T>(one, e));
}
