// Many Cholesky factors H = Uᵀ·U at once, a thread to each, and solves with them. A matrix has n rows of `width`
// values, a whole number of vectors padded with zeros, and then a row of the reciprocals of U's diagonal.
import { multiplyBlock } from "../product";
import { scratch } from "../scratch";
import { at, copy, mulAdd, splat, sumLanes } from "../vector";

/** Rows that are eliminated together, by one product. */
const BLOCK = 32;

/** Past the part of the scratch space that products use. */
const DIAGONAL = 16_384;

/** Entry j's place in a row, rounded down to a whole vector. */
// @inline
function aligned<T>(j: i32): usize {
  return at<T>(0, j) & ~15;
}

function addMultiple<T>(y: usize, factor: T, x: usize, from: usize, end: usize): void {
  const scale = v128.splat<T>(factor);
  for (; from < end; from += 16)
    v128.store(y + from, mulAdd<T>(scale, v128.load(x + from), v128.load(y + from)));
}

/** Copies rows `from` to `to` of the upper triangle of G to H, which has one more row and column before them. */
export function placeInner<T>(from: i32, to: i32, g: usize, n: i32, width: i32, h: usize): void {
  for (let i = from; i < to; i++) {
    const row = at<T>(h, (i + 1) * width);
    for (let j = max(0, i - BLOCK); j <= i; j++) store<T>(at<T>(row, j), 0);
    copy(at<T>(row, i + 1), at<T>(g, i * (n - 1) + i), at<T>(0, n - 1 - i));
    for (let j = n; j < width; j++) store<T>(at<T>(row, j), 0);
  }
}

/**
 * Replaces the upper triangle of matrix k by the part of U above its diagonal. No pivot falls below `least` of its
 * diagonal entry, whatever rounding does. Entry k of `shares` gets the smallest such share.
 */
export function factorHessian<T>(
  k: i32,
  _end: i32,
  matrices: usize,
  n: i32,
  width: i32,
  least: f64,
  shares: usize,
): void {
  const row = at<T>(0, width);
  const h = matrices + k * (n + 1) * row;
  for (let j = 0; j < n; j++) store<T>(at<T>(scratch + DIAGONAL, j), load<T>(at<T>(h + j * row, j)));
  let smallest: f64 = 1;
  for (let top = 0; top < n; top += BLOCK) {
    const bottom = min(n, top + BLOCK);
    const above = at<T>(h, top);
    const block = above + top * row;
    if (top > 0) {
      // prettier-ignore
      multiplyBlock<T>(bottom - top, n - top, top, -1, above, sizeof<T>(), row, above, row, sizeof<T>(), block, row, block, row);
    }
    for (let j = top; j < bottom; j++) {
      const u = h + j * row;
      for (let p = h + top * row; p != u; p += row)
        addMultiple<T>(u, -load<T>(at<T>(p, j)), p, aligned<T>(j), row);
      const diagonal = <f64>load<T>(at<T>(scratch + DIAGONAL, j));
      const share = max(least, <f64>load<T>(at<T>(u, j)) / diagonal);
      const reciprocal = 1 / sqrt(share * diagonal);
      smallest = min(smallest, share);
      store<T>(at<T>(h + n * row, j), <T>reciprocal);
      for (let p = u + aligned<T>(j); p <= at<T>(u, j); p += sizeof<T>()) store<T>(p, 0);
      const scale = splat<T>(reciprocal);
      for (let p = u + aligned<T>(j); p < u + row; p += 16) v128.store(p, v128.mul<T>(v128.load(p), scale));
    }
  }
  store<f64>(at<f64>(shares, k), smallest);
}

function dotFrom<T>(x: usize, y: usize, from: usize, end: usize): T {
  // prettier-ignore
  let even = splat<T>(0), odd = even;
  for (; from + 16 < end; from += 32) {
    even = mulAdd<T>(v128.load(x + from), v128.load(y + from), even);
    odd = mulAdd<T>(v128.load(x + from, 16), v128.load(y + from, 16), odd);
  }
  if (from < end) even = mulAdd<T>(v128.load(x + from), v128.load(y + from), even);
  return <T>sumLanes<T>(v128.add<T>(even, odd));
}

/**
 * Replaces vectors `from` to `to`, each `width` long and padded with zeros, by U⁻ᵀ or, `backward`, U⁻¹ times them.
 * They share the factor that entry `from` of `which` names, and each pass over it.
 */
// prettier-ignore
export function whiten<T>(from: i32, to: i32, matrices: usize, n: i32, width: i32, which: usize, backward: i32, vectors: usize): void {
  const row = at<T>(0, width);
  const h = matrices + load<i32>(at<i32>(which, from)) * (n + 1) * row;
  for (let step = 0; step < n; step++) {
    const j = backward ? n - 1 - step : step;
    const reciprocal = load<T>(at<T>(h + n * row, j));
    for (let y = vectors + from * row; y != vectors + to * row; y += row) {
      const known = backward ? dotFrom<T>(h + j * row, y, aligned<T>(j), row) : <T>0;
      const value = (load<T>(at<T>(y, j)) - known) * reciprocal;
      if (!backward) addMultiple<T>(y, -value, h + j * row, aligned<T>(j), row);
      store<T>(at<T>(y, j), value);
    }
  }
}
