// Many Cholesky factors H = Uᵀ·U at once, a thread to each, and solves with them. A matrix has n rows of `width`
// values, a whole number of vectors padded with zeros, then a row of the reciprocals of U's diagonal, and then a row
// that keeps H's diagonal.
import { multiplyBlock } from "../product";
import { at, mulAdd, splat, sumLanes } from "../vector";

/** Rows that are eliminated together, by one product. */
const BLOCK = 32;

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

/**
 * Replaces rows `first` to `last` of matrix k's upper triangle by the part of U above its diagonal, once the rows
 * before them are done. The diagonal is first raised by the share `jitter`, and no pivot falls below that share of it.
 */
// prettier-ignore
export function factorRows<T>(k: i32, _end: i32, matrices: usize, n: i32, width: i32, first: i32, last: i32, jitter: f64): void {
  const row = at<T>(0, width);
  const h = matrices + k * (n + 2) * row;
  const diagonal = h + (n + 1) * row;
  for (let j = first; j < last; j++) {
    const entry = <f64>load<T>(at<T>(h + j * row, j));
    store<T>(at<T>(diagonal, j), entry > 0 ? <T>entry : <T>1);
    store<T>(at<T>(h + j * row, j), <T>(<f64>load<T>(at<T>(diagonal, j)) * (1 + jitter)));
  }
  for (let top = first; top < last; top += BLOCK) {
    const bottom = min(last, top + BLOCK);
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
      const reciprocal = 1 / sqrt(max(<f64>load<T>(at<T>(u, j)), jitter * <f64>load<T>(at<T>(diagonal, j))));
      store<T>(at<T>(h + n * row, j), <T>reciprocal);
      for (let p = u + aligned<T>(j); p <= at<T>(u, j); p += sizeof<T>()) store<T>(p, 0);
      const scale = splat<T>(reciprocal);
      for (let p = u + aligned<T>(j); p < u + row; p += 16) v128.store(p, v128.mul<T>(v128.load(p), scale));
    }
  }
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
 * Replaces vectors `from` to `to`, each `width` long and padded with zeros, by H⁻¹ times them: U⁻ᵀ, and then U⁻¹.
 * They share the factor that entry `from` of `which` names, and each pass over it.
 */
// prettier-ignore
export function solveFactored<T>(from: i32, to: i32, matrices: usize, n: i32, width: i32, which: usize, vectors: usize): void {
  const row = at<T>(0, width);
  const h = matrices + load<i32>(at<i32>(which, from)) * (n + 2) * row;
  for (let step = 0; step < 2 * n; step++) {
    const backward = step >= n;
    const j = backward ? 2 * n - 1 - step : step;
    const reciprocal = load<T>(at<T>(h + n * row, j));
    for (let y = vectors + from * row; y != vectors + to * row; y += row) {
      const known = backward ? dotFrom<T>(h + j * row, y, aligned<T>(j), row) : <T>0;
      const value = (load<T>(at<T>(y, j)) - known) * reciprocal;
      if (!backward) addMultiple<T>(y, -value, h + j * row, aligned<T>(j), row);
      store<T>(at<T>(y, j), value);
    }
  }
}
