// Tensor's exp and log, in float64. Values outside the vector code's range go to Math, one at a time.
import { decay, log1pUnit } from "../functions";
import { mulAdd } from "../vector";

export function exponentials(count: i32, x: usize, y: usize): void {
  decay<f64>(0, count, x, y);
  for (let i: usize = 0; i < <usize>count * 8; i += 16) {
    const value = v128.load(x + i);
    const small = v128.load(y + i);
    v128.store(
      y + i,
      v128.bitselect(f64x2.div(f64x2.splat(1), small), small, f64x2.gt(value, f64x2.splat(0))),
    );
    if (i64x2.all_true(f64x2.lt(f64x2.abs(value), f64x2.splat(700)))) continue;
    for (let j = i; j < i + 16; j += 8) store<f64>(y + j, Math.exp(load<f64>(x + j)));
  }
}

/** ln x = n·ln 2 + ln m, for x = 2ⁿ·m with √½ ≤ m < √2, so that nothing cancels near 1. */
export function logarithms(count: i32, x: usize, y: usize): void {
  const rootHalf = f64x2.splat(Math.SQRT1_2);
  for (let i: usize = 0; i < <usize>count * 8; i += 16) {
    const value = v128.load(x + i);
    const n = i64x2.shr_s(i64x2.sub(value, rootHalf), 52);
    const m = i64x2.sub(value, i64x2.shl(n, 52));
    const exponent = f64x2.convert_low_i32x4_s(v128.shuffle<u32>(n, n, 0, 2, 0, 2));
    v128.store(
      y + i,
      mulAdd<f64>(exponent, f64x2.splat(Math.LN2), log1pUnit<f64>(f64x2.sub(m, f64x2.splat(1)))),
    );
    if (i64x2.all_true(v128.and(f64x2.gt(value, f64x2.splat(1e-300)), f64x2.lt(value, f64x2.splat(1e300)))))
      continue;
    for (let j = i; j < i + 16; j += 8) store<f64>(y + j, Math.log(load<f64>(x + j)));
  }
}
