// The product of a sparse matrix (laid out as src/simd/sparse-matrix.ts describes) and a dense one.
import { at, lanes, mulAdd, splat, storeLanes } from "../vector";

/** The vectors of a row of C that are held in registers at once. */
const MAX_VECTORS = 8;

// @inline
function finish<T>(vector: i32, vectors: i32, c: usize, addend: usize, width: i32, sum: v128): void {
  if (vector >= vectors) return;
  if (addend) sum = v128.add<T>(sum, v128.load(addend + 16 * vector));
  if (vector < vectors - 1) v128.store(c + 16 * vector, sum);
  else storeLanes<T>(c + 16 * vector, sum, width - vector * lanes<T>());
}

// @inline
function timesPanel<T>(
  vectors: i32,
  rows: i32,
  starts: usize,
  startsRow: usize,
  indices: usize,
  values: usize,
  b: usize,
  stride: usize,
  c: usize,
  addend: usize,
  addendRow: usize,
  width: i32,
): void {
  for (let i = 0; i < rows; i++, starts += startsRow, c += stride, addend += addendRow) {
    const zero = splat<T>(0);
    // prettier-ignore
    let s0 = zero, s1 = zero, s2 = zero, s3 = zero, s4 = zero, s5 = zero, s6 = zero, s7 = zero;
    let index = at<u16>(indices, load<i32>(starts));
    let value = at<T>(values, load<i32>(starts));
    const end = at<u16>(indices, load<i32>(starts, 4));
    if (vectors <= 3) {
      // So few sums would each wait on their last addition, so odd entries go to a second set.
      for (; index + 2 < end; index += 4, value += 2 * sizeof<T>()) {
        const even = b + <usize>load<u16>(index) * stride;
        const odd = b + <usize>load<u16>(index, 2) * stride;
        const x = v128.load_splat<T>(value);
        const y = v128.load_splat<T>(value, sizeof<T>());
        s0 = mulAdd<T>(x, v128.load(even), s0);
        s4 = mulAdd<T>(y, v128.load(odd), s4);
        if (vectors > 1) s1 = mulAdd<T>(x, v128.load(even, 16), s1);
        if (vectors > 1) s5 = mulAdd<T>(y, v128.load(odd, 16), s5);
        if (vectors > 2) s2 = mulAdd<T>(x, v128.load(even, 32), s2);
        if (vectors > 2) s6 = mulAdd<T>(y, v128.load(odd, 32), s6);
      }
      s0 = v128.add<T>(s0, s4);
      s1 = v128.add<T>(s1, s5);
      s2 = v128.add<T>(s2, s6);
    }
    for (; index < end; index += 2, value += sizeof<T>()) {
      const row = b + <usize>load<u16>(index) * stride;
      const x = v128.load_splat<T>(value);
      s0 = mulAdd<T>(x, v128.load(row), s0);
      if (vectors > 1) s1 = mulAdd<T>(x, v128.load(row, 16), s1);
      if (vectors > 2) s2 = mulAdd<T>(x, v128.load(row, 32), s2);
      if (vectors > 3) s3 = mulAdd<T>(x, v128.load(row, 48), s3);
      if (vectors > 4) s4 = mulAdd<T>(x, v128.load(row, 64), s4);
      if (vectors > 5) s5 = mulAdd<T>(x, v128.load(row, 80), s5);
      if (vectors > 6) s6 = mulAdd<T>(x, v128.load(row, 96), s6);
      if (vectors > 7) s7 = mulAdd<T>(x, v128.load(row, 112), s7);
    }
    finish<T>(0, vectors, c, addend, width, s0);
    finish<T>(1, vectors, c, addend, width, s1);
    finish<T>(2, vectors, c, addend, width, s2);
    finish<T>(3, vectors, c, addend, width, s3);
    finish<T>(4, vectors, c, addend, width, s4);
    finish<T>(5, vectors, c, addend, width, s5);
    finish<T>(6, vectors, c, addend, width, s6);
    finish<T>(7, vectors, c, addend, width, s7);
  }
}

/** Rows `from` to `to` of C = A·B + bias, where B and C have n columns and `bias` may be 0. */
export function multiplySparse<T>(
  from: i32,
  to: i32,
  starts: usize,
  rowStep: i32,
  blockStep: i32,
  blocks: i32,
  blockWidth: i32,
  indices: usize,
  values: usize,
  b: usize,
  n: i32,
  bias: usize,
  c: usize,
): void {
  const stride = <usize>n * sizeof<T>();
  const rows = to - from;
  const step = <usize>rowStep * 4;
  for (let block = 0; block < blocks; block++) {
    const first = at<i32>(starts, from * rowStep + block * blockStep);
    for (let j = 0; j < n;) {
      const remaining = (n - j + lanes<T>() - 1) / lanes<T>();
      const vectors = remaining / ((remaining + MAX_VECTORS - 1) / MAX_VECTORS);
      const width = min(vectors * lanes<T>(), n - j);
      const panel = at<T>(b, block * blockWidth * n + j);
      const out = at<T>(c, from * n + j);
      const plus = block > 0 ? out : bias ? at<T>(bias, j) : 0;
      const plusRow = block > 0 ? stride : 0;
      // prettier-ignore
      switch (vectors) {
        case 1: timesPanel<T>(1, rows, first, step, indices, values, panel, stride, out, plus, plusRow, width); break;
        case 2: timesPanel<T>(2, rows, first, step, indices, values, panel, stride, out, plus, plusRow, width); break;
        case 3: timesPanel<T>(3, rows, first, step, indices, values, panel, stride, out, plus, plusRow, width); break;
        case 4: timesPanel<T>(4, rows, first, step, indices, values, panel, stride, out, plus, plusRow, width); break;
        case 5: timesPanel<T>(5, rows, first, step, indices, values, panel, stride, out, plus, plusRow, width); break;
        case 6: timesPanel<T>(6, rows, first, step, indices, values, panel, stride, out, plus, plusRow, width); break;
        case 7: timesPanel<T>(7, rows, first, step, indices, values, panel, stride, out, plus, plusRow, width); break;
        default: timesPanel<T>(8, rows, first, step, indices, values, panel, stride, out, plus, plusRow, width);
      }
      j += width;
    }
  }
}
