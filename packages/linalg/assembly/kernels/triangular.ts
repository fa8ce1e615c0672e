import { mulAdd } from "../../../tensor-core/assembly/vector";
import { addProduct, get, set } from "../common";

/** Up to this many rows, substitution is as fast as a product. */
const SUBSTITUTED_ROWS = 32;

/** Forward substitution on 8 columns of B, which stay in registers. */
function substitute(n: i32, l: usize, lRow: usize, lColumn: usize, unit: bool, b: usize, bRow: usize): void {
  for (let i = 0, out = b; i < n; i++, l += lRow, out += bRow) {
    const zero = f64x2.splat(0);
    // prettier-ignore
    let s0 = zero, s1 = zero, s2 = zero, s3 = zero;
    let p = l;
    for (let x = b; x != out; x += bRow, p += lColumn) {
      const factor = v128.load64_splat(p);
      s0 = mulAdd<f64>(factor, v128.load(x), s0);
      s1 = mulAdd<f64>(factor, v128.load(x, 16), s1);
      s2 = mulAdd<f64>(factor, v128.load(x, 32), s2);
      s3 = mulAdd<f64>(factor, v128.load(x, 48), s3);
    }
    s0 = f64x2.sub(v128.load(out), s0);
    s1 = f64x2.sub(v128.load(out, 16), s1);
    s2 = f64x2.sub(v128.load(out, 32), s2);
    s3 = f64x2.sub(v128.load(out, 48), s3);
    if (!unit) {
      const pivot = v128.load64_splat(p);
      s0 = f64x2.div(s0, pivot);
      s1 = f64x2.div(s1, pivot);
      s2 = f64x2.div(s2, pivot);
      s3 = f64x2.div(s3, pivot);
    }
    v128.store(out, s0);
    v128.store(out, s1, 16);
    v128.store(out, s2, 32);
    v128.store(out, s3, 48);
  }
}

function solve(
  n: i32,
  columns: i32,
  l: usize,
  lRow: usize,
  lColumn: usize,
  unit: bool,
  b: usize,
  bRow: usize,
): void {
  if (n <= SUBSTITUTED_ROWS) {
    for (let j = 0; j < columns; j += 8) substitute(n, l, lRow, lColumn, unit, b + 8 * j, bRow);
    return;
  }
  const half = (n >> 3) << 2;
  const below = l + half * lRow;
  solve(half, columns, l, lRow, lColumn, unit, b, bRow);
  addProduct(n - half, columns, half, -1, below, lRow, lColumn, b, bRow, b + half * bRow, bRow);
  solve(n - half, columns, below + half * lColumn, lRow, lColumn, unit, b + half * bRow, bRow);
}

/**
 * B ← L⁻¹·B on columns `from` to `to`, for a lower triangular L, whose diagonal is ones if `unit`.
 * Strides may be negative. `lowerB` says that B is lower triangular too, so that its zeros are skipped.
 */
export function solveLowerColumns(
  from: i32,
  to: i32,
  n: i32,
  l: usize,
  lRow: usize,
  lColumn: usize,
  unit: i32,
  b: usize,
  bRow: usize,
  lowerB: i32,
): void {
  const top = lowerB ? from : 0;
  solve(
    n - top,
    to - from,
    l + top * (lRow + lColumn),
    lRow,
    lColumn,
    unit != 0,
    b + top * bRow + 8 * from,
    bRow,
  );
}

/** C += factor·A·B on columns `from` to `to`, down to the diagonal's last row in them. */
export function addUpperColumns(
  from: i32,
  to: i32,
  k: i32,
  factor: f64,
  a: usize,
  aRow: usize,
  b: usize,
  bRow: usize,
  c: usize,
  cRow: usize,
): void {
  addProduct(to, to - from, k, factor, a, aRow, 8, b + 8 * from, bRow, c + 8 * from, cRow);
}

/** Writes a small block's Cholesky factor below its diagonal, from the entries above. A bad pivot leaves 0 or NaN. */
export function choleskyBlock(a: usize, row: usize, n: i32): void {
  for (let j = 0; j < n; j++) {
    const pivotRow = a + j * row;
    for (let i = j; i < n; i++) {
      const target = a + i * row;
      let rest = get(pivotRow, i);
      for (let k = 0; k < j; k++) rest -= get(target, k) * get(pivotRow, k);
      set(target, j, i == j ? sqrt(rest) : rest / get(pivotRow, j));
    }
  }
}
