// Passes over a whole matrix. Each calls out for every row or tile: a running WebAssembly function is never
// replaced by its optimised form, so long loops would stay slow throughout a process's first call.
import { scratch } from "../../../tensor-core/assembly/scratch";
import { copyScaled, get, largest, rotate, set } from "../common";
import { transposePart } from "../../../tensor-core/assembly/transposition";

/** The side of a tile that is transposed within the L1 cache. */
const TILE = 16;

/** Zeros cache lines, of 64 bytes each. */
export function clearLines(from: i32, to: i32, address: usize): void {
  const zero = f64x2.splat(0);
  for (let line = address + 64 * from, end = address + 64 * to; line != end; line += 64) {
    v128.store(line, zero);
    v128.store(line, zero, 16);
    v128.store(line, zero, 32);
    v128.store(line, zero, 48);
  }
}

/** The largest magnitude, or NaN if any entry is not finite. */
export function largestEntry(a: usize, row: usize, rows: i32, columns: i32): f64 {
  let most: f64 = 0;
  for (let i = 0; i < rows; i++) most = max(most, largest(a + i * row, columns));
  return most;
}

function addMagnitudes(x: usize, sums: usize, count: i32): void {
  for (let j = 0; j < 8 * count; j += 16) {
    v128.store(sums + j, f64x2.add(v128.load(sums + j), f64x2.abs(v128.load(x + j))));
  }
}

/** The largest column sum of magnitudes in a square matrix, or NaN if one is not finite. */
export function oneNorm(a: usize, row: usize, n: i32): f64 {
  clearLines(0, (n + 7) / 8, scratch);
  for (let i = 0; i < n; i++) addMagnitudes(a + i * row, scratch, n);
  return largest(scratch, n);
}

/** Row i of `out` becomes factor times row `picks[i]` of A, or row i where `picks` is 0. */
export function copyRows(
  from: i32,
  to: i32,
  a: usize,
  aRow: usize,
  columns: i32,
  picks: usize,
  factor: f64,
  out: usize,
  outRow: usize,
): void {
  for (let i = from; i < to; i++) {
    copyScaled(a + (picks ? <i32>get(picks, i) : i) * aRow, factor, out + i * outRow, columns);
  }
}

function scatter(x: usize, places: usize, out: usize, count: i32): void {
  for (let j = 0; j < count; j++) set(out, <i32>get(places, j), get(x, j));
}

/** Column `places[j]` of `out` becomes column j of A. */
export function placeColumns(
  from: i32,
  to: i32,
  a: usize,
  row: usize,
  columns: i32,
  places: usize,
  out: usize,
): void {
  for (let i = from; i < to; i++) scatter(a + i * row, places, out + i * row, columns);
}

export function transposeBlock(
  from: i32,
  to: i32,
  a: usize,
  aRow: usize,
  columns: i32,
  out: usize,
  outRow: usize,
): void {
  for (let i = from; i < to; i += TILE) {
    transposePart<f64>(min(TILE, to - i), columns, a + i * aRow, aRow, out + 8 * i, outRow);
  }
}

function averageTile(a: usize, row: usize, top: i32, left: i32, right: i32): f64 {
  let worst = f64x2.splat(0);
  for (let i = top; i < min(top + TILE, right); i++) {
    for (let j = max(left, i + 1); j < right; j++) {
      const upper = get(a + i * row, j);
      const gap = get(a + j * row, i) - upper;
      if (gap == 0) continue;
      worst = f64x2.pmax(worst, f64x2.splat(abs(gap)));
      set(a + i * row, j, upper + gap / 2);
      set(a + j * row, i, upper + gap / 2);
    }
  }
  return f64x2.extract_lane(worst, 0);
}

/** A ← (A + Aᵀ)/2. Returns the largest |Aᵢⱼ − Aⱼᵢ| before. */
export function symmetrise(a: usize, row: usize, n: i32): f64 {
  let worst: f64 = 0;
  for (let i = 0; i < n; i += TILE) {
    for (let j = i; j < n; j += TILE) worst = max(worst, averageTile(a, row, i, j, min(j + TILE, n)));
  }
  return worst;
}

function orient(x: usize, count: i32): void {
  const most = largest(x, count);
  let j = 0;
  while (j < count - 1 && abs(get(x, j)) != most) j++;
  if (get(x, j) < 0) copyScaled(x, -1, x, count);
}

/** Negates each row whose largest entry is negative. */
export function orientRows(from: i32, to: i32, a: usize, row: usize, columns: i32): void {
  for (let i = from; i < to; i++) orient(a + i * row, columns);
}

export function rotateRows(x: usize, y: usize, count: i32, cosine: f64, sine: f64): void {
  rotate(x, y, count, cosine, sine);
}

function centre(x: usize, shift: usize, scale: f64, count: i32): void {
  const both = f64x2.splat(scale);
  for (let j = 0; j < 8 * count; j += 16) {
    v128.store(x + j, f64x2.mul(f64x2.sub(v128.load(x + j), v128.load(shift + j)), both));
  }
}

/** Each row becomes (row − shift)·scale. */
export function centreRows(
  from: i32,
  to: i32,
  a: usize,
  row: usize,
  columns: i32,
  shift: usize,
  scale: f64,
): void {
  for (let i = from; i < to; i++) centre(a + i * row, shift, scale, columns);
}
