// Rows of a sparse matrix times a panel of a dense one, up to eight vectors wide.
import { columnOf, entryBytes, Sparse } from "./sparse";
import { at, lanes, mulAdd, splat, storeLanes } from "./vector";
import { Eight, Five, Four, One, Seven, Six, Three, Two } from "./widths";

// @inline
function finish<T>(vector: i32, vectors: i32, c: usize, addend: usize, width: i32, sum: v128): void {
  if (vector >= vectors) return;
  if (addend) sum = v128.add<T>(sum, v128.load(addend + 16 * vector));
  if (vector < vectors - 1) v128.store(c + 16 * vector, sum);
  else storeLanes<T>(c + 16 * vector, sum, width - vector * lanes<T>());
}

// prettier-ignore
function timesWidth<T, Width>(
  starts: usize, startsRow: usize, entries: usize, rows: i32, b: usize, width: i32,
  c: usize, cRow: usize, addend: usize, addendRow: usize,
): void {
  const vectors = <i32>offsetof<Width>();
  for (; rows > 0; rows--, starts += startsRow, c += cRow, addend += addendRow) {
    let s0 = splat<T>(0), s1 = s0, s2 = s0, s3 = s0, s4 = s0, s5 = s0, s6 = s0, s7 = s0;
    let entry = entries + load<u32>(starts);
    const end = entries + load<u32>(starts, 4);
    if (vectors <= 3) {
      // So few sums would each wait on their last addition, so odd entries go to a second set.
      for (const last = end - entryBytes<T>(); entry < last; entry += 2 * entryBytes<T>()) {
        const p = b + columnOf<T>(entry) * (16 * vectors);
        const q = b + <usize>load<u16>(entry, 2 * sizeof<T>() + 2) * (16 * vectors);
        const x = v128.load_splat<T>(entry), y = v128.load_splat<T>(entry, sizeof<T>() + 2);
        s0 = mulAdd<T>(x, v128.load(p), s0);
        s3 = mulAdd<T>(y, v128.load(q), s3);
        if (vectors > 1) s1 = mulAdd<T>(x, v128.load(p, 16), s1);
        if (vectors > 1) s4 = mulAdd<T>(y, v128.load(q, 16), s4);
        if (vectors > 2) s2 = mulAdd<T>(x, v128.load(p, 32), s2);
        if (vectors > 2) s5 = mulAdd<T>(y, v128.load(q, 32), s5);
      }
      s0 = v128.add<T>(s0, s3);
      s1 = v128.add<T>(s1, s4);
      s2 = v128.add<T>(s2, s5);
    }
    if (vectors > 5) {
      // V8 makes all of a block's loads before any arithmetic, which would spill. So two tests cut each entry in two.
      if (entry != end) {
        let p: usize, x: v128;
        do {
          p = b + columnOf<T>(entry) * (16 * vectors);
          x = v128.load_splat<T>(entry);
          s0 = mulAdd<T>(x, v128.load(p), s0);
          s1 = mulAdd<T>(x, v128.load(p, 16), s1);
          s2 = mulAdd<T>(x, v128.load(p, 32), s2);
          s3 = mulAdd<T>(x, v128.load(p, 48), s3);
          if ((entry += entryBytes<T>()) == end) break;
          s4 = mulAdd<T>(x, v128.load(p, 64), s4);
          s5 = mulAdd<T>(x, v128.load(p, 80), s5);
          if (vectors > 6) s6 = mulAdd<T>(x, v128.load(p, 96), s6);
          if (vectors > 7) s7 = mulAdd<T>(x, v128.load(p, 112), s7);
        } while (entry < end);
        s4 = mulAdd<T>(x, v128.load(p, 64), s4);
        s5 = mulAdd<T>(x, v128.load(p, 80), s5);
        if (vectors > 6) s6 = mulAdd<T>(x, v128.load(p, 96), s6);
        if (vectors > 7) s7 = mulAdd<T>(x, v128.load(p, 112), s7);
      }
    } else if (entry != end) do {
      const p = b + columnOf<T>(entry) * (16 * vectors);
      const x = v128.load_splat<T>(entry);
      s0 = mulAdd<T>(x, v128.load(p), s0);
      if (vectors > 1) s1 = mulAdd<T>(x, v128.load(p, 16), s1);
      if (vectors > 2) s2 = mulAdd<T>(x, v128.load(p, 32), s2);
      if (vectors > 3) s3 = mulAdd<T>(x, v128.load(p, 48), s3);
      if (vectors > 4) s4 = mulAdd<T>(x, v128.load(p, 64), s4);
      entry += entryBytes<T>();
    } while (vectors > 3 && entry != end);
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

/** The bytes in each row of a panel: its columns, padded to whole vectors. */
// @inline
export function panelRow<T>(width: i32): usize {
  return (at<T>(0, width) + 15) & ~15;
}

/**
 * C = A·B + addend, for `rows` rows of one block of A from `top` on, and a panel B of `width` columns.
 * `addend` is 0 for none, a row with `addendRow` 0 for a bias, or C itself to accumulate.
 */
// prettier-ignore
export function timesPanel<T>(
  A: Sparse, block: i32, top: i32, rows: i32, panel: usize, width: i32, c: usize, cRow: usize, addend: usize, addendRow: usize,
): void {
  const starts = at<i32>(A.starts, top * A.rowStep + block * A.blockStep);
  const step = at<i32>(0, A.rowStep);
  const b = panel + block * A.blockWidth * panelRow<T>(width);
  switch (<i32>panelRow<T>(width) / 16) {
    case 1: return timesWidth<T, One>(starts, step, A.entries, rows, b, width, c, cRow, addend, addendRow);
    case 2: return timesWidth<T, Two>(starts, step, A.entries, rows, b, width, c, cRow, addend, addendRow);
    case 3: return timesWidth<T, Three>(starts, step, A.entries, rows, b, width, c, cRow, addend, addendRow);
    case 4: return timesWidth<T, Four>(starts, step, A.entries, rows, b, width, c, cRow, addend, addendRow);
    case 5: return timesWidth<T, Five>(starts, step, A.entries, rows, b, width, c, cRow, addend, addendRow);
    case 6: return timesWidth<T, Six>(starts, step, A.entries, rows, b, width, c, cRow, addend, addendRow);
    case 7: return timesWidth<T, Seven>(starts, step, A.entries, rows, b, width, c, cRow, addend, addendRow);
    default: return timesWidth<T, Eight>(starts, step, A.entries, rows, b, width, c, cRow, addend, addendRow);
  }
}
