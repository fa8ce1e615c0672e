// The one-dimensional transforms of Winograd's F(4, 3) and F(4, 5) (Lavin and Gray, 2016), which give four outputs
// from n = 6 or 8 products: y = Aᵀ[(G·w) ∘ (Bᵀ·x)]. The points are 0, ±1, ±2, then ±½ if n is 8, and ∞.
// Each works on one vector of channels. Pixels are `step` bytes apart and points `gap`. Bit i of `inside` says that
// pixel i is in the image; the others read as zero and are not written.
import { mulAdd, splat } from "../../../tensor-core/assembly/vector";

// @inline
function pixel(x: usize, step: usize, inside: i32, i: i32): v128 {
  return inside & (1 << i) ? v128.load(x + i * step) : i32x4.splat(0);
}

/** Bit i of `adds` says to add to pixel i, not to replace it. */
// @inline
function setPixel<T>(x: usize, step: usize, inside: i32, adds: i32, i: i32, value: v128): void {
  if (!(inside & (1 << i))) return;
  v128.store(x + i * step, adds & (1 << i) ? v128.add<T>(value, v128.load(x + i * step)) : value);
}

/** a + factor·b. */
// @inline
export function plus<T>(a: v128, factor: f64, b: v128): v128 {
  return mulAdd<T>(b, splat<T>(factor), a);
}

// @inline
export function times<T>(factor: f64, a: v128): v128 {
  return v128.mul<T>(a, splat<T>(factor));
}

/** Points j and j + 1 are opposite, so they share a polynomial's even and odd parts. */
// @inline
export function setPair<T>(v: usize, gap: usize, j: i32, even: v128, odd: v128): void {
  v128.store(v + j * gap, v128.add<T>(even, odd));
  v128.store(v + (j + 1) * gap, v128.sub<T>(even, odd));
}

// @inline
export function pairSum<T>(v: usize, gap: usize, j: i32): v128 {
  return v128.add<T>(v128.load(v + j * gap), v128.load(v + (j + 1) * gap));
}

// @inline
export function pairDifference<T>(v: usize, gap: usize, j: i32): v128 {
  return v128.sub<T>(v128.load(v + j * gap), v128.load(v + (j + 1) * gap));
}

/** v = Bᵀ·x. */
// @inline
export function fromInput<T>(n: i32, x: usize, step: usize, inside: i32, v: usize, gap: usize): void {
  const x0 = pixel(x, step, inside, 0);
  const x1 = pixel(x, step, inside, 1);
  const x2 = pixel(x, step, inside, 2);
  const x3 = pixel(x, step, inside, 3);
  const x4 = pixel(x, step, inside, 4);
  const x5 = pixel(x, step, inside, 5);
  const even = v128.sub<T>(x4, x2);
  if (n == 6) {
    const odd = v128.sub<T>(x3, x1);
    v128.store(v, plus<T>(even, -4, v128.sub<T>(x2, x0)));
    setPair<T>(v, gap, 1, plus<T>(x4, -4, x2), plus<T>(x3, -4, x1));
    setPair<T>(v, gap, 3, even, v128.add<T>(odd, odd));
    v128.store(v + 5 * gap, plus<T>(v128.sub<T>(x5, x3), -4, odd));
  } else {
    const x6 = pixel(x, step, inside, 6);
    v128.store(v, plus<T>(v128.sub<T>(x6, x0), -5.25, even));
    v128.store(v + 7 * gap, plus<T>(v128.sub<T>(pixel(x, step, inside, 7), x1), -5.25, v128.sub<T>(x5, x3)));
    setPair<T>(v, gap, 1, plus<T>(v128.add<T>(x6, x2), -4.25, x4), plus<T>(v128.add<T>(x5, x1), -4.25, x3));
    const odd2 = times<T>(2, plus<T>(plus<T>(x5, -1.25, x3), 0.25, x1));
    setPair<T>(v, gap, 3, plus<T>(plus<T>(x6, -1.25, x4), 0.25, x2), odd2);
    const odd3 = times<T>(0.5, plus<T>(plus<T>(x5, -5, x3), 4, x1));
    setPair<T>(v, gap, 5, plus<T>(plus<T>(x6, -5, x4), 4, x2), odd3);
  }
}

/** x = B·v, the adjoint of `fromInput`. */
// @inline
export function toInput<T>(
  n: i32,
  x: usize,
  step: usize,
  inside: i32,
  adds: i32,
  v: usize,
  gap: usize,
): void {
  const first = v128.load(v);
  const last = v128.load(v + (n - 1) * gap);
  const s1 = pairSum<T>(v, gap, 1);
  const d1 = pairDifference<T>(v, gap, 1);
  const s2 = pairSum<T>(v, gap, 3);
  const d2 = times<T>(2, pairDifference<T>(v, gap, 3));
  if (n == 6) {
    const even = v128.add<T>(first, s2);
    const odd = v128.sub<T>(d1, last);
    setPixel<T>(x, step, inside, adds, 0, times<T>(4, first));
    setPixel<T>(x, step, inside, adds, 1, v128.sub<T>(times<T>(-4, odd), d2));
    setPixel<T>(x, step, inside, adds, 2, v128.sub<T>(times<T>(-4, v128.add<T>(first, s1)), even));
    setPixel<T>(x, step, inside, adds, 3, plus<T>(v128.add<T>(odd, d2), -4, last));
    setPixel<T>(x, step, inside, adds, 4, v128.add<T>(even, s1));
    setPixel<T>(x, step, inside, adds, 5, last);
  } else {
    const s3 = pairSum<T>(v, gap, 5);
    const d3 = times<T>(0.5, pairDifference<T>(v, gap, 5));
    const even = times<T>(5.25, first);
    const odd = times<T>(5.25, last);
    setPixel<T>(x, step, inside, adds, 0, v128.neg<T>(first));
    setPixel<T>(x, step, inside, adds, 1, plus<T>(plus<T>(v128.sub<T>(d1, last), 0.25, d2), 4, d3));
    setPixel<T>(x, step, inside, adds, 2, plus<T>(plus<T>(v128.add<T>(s1, even), 0.25, s2), 4, s3));
    setPixel<T>(x, step, inside, adds, 3, plus<T>(plus<T>(plus<T>(odd, -4.25, d1), -1.25, d2), -5, d3));
    setPixel<T>(
      x,
      step,
      inside,
      adds,
      4,
      plus<T>(plus<T>(v128.sub<T>(times<T>(-4.25, s1), even), -1.25, s2), -5, s3),
    );
    setPixel<T>(x, step, inside, adds, 5, v128.add<T>(v128.add<T>(d1, d2), v128.sub<T>(d3, odd)));
    setPixel<T>(x, step, inside, adds, 6, v128.add<T>(v128.add<T>(s1, s2), v128.add<T>(s3, first)));
    setPixel<T>(x, step, inside, adds, 7, last);
  }
}

/** y = Aᵀ·v. */
// @inline
export function toOutput<T>(n: i32, y: usize, step: usize, inside: i32, v: usize, gap: usize): void {
  const s1 = pairSum<T>(v, gap, 1);
  const d1 = pairDifference<T>(v, gap, 1);
  const s2 = pairSum<T>(v, gap, 3);
  const d2 = pairDifference<T>(v, gap, 3);
  let y0 = v128.add<T>(v128.add<T>(v128.load(v), s1), s2);
  let y1 = v128.add<T>(d1, v128.add<T>(d2, d2));
  let y2 = plus<T>(s1, 4, s2);
  let y3 = plus<T>(v128.add<T>(d1, v128.load(v + (n - 1) * gap)), 8, d2);
  if (n == 8) {
    const s3 = pairSum<T>(v, gap, 5);
    const d3 = pairDifference<T>(v, gap, 5);
    y0 = v128.add<T>(y0, s3);
    y1 = plus<T>(y1, 0.5, d3);
    y2 = plus<T>(y2, 0.25, s3);
    y3 = plus<T>(y3, 0.125, d3);
  }
  setPixel<T>(y, step, inside, 0, 0, y0);
  setPixel<T>(y, step, inside, 0, 1, y1);
  setPixel<T>(y, step, inside, 0, 2, y2);
  setPixel<T>(y, step, inside, 0, 3, y3);
}

/** v = A·y, the adjoint of `toOutput`. */
// @inline
export function fromOutput<T>(n: i32, y: usize, step: usize, inside: i32, v: usize, gap: usize): void {
  const y0 = pixel(y, step, inside, 0);
  const y1 = pixel(y, step, inside, 1);
  const y2 = pixel(y, step, inside, 2);
  const y3 = pixel(y, step, inside, 3);
  v128.store(v, y0);
  setPair<T>(v, gap, 1, v128.add<T>(y0, y2), v128.add<T>(y1, y3));
  const odd = plus<T>(y1, 4, y3);
  setPair<T>(v, gap, 3, plus<T>(y0, 4, y2), v128.add<T>(odd, odd));
  if (n == 8) setPair<T>(v, gap, 5, plus<T>(y0, 0.25, y2), times<T>(0.5, plus<T>(y1, 0.25, y3)));
  v128.store(v + (n - 1) * gap, y3);
}
