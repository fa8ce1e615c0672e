// The product of a sparse matrix (laid out as src/simd/sparse-matrix.ts describes) and a dense one.
import { scratch } from "../scratch";
import { at, lanes, mulAdd, splat, storeLanes } from "../vector";

// @inline
function finish<T>(vector: i32, vectors: i32, c: usize, addend: usize, width: i32, sum: v128): void {
  if (vector >= vectors) return;
  if (addend) sum = v128.add<T>(sum, v128.load(addend + 16 * vector));
  if (vector < vectors - 1) v128.store(c + 16 * vector, sum);
  else storeLanes<T>(c + 16 * vector, sum, width - vector * lanes<T>());
}

/** Rows of A times a panel of B. */
// @inline
function timesPanel<T>(
  vectors: i32,
  rows: i32,
  starts: usize,
  startsRow: usize,
  indices: usize,
  values: usize,
  b: usize,
  bRow: usize,
  c: usize,
  cRow: usize,
  addend: usize,
  addendRow: usize,
  width: i32,
): void {
  for (let i = 0; i < rows; i++, starts += startsRow, c += cRow, addend += addendRow) {
    const zero = splat<T>(0);
    // prettier-ignore
    let s0 = zero, s1 = zero, s2 = zero, s3 = zero, s4 = zero, s5 = zero;
    let index = at<u16>(indices, load<i32>(starts));
    let value = at<T>(values, load<i32>(starts));
    const end = at<u16>(indices, load<i32>(starts, 4));
    if (vectors <= 3) {
      // So few sums would each wait on their last addition, so odd entries go to a second set.
      for (; index + 2 < end; index += 4, value += 2 * sizeof<T>()) {
        const even = b + <usize>load<u16>(index) * bRow;
        const odd = b + <usize>load<u16>(index, 2) * bRow;
        const x = v128.load_splat<T>(value);
        const y = v128.load_splat<T>(value, sizeof<T>());
        s0 = mulAdd<T>(x, v128.load(even), s0);
        s3 = mulAdd<T>(y, v128.load(odd), s3);
        if (vectors > 1) s1 = mulAdd<T>(x, v128.load(even, 16), s1);
        if (vectors > 1) s4 = mulAdd<T>(y, v128.load(odd, 16), s4);
        if (vectors > 2) s2 = mulAdd<T>(x, v128.load(even, 32), s2);
        if (vectors > 2) s5 = mulAdd<T>(y, v128.load(odd, 32), s5);
      }
      s0 = v128.add<T>(s0, s3);
      s1 = v128.add<T>(s1, s4);
      s2 = v128.add<T>(s2, s5);
    }
    for (; index < end; index += 2, value += sizeof<T>()) {
      const row = b + <usize>load<u16>(index) * bRow;
      const x = v128.load_splat<T>(value);
      s0 = mulAdd<T>(x, v128.load(row), s0);
      if (vectors > 1) s1 = mulAdd<T>(x, v128.load(row, 16), s1);
      if (vectors > 2) s2 = mulAdd<T>(x, v128.load(row, 32), s2);
      if (vectors > 3) s3 = mulAdd<T>(x, v128.load(row, 48), s3);
      if (vectors > 4) s4 = mulAdd<T>(x, v128.load(row, 64), s4);
    }
    finish<T>(0, vectors, c, addend, width, s0);
    finish<T>(1, vectors, c, addend, width, s1);
    finish<T>(2, vectors, c, addend, width, s2);
    finish<T>(3, vectors, c, addend, width, s3);
    finish<T>(4, vectors, c, addend, width, s4);
  }
}

/**
 * One tile of C = A·B + bias, where B and C have n columns and `bias` may be 0. Tiles are numbered down each
 * panel, of four vectors or, for the last, up to five. With `pack`, each block of the panel is first copied to
 * consecutive cache lines of the scratch space.
 */
export function multiplySparse<T>(
  tile: i32,
  _end: i32,
  m: i32,
  n: i32,
  k: i32,
  tileRows: i32,
  pack: i32,
  starts: usize,
  rowStep: i32,
  blockStep: i32,
  blockWidth: i32,
  indices: usize,
  values: usize,
  b: usize,
  bias: usize,
  c: usize,
): void {
  const down = (m + tileRows - 1) / tileRows;
  const top = (tile % down) * tileRows;
  const left = (tile / down) * 4 * lanes<T>();
  const width = n - left <= 5 * lanes<T>() ? n - left : 4 * lanes<T>();
  const vectors = (width + lanes<T>() - 1) / lanes<T>();
  const stride = <usize>n * sizeof<T>();
  const out = at<T>(c, top * n + left);
  const panelRow = pack ? <usize>vectors * 16 : stride;
  for (let block = 0; block * blockWidth < k; block++) {
    let panel = at<T>(b, block * blockWidth * n + left);
    if (pack) {
      const end = scratch + <usize>min(blockWidth, k - block * blockWidth) * panelRow;
      for (let to = scratch; to < end; to += panelRow, panel += stride) {
        v128.store(to, v128.load(panel));
        v128.store(to, v128.load(panel, 16), 16);
        v128.store(to, v128.load(panel, 32), 32);
        v128.store(to, v128.load(panel, 48), 48);
        if (vectors == 5) v128.store(to, v128.load(panel, 64), 64);
      }
      panel = scratch;
    }
    const first = at<i32>(starts, top * rowStep + block * blockStep);
    const plus = block > 0 ? out : bias ? at<T>(bias, left) : 0;
    const plusRow = block > 0 ? stride : 0;
    const rows = min(tileRows, m - top);
    const step = <usize>rowStep * 4;
    // prettier-ignore
    switch (vectors) {
      case 1: timesPanel<T>(1, rows, first, step, indices, values, panel, panelRow, out, stride, plus, plusRow, width); break;
      case 2: timesPanel<T>(2, rows, first, step, indices, values, panel, panelRow, out, stride, plus, plusRow, width); break;
      case 3: timesPanel<T>(3, rows, first, step, indices, values, panel, panelRow, out, stride, plus, plusRow, width); break;
      case 4: timesPanel<T>(4, rows, first, step, indices, values, panel, panelRow, out, stride, plus, plusRow, width); break;
      default: timesPanel<T>(5, rows, first, step, indices, values, panel, panelRow, out, stride, plus, plusRow, width);
    }
  }
}
