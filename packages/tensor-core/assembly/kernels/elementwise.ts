// Each kernel covers entries `from` to `to`. Ranges start on a whole vector, and the last may run into the slack.
import { decay, sigmoidFrom } from "../functions";
import { at, firstLanes, lanes, mulAdd, pinned, splat, storeLanes, sumLanes, widen } from "../vector";

// The order of ACTIVATIONS in src/simd/simd-backend.ts.
const SIGMOID = 0;
const TANH = 1;

export function addScaled<T>(from: i32, to: i32, a: usize, factor: f64, b: usize, out: usize): void {
  const scale = splat<T>(factor);
  for (let i = from; i < to; i += lanes<T>()) {
    storeLanes<T>(at<T>(out, i), mulAdd<T>(scale, v128.load(at<T>(b, i)), v128.load(at<T>(a, i))), to - i);
  }
}

export function multiply<T>(from: i32, to: i32, a: usize, b: usize, out: usize): void {
  for (let i = at<T>(0, from); i < at<T>(0, to); i += 16) {
    v128.store(out + i, v128.mul<T>(v128.load(a + i), v128.load(b + i)));
  }
}

/** Stores the range's dot product, summed in float64, at index from/grain of `sums`. */
export function dot<T>(from: i32, to: i32, grain: i32, sums: usize, a: usize, b: usize): void {
  let sum = f64x2.splat(0);
  let i = from;
  for (; i + 2 * lanes<T>() <= to; i += 2 * lanes<T>()) {
    const first = v128.mul<T>(v128.load(at<T>(a, i)), v128.load(at<T>(b, i)));
    sum = f64x2.add(sum, widen<T>(mulAdd<T>(v128.load(at<T>(a, i), 16), v128.load(at<T>(b, i), 16), first)));
  }
  for (; i < to; i += lanes<T>()) {
    const product = v128.mul<T>(v128.load(at<T>(a, i)), v128.load(at<T>(b, i)));
    sum = f64x2.add(sum, widen<T>(v128.and(product, firstLanes<T>(to - i))));
  }
  store<f64>(at<f64>(sums, from / grain), sumLanes<f64>(sum));
}

export function activate<T>(from: i32, to: i32, activation: i32, scores: usize, out: usize): void {
  const end = at<T>(0, to);
  if (activation == SIGMOID) {
    decay<T>(from, to, scores, out);
    for (let i = at<T>(0, from); i < end; i += 16)
      v128.store(out + i, sigmoidFrom<T>(v128.load(scores + i), v128.load(out + i)));
  } else if (activation == TANH) {
    addScaled<T>(from, to, scores, 1, scores, out);
    decay<T>(from, to, out, out);
    for (let i = at<T>(0, from); i < end; i += 16) {
      const z = v128.load(scores + i);
      const e = v128.load(out + i);
      const size = v128.div<T>(v128.sub<T>(splat<T>(1), e), v128.add<T>(splat<T>(1), e));
      v128.store(out + i, v128.or(size, v128.and(z, splat<T>(-0.0))));
    }
  } else {
    for (let i = at<T>(0, from); i < end; i += 16) {
      v128.store(out + i, v128.pmax<T>(v128.load(scores + i), splat<T>(0)));
    }
  }
}

export function activationGradient<T>(
  from: i32,
  to: i32,
  activation: i32,
  outputs: usize,
  upstream: usize,
  out: usize,
): void {
  const one = pinned<T>(1);
  for (let i = at<T>(0, from); i < at<T>(0, to); i += 16) {
    const a = v128.load(outputs + i);
    let slope: v128;
    if (activation == SIGMOID) slope = v128.mul<T>(a, v128.sub<T>(one, a));
    else if (activation == TANH) slope = v128.sub<T>(one, v128.mul<T>(a, a));
    else slope = v128.and(one, v128.gt<T>(a, splat<T>(0)));
    v128.store(out + i, v128.mul<T>(slope, v128.load(upstream + i)));
  }
}

/** Each entry hashes its own index (MurmurHash3's finaliser), so the mask does not depend on the threads. */
export function dropoutMask<T>(from: i32, to: i32, rate: f64, seed: u32, out: usize): void {
  const threshold = i32x4.splat(<i32>(<u32>(rate * 4294967296.0)));
  const kept = splat<T>(1 / (1 - rate));
  const lane = sizeof<T>() == 4 ? i32x4(0, 1, 2, 3) : i32x4(0, 0, 1, 1);
  for (let i = from; i < to; i += lanes<T>()) {
    let hash = i32x4.mul(i32x4.add(i32x4.splat(i), lane), i32x4.splat(0x9e3779b1));
    hash = v128.xor(hash, i32x4.splat(seed * 0x85ebca77));
    hash = i32x4.mul(v128.xor(hash, i32x4.shr_u(hash, 16)), i32x4.splat(0x85ebca6b));
    hash = i32x4.mul(v128.xor(hash, i32x4.shr_u(hash, 13)), i32x4.splat(0xc2b2ae35));
    v128.store(at<T>(out, i), v128.and(kept, i32x4.ge_u(hash, threshold)));
  }
}
