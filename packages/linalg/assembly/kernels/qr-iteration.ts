// The implicit QR method with Wilkinson's shift, for small tridiagonal matrices with entries near 1 at most.
import { get, rotate, set } from "../common";

/** Two or three sweeps an eigenvalue are usual. */
const SWEEPS_EACH = 60;

// @inline
function isNegligible(d: usize, e: usize, i: i32): bool {
  return abs(get(e, i)) <= (f64.EPSILON / 2) * (abs(get(d, i)) + abs(get(d, i + 1)) + f64.EPSILON);
}

// @inline
function length(x: f64, y: f64): f64 {
  const plain = sqrt(x * x + y * y);
  if (plain > 1e-140) return plain;
  // Squares this small have lost digits.
  return sqrt(x * 1e170 * (x * 1e170) + y * 1e170 * (y * 1e170)) / 1e170;
}

/** Chases one bulge from row `top` to row `last`. */
function sweep(d: usize, e: usize, top: i32, last: i32, z: usize, row: usize, n: i32): void {
  const half = (get(d, last - 1) - get(d, last)) / 2;
  const coupling = get(e, last - 1);
  const shift = get(d, last) - (coupling * coupling) / (half + copysign(length(half, coupling), half));
  let x = get(d, top) - shift;
  let bulge = get(e, top);
  for (let i = top; i < last; i++) {
    const r = length(x, bulge);
    const c = r > 1e-290 ? x / r : 1;
    const s = r > 1e-290 ? bulge / r : 0;
    if (i > top) set(e, i - 1, r);
    const mixed = s * (get(d, i + 1) - get(d, i)) + 2 * c * get(e, i);
    set(d, i, get(d, i) + s * mixed);
    set(d, i + 1, get(d, i + 1) - s * mixed);
    x = c * mixed - get(e, i);
    set(e, i, x);
    if (i + 1 < last) {
      bulge = s * get(e, i + 1);
      set(e, i + 1, c * get(e, i + 1));
    }
    rotate(z + i * row, z + (i + 1) * row, n, c, s);
  }
}

/**
 * Diagonalises the matrix with diagonal d and off-diagonal e. The eigenvalues replace d, and the eigenvectors
 * fill the rows of Z, which starts as zeros. Returns 0 if it does not converge.
 */
export function diagonaliseSmall(n: i32, d: usize, e: usize, z: usize, row: usize): i32 {
  for (let i = 0; i < n; i++) set(z + i * row, i, 1);
  let last = n - 1;
  for (let sweeps = 0; last > 0 && sweeps < SWEEPS_EACH * n; sweeps++) {
    let top = last;
    while (top > 0 && !isNegligible(d, e, top - 1)) top--;
    if (top == last) last--;
    else sweep(d, e, top, last, z, row, n);
  }
  return last == 0 ? 1 : 0;
}
