import { get, set } from "../common";

function swap(x: usize, y: usize, count: i32): void {
  for (let j = 0; j < 8 * count; j += 16) {
    const kept = v128.load(x + j);
    v128.store(x + j, v128.load(y + j));
    v128.store(y + j, kept);
  }
}

function findPivot(a: usize, row: usize, n: i32, j: i32): i32 {
  let pivot = j;
  let most: f64 = 0;
  for (let i = j, p = a + j * row + 8 * j; i < n; i++, p += row) {
    const size = abs(load<f64>(p));
    if (size > most) {
      most = size;
      pivot = i;
    }
  }
  return pivot;
}

function eliminate(a: usize, row: usize, n: i32, j: i32, end: i32): void {
  const top = a + j * row;
  const pivot = get(top, j);
  // The whole column is zero, so there is nothing to eliminate.
  if (pivot == 0) return;
  for (let i = j + 1, target = top + row; i < n; i++, target += row) {
    const multiplier = get(target, j) / pivot;
    const both = f64x2.splat(multiplier);
    // Pairs start at an even column, which may be j itself: it is written last.
    for (let k = 8 * ((j + 1) & ~1); k < 8 * end; k += 16) {
      v128.store(target + k, f64x2.sub(v128.load(target + k), f64x2.mul(both, v128.load(top + k))));
    }
    set(target, j, multiplier);
  }
}

/**
 * Gaussian elimination with partial pivoting within columns `from` to `to` of an n×n matrix. It swaps whole
 * rows, and the entries of `order` with them, and returns the number of swaps.
 */
export function eliminatePanel(from: i32, to: i32, a: usize, row: usize, n: i32, order: usize): i32 {
  let swaps = 0;
  for (let j = from; j < to; j++) {
    const pivot = findPivot(a, row, n, j);
    if (pivot != j) {
      swap(a + j * row, a + pivot * row, n);
      const kept = get(order, j);
      set(order, j, get(order, pivot));
      set(order, pivot, kept);
      swaps++;
    }
    eliminate(a, row, n, j, to);
  }
  return swaps;
}
