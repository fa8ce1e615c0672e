import { at, mulAdd, splat } from "../vector";

/** Zero in place of values that are decaying towards the slow, subnormal range. */
// @inline
function flushed<T>(value: v128, floor: f64): v128 {
  return v128.andnot(value, v128.lt<T>(v128.abs<T>(value), splat<T>(floor)));
}

export function adam<T>(
  from: i32,
  to: i32,
  parameters: usize,
  means: usize,
  variances: usize,
  gradient: usize,
  rate: f64,
  beta1: f64,
  beta2: f64,
  epsilon: f64,
  gradientScale: f64,
  penalty: f64,
): void {
  for (let i = at<T>(0, from); i < at<T>(0, to); i += 16) {
    const theta = v128.load(parameters + i);
    const scaled = v128.mul<T>(v128.load(gradient + i), splat<T>(gradientScale));
    const g = flushed<T>(mulAdd<T>(theta, splat<T>(penalty), scaled), 1e-16);
    const mean = mulAdd<T>(v128.load(means + i), splat<T>(beta1), v128.mul<T>(g, splat<T>(1 - beta1)));
    const square = v128.mul<T>(v128.mul<T>(g, g), splat<T>(1 - beta2));
    const variance = mulAdd<T>(v128.load(variances + i), splat<T>(beta2), square);
    const step = v128.div<T>(mean, v128.add<T>(v128.sqrt<T>(variance), splat<T>(epsilon)));
    v128.store(means + i, flushed<T>(mean, 1e-30));
    v128.store(variances + i, v128.pmax<T>(variance, splat<T>(1e-36)));
    v128.store(parameters + i, mulAdd<T>(step, splat<T>(-rate), theta));
  }
}
