// The optimisers' arithmetic, on whole vectors.
import { at, firstLanes, lanes, mulAdd, pinned, splat, storeLanes, sumLanes } from "../vector";

/** out ← a·x + b·y. */
export function combine<T>(out: usize, a: f64, x: usize, b: f64, y: usize, count: i32): void {
  const first = pinned<T>(a);
  const second = pinned<T>(b);
  for (let i = 0; i < count; i += lanes<T>()) {
    const sum = mulAdd<T>(first, v128.load(at<T>(x, i)), v128.mul<T>(second, v128.load(at<T>(y, i))));
    storeLanes<T>(at<T>(out, i), sum, count - i);
  }
}

/** x ← x + b·y, and then x·z, in one pass. z is not x. */
export function addThenDot<T>(x: usize, b: f64, y: usize, z: usize, count: i32): f64 {
  const factor = pinned<T>(b);
  // prettier-ignore
  let even = splat<T>(0), odd = even;
  for (; count >= 2 * lanes<T>(); count -= 2 * lanes<T>(), x += 32, y += 32, z += 32) {
    const first = mulAdd<T>(factor, v128.load(y), v128.load(x));
    const second = mulAdd<T>(factor, v128.load(y, 16), v128.load(x, 16));
    v128.store(x, first);
    v128.store(x, second, 16);
    even = mulAdd<T>(first, v128.load(z), even);
    odd = mulAdd<T>(second, v128.load(z, 16), odd);
  }
  for (; count > 0; count -= lanes<T>(), x += 16, y += 16, z += 16) {
    const last = mulAdd<T>(factor, v128.load(y), v128.load(x));
    storeLanes<T>(x, last, count);
    even = v128.add<T>(even, v128.and(v128.mul<T>(last, v128.load(z)), firstLanes<T>(count)));
  }
  return sumLanes<T>(v128.add<T>(even, odd));
}
