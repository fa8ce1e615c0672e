// Winograd's G, for the points of winograd.ts: it evaluates the polynomial whose coefficients are the n − 3 taps at
// each point, over that point's Lagrange denominator. Taps are `step` bytes apart and points `gap`.
import { pairDifference, pairSum, plus, setPair, times } from "./winograd";

/** The reciprocals of the denominators, for the point 0 and for the pairs ±1, ±2 and ±½. */
// @inline
function weight(n: i32, point: f64): f64 {
  if (n == 6) return point == 0 ? 1.0 / 4 : point == 1 ? -1.0 / 6 : 1.0 / 24;
  return point == 0 ? -1 : point == 1 ? -2.0 / 9 : point == 2 ? 1.0 / 90 : 32.0 / 45;
}

// @inline
function evaluate<T>(n: i32, w: usize, step: usize, u: usize, gap: usize, j: i32, point: f64): void {
  const square = point * point;
  let even = v128.load(w + 2 * step);
  let odd = v128.load(w + step);
  if (n == 8) even = plus<T>(even, square, v128.load(w + 4 * step));
  if (n == 8) odd = plus<T>(odd, square, v128.load(w + 3 * step));
  even = plus<T>(v128.load(w), square, even);
  setPair<T>(u, gap, j, times<T>(weight(n, point), even), times<T>(weight(n, point) * point, odd));
}

// @inline
function fromTapsOf<T>(n: i32, bytes: usize, w: usize, step: usize, u: usize, gap: usize): void {
  for (const end = w + bytes; w != end; w += 16, u += 16) {
    v128.store(u, times<T>(weight(n, 0), v128.load(w)));
    evaluate<T>(n, w, step, u, gap, 1, 1);
    evaluate<T>(n, w, step, u, gap, 3, 2);
    if (n == 8) evaluate<T>(n, w, step, u, gap, 5, 0.5);
    v128.store(u + (n - 1) * gap, v128.load(w + (n - 4) * step));
  }
}

/** u = G·w, for `bytes` of each tap. */
export function fromTaps<T>(n: i32, bytes: usize, w: usize, step: usize, u: usize, gap: usize): void {
  if (n == 6) fromTapsOf<T>(6, bytes, w, step, u, gap);
  else fromTapsOf<T>(8, bytes, w, step, u, gap);
}

// @inline
function toTapsOf<T>(n: i32, bytes: usize, w: usize, step: usize, u: usize, gap: usize): void {
  for (const end = w + bytes; w != end; w += 16, u += 16) {
    const s1 = times<T>(weight(n, 1), pairSum<T>(u, gap, 1));
    const d1 = times<T>(weight(n, 1), pairDifference<T>(u, gap, 1));
    const s2 = times<T>(weight(n, 2), pairSum<T>(u, gap, 3));
    const d2 = times<T>(weight(n, 2), pairDifference<T>(u, gap, 3));
    const last = v128.load(u + (n - 1) * gap);
    let w0 = plus<T>(v128.add<T>(s1, s2), weight(n, 0), v128.load(u));
    let w1 = plus<T>(d1, 2, d2);
    let w2 = plus<T>(s1, 4, s2);
    if (n == 6) w2 = v128.add<T>(w2, last);
    else {
      const s3 = times<T>(weight(n, 0.5), pairSum<T>(u, gap, 5));
      const d3 = times<T>(weight(n, 0.5), pairDifference<T>(u, gap, 5));
      w0 = v128.add<T>(w0, s3);
      w1 = plus<T>(w1, 0.5, d3);
      w2 = plus<T>(w2, 0.25, s3);
      v128.store(w + 3 * step, plus<T>(plus<T>(d1, 8, d2), 0.125, d3));
      v128.store(w + 4 * step, plus<T>(plus<T>(v128.add<T>(s1, last), 16, s2), 0.0625, s3));
    }
    v128.store(w, w0);
    v128.store(w + step, w1);
    v128.store(w + 2 * step, w2);
  }
}

/** w = Gᵀ·u, the adjoint of `fromTaps`. */
export function toTaps<T>(n: i32, bytes: usize, w: usize, step: usize, u: usize, gap: usize): void {
  if (n == 6) toTapsOf<T>(6, bytes, w, step, u, gap);
  else toTapsOf<T>(8, bytes, w, step, u, gap);
}
