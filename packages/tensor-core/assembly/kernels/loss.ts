// Cross-entropies on raw scores. Each kernel writes P − Y to `out`, and the range's loss, summed in float64,
// to index from/grain of `sums`. `weights` is 0 when every weight is 1.
import { decay, log1pUnit } from "../functions";
import { at, firstLanes, lanes, maxLanes, mulAdd, splat, storeLanes, sumLanes, widen } from "../vector";

/** This many factors of at most 2 cannot overflow, nor build up much rounding error, in float32 and in float64. */
const SHORT_RUN = 32;
const LONG_RUN = 256;

/** Σ ln(1 + x) over the lanes. */
// @inline
function log1pLanes<T>(x: v128): f64 {
  if (sizeof<T>() == 4) {
    const low = f64x2.promote_low_f32x4(x);
    const high = f64x2.promote_low_f32x4(v128.shuffle<u64>(x, x, 1, 0));
    x = f64x2.add(low, mulAdd<f64>(low, high, high));
  }
  const first = f64x2.extract_lane(x, 0);
  const second = f64x2.extract_lane(x, 1);
  return Math.log1p(first + second + first * second);
}

/** σ(z) − y, given e = e^−|z|. It never takes 1 from a probability near 1, which would lose a small error's digits. */
// @inline
function sigmoidError<T>(z: v128, y: v128, e: v128): v128 {
  const one = splat<T>(1);
  const isUp = v128.and(v128.ge<T>(z, splat<T>(0)), one);
  const isDown = v128.sub<T>(one, isUp);
  return v128.div<T>(mulAdd<T>(e, v128.sub<T>(isDown, y), v128.sub<T>(isUp, y)), v128.add<T>(one, e));
}

/** Over entries: max(z, 0) − y·z + ln(1 + e^−|z|). */
export function sigmoidLoss<T>(
  from: i32,
  to: i32,
  grain: i32,
  sums: usize,
  scores: usize,
  targets: usize,
  weights: usize,
  out: usize,
): void {
  // Short loops run faster than one long one, since the processor overlaps more of their iterations.
  decay<T>(from, to, scores, out);
  const zero = splat<T>(0);
  const whole = to - ((to - from) % lanes<T>());
  let sum = f64x2.splat(0);
  let i = from;
  // Unweighted entries share a logarithm: `product` is Π (1 + e) − 1, kept apart from the 1 so that tiny e count.
  while (!weights && i < whole) {
    let product = zero;
    let linear = zero;
    for (
      const end = min(whole, i + (sizeof<T>() == 4 ? SHORT_RUN : LONG_RUN) * lanes<T>());
      i < end;
      i += lanes<T>()
    ) {
      const z = v128.load(at<T>(scores, i));
      const y = v128.load(at<T>(targets, i));
      const e = v128.load(at<T>(out, i));
      product = mulAdd<T>(product, v128.add<T>(splat<T>(1), e), e);
      linear = v128.add<T>(linear, v128.sub<T>(v128.pmax<T>(z, zero), v128.mul<T>(y, z)));
      v128.store(at<T>(out, i), sigmoidError<T>(z, y, e));
    }
    sum = f64x2.add(f64x2.add(sum, widen<T>(linear)), f64x2(log1pLanes<T>(product), 0));
  }
  for (; i < to; i += lanes<T>()) {
    const z = v128.load(at<T>(scores, i));
    const y = v128.load(at<T>(targets, i));
    const e = v128.load(at<T>(out, i));
    const weight = weights ? v128.load(at<T>(weights, i)) : splat<T>(1);
    const loss = v128.add<T>(v128.sub<T>(v128.pmax<T>(z, zero), v128.mul<T>(y, z)), log1pUnit<T>(e));
    sum = f64x2.add(sum, widen<T>(v128.and(v128.mul<T>(loss, weight), firstLanes<T>(to - i))));
    storeLanes<T>(at<T>(out, i), v128.mul<T>(sigmoidError<T>(z, y, e), weight), to - i);
  }
  store<f64>(at<f64>(sums, from / grain), sumLanes<f64>(sum));
}

/** Over rows: ln Σ e^d − Σ y·d, where d = z − max z. With `targets` 0 it writes P alone. */
export function softmaxLoss<T>(
  from: i32,
  to: i32,
  grain: i32,
  sums: usize,
  columns: i32,
  scores: usize,
  targets: usize,
  weights: usize,
  out: usize,
): void {
  const zero = splat<T>(0);
  const one = splat<T>(1);
  const lowest = splat<T>(-Infinity);
  const last = ((columns - 1) / lanes<T>()) * lanes<T>();
  const valid = firstLanes<T>(columns - last);

  for (let row = from * columns; row < to * columns; row += columns) {
    let top = v128.bitselect(v128.load(at<T>(scores, row + last)), lowest, valid);
    for (let j = row; j < row + last; j += lanes<T>()) top = v128.pmax<T>(top, v128.load(at<T>(scores, j)));
    top = maxLanes<T>(top);
    for (let j = 0; j < columns; j += lanes<T>()) {
      storeLanes<T>(at<T>(out, row + j), v128.sub<T>(v128.load(at<T>(scores, row + j)), top), columns - j);
    }
  }

  let total: f64 = 0;
  if (targets) {
    let sum = f64x2.splat(0);
    for (let i = from * columns; i < to * columns; i += lanes<T>()) {
      let term = v128.mul<T>(v128.load(at<T>(targets, i)), v128.load(at<T>(out, i)));
      if (weights) term = v128.mul<T>(term, v128.load(at<T>(weights, i)));
      sum = f64x2.add(sum, widen<T>(v128.and(term, firstLanes<T>(to * columns - i))));
    }
    total = -sumLanes<f64>(sum);
  }
  decay<T>(from * columns, to * columns, out, out);

  // Unweighted rows share a logarithm: `product` is Π Σ e^d − 1, kept apart from the 1 so that tiny losses count.
  let product: f64 = 0;
  for (let row = from * columns; row < to * columns; row += columns) {
    const tail = v128.and(v128.load(at<T>(out, row + last)), valid);
    // The largest score's e^d is 1. The rest are added apart from it, to keep their digits however small they are.
    let tops = v128.and(v128.eq<T>(tail, one), one);
    let rests = widen<T>(v128.sub<T>(tail, tops));
    for (let j = row; j < row + last; j += lanes<T>()) {
      const e = v128.load(at<T>(out, j));
      const top = v128.and(v128.eq<T>(e, one), one);
      tops = v128.add<T>(tops, top);
      rests = f64x2.add(rests, widen<T>(v128.sub<T>(e, top)));
    }
    const rest = sumLanes<f64>(rests) + (sumLanes<T>(tops) - 1);
    const norm = 1 + rest;
    const weight: f64 = weights ? <f64>load<T>(at<T>(weights, row)) : 1;
    if (weights) total += weight * Math.log1p(rest);
    else product = product * norm + rest;
    if (product > 1e200) {
      total += Math.log(product);
      product = 0;
    }
    const scale = splat<T>(weight / norm);
    const minusRest = splat<T>(-rest);
    for (let j = 0; j < columns; j += lanes<T>()) {
      const y = targets ? v128.load(at<T>(targets, row + j)) : zero;
      const e = j == last ? tail : v128.load(at<T>(out, row + j));
      const error = mulAdd<T>(y, minusRest, v128.sub<T>(e, y));
      storeLanes<T>(at<T>(out, row + j), v128.mul<T>(error, scale), columns - j);
    }
  }
  store<f64>(at<f64>(sums, from / grain), total + Math.log1p(product));
}
