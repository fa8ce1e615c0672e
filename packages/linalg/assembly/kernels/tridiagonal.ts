// Householder's reduction of a symmetric matrix, held in its upper triangle with entries near 1 at most.
// Step k reflects by I − τ·u·uᵀ, which changes A by −(u·wᵀ + w·uᵀ) for w = τ·A·u − (τ²/2)(uᵀA·u)·u.
// That change is put off until the next step's product A·u, so that each step makes one pass over A.
import { mulAdd } from "../../../tensor-core/assembly/vector";
import { copyScaled, dotProduct, get, set } from "../common";
import { sumLanes } from "../../../tensor-core/assembly/vector";

/** A sum of squares below this is far below rounding error, and too near underflow to take the root of. */
const NEGLIGIBLE = 1e-200;

/**
 * Fills u with step k's reflector, from row k with the last step's change (v, w) applied, and records that row
 * of the tridiagonal matrix. Returns τ.
 */
export function nextReflector(
  k: i32,
  n: i32,
  rowK: usize,
  v: usize,
  w: usize,
  u: usize,
  diagonal: usize,
  beside: usize,
): f64 {
  const vk = get(v, k);
  const wk = get(w, k);
  set(diagonal, k, get(rowK, k) - 2 * vk * wk);
  if (k + 1 == n) return 0;
  for (let j = k + 1; j < n; j++) set(u, j, get(rowK, j) - (vk * get(w, j) + wk * get(v, j)));

  const head = get(u, k + 1);
  const tail = u + 8 * (k + 2);
  const squares = dotProduct(tail, tail, n - k - 2);
  if (squares < NEGLIGIBLE) {
    set(beside, k, head);
    for (let j = k + 1; j < n; j++) set(u, j, 0);
    return 0;
  }
  const image = -copysign(sqrt(head * head + squares), head);
  set(beside, k, image);
  set(u, k + 1, 1);
  copyScaled(tail, 1 / (head - image), tail, n - k - 2);
  return (image - head) / image;
}

/** Updates rows i and i + 1 from the diagonal on, and adds their part of A·u to y. */
function sweepPair(i: i32, n: i32, a0: usize, a1: usize, v: usize, w: usize, u: usize, y: usize): void {
  const first = <usize>i * 8;
  const v0 = v128.load64_splat(v + first);
  const v1 = v128.load64_splat(v + first, 8);
  const w0 = v128.load64_splat(w + first);
  const w1 = v128.load64_splat(w + first, 8);
  const u0 = v128.load64_splat(u + first);
  const u1 = v128.load64_splat(u + first, 8);
  // The 2×2 block on the diagonal is whole, so the loop's sum down its columns counts it twice.
  const before = v128.load(y + first);
  store<f64>(a1 + first, load<f64>(a0 + first, 8));
  let sum0 = f64x2.splat(0);
  let sum1 = sum0;
  for (let j = first, end = <usize>n * 8; j < end; j += 16) {
    const vj = v128.load(v + j);
    const wj = v128.load(w + j);
    const x0 = f64x2.sub(v128.load(a0 + j), mulAdd<f64>(v0, wj, f64x2.mul(w0, vj)));
    const x1 = f64x2.sub(v128.load(a1 + j), mulAdd<f64>(v1, wj, f64x2.mul(w1, vj)));
    const uj = v128.load(u + j);
    const yj = mulAdd<f64>(x1, u1, mulAdd<f64>(x0, u0, v128.load(y + j)));
    v128.store(a0 + j, x0);
    v128.store(a1 + j, x1);
    v128.store(y + j, yj);
    sum0 = mulAdd<f64>(x0, uj, sum0);
    sum1 = mulAdd<f64>(x1, uj, sum1);
  }
  v128.store(y + first, f64x2.add(before, f64x2(sumLanes<f64>(sum0), sumLanes<f64>(sum1))));
}

/** The even row at which a part starts, when the triangle below row k is cut into parts of equal area. */
function partStart(part: i32, parts: i32, k: i32, n: i32): i32 {
  if (part == parts) return n;
  return (n - <i32>(<f64>(n - k - 1) * sqrt(1 - <f64>part / <f64>parts))) & ~1;
}

/** One part of step k's pass. It leaves its share of A·u in its own row of `shares`. */
export function sweepPart(
  part: i32,
  _end: i32,
  parts: i32,
  k: i32,
  n: i32,
  a: usize,
  row: usize,
  v: usize,
  w: usize,
  u: usize,
  shares: usize,
): void {
  const y = shares + part * row;
  for (let j = (k + 1) & ~1; j < n; j += 2) v128.store(y + 8 * j, f64x2.splat(0));
  for (let i = partStart(part, parts, k, n), end = partStart(part + 1, parts, k, n); i < end; i += 2) {
    sweepPair(i, n, a + i * row, a + (i + 1) * row, v, w, u, y);
  }
}

/** Works out step k's w from the shares of A·u. */
export function finishReflection(
  k: i32,
  n: i32,
  tau: f64,
  u: usize,
  shares: usize,
  row: usize,
  parts: i32,
  w: usize,
): void {
  const first = (k + 1) & ~1;
  for (let j = 8 * first; j < 8 * n; j += 16) {
    let sum = v128.load(shares + j);
    for (let part = 1; part < parts; part++) sum = f64x2.add(sum, v128.load(shares + part * row + j));
    v128.store(w + j, f64x2.mul(sum, f64x2.splat(tau)));
  }
  const along = f64x2.splat((-tau / 2) * dotProduct(u + 8 * first, w + 8 * first, n - first));
  for (let j = 8 * first; j < 8 * n; j += 16)
    v128.store(w + j, mulAdd<f64>(along, v128.load(u + j), v128.load(w + j)));
}
