// A matrix times a vector. Memory sets the pace, so both forms read A in the order that it is stored.
import { at, firstLanes, lanes, mulAdd, storeLanes, sumLanes } from "./vector";

/** y = A·x + start, where A's m rows are contiguous and `stride` bytes apart. */
export function rowsTimesVector<T>(
  m: i32,
  k: i32,
  a: usize,
  stride: usize,
  x: usize,
  y: usize,
  start: T,
): void {
  const last = at<T>(0, ((k - 1) / lanes<T>()) * lanes<T>());
  const valid = firstLanes<T>(((k - 1) % lanes<T>()) + 1);
  const tail = v128.load(x + last);
  for (let i = 0; i < m; i += 4, a += 4 * stride) {
    // At the bottom edge, missing rows repeat the first and are not stored.
    const a1 = i + 1 < m ? a + stride : a;
    const a2 = i + 2 < m ? a + 2 * stride : a;
    const a3 = i + 3 < m ? a + 3 * stride : a;
    let s0 = v128.and(v128.mul<T>(v128.load(a + last), tail), valid);
    let s1 = v128.and(v128.mul<T>(v128.load(a1 + last), tail), valid);
    let s2 = v128.and(v128.mul<T>(v128.load(a2 + last), tail), valid);
    let s3 = v128.and(v128.mul<T>(v128.load(a3 + last), tail), valid);
    for (let p: usize = 0; p < last; p += 16) {
      const v = v128.load(x + p);
      s0 = mulAdd<T>(v128.load(a + p), v, s0);
      s1 = mulAdd<T>(v128.load(a1 + p), v, s1);
      s2 = mulAdd<T>(v128.load(a2 + p), v, s2);
      s3 = mulAdd<T>(v128.load(a3 + p), v, s3);
    }
    store<T>(at<T>(y, i), <T>sumLanes<T>(s0) + start);
    if (i + 1 < m) store<T>(at<T>(y, i + 1), <T>sumLanes<T>(s1) + start);
    if (i + 2 < m) store<T>(at<T>(y, i + 2), <T>sumLanes<T>(s2) + start);
    if (i + 3 < m) store<T>(at<T>(y, i + 3), <T>sumLanes<T>(s3) + start);
  }
}

/** y = A·x, where A's k columns are contiguous and `stride` bytes apart. */
export function columnsTimesVector<T>(m: i32, k: i32, a: usize, stride: usize, x: usize, y: usize): void {
  memory.fill(y, 0, <usize>m * sizeof<T>());
  const last = at<T>(0, ((m - 1) / lanes<T>()) * lanes<T>());
  const zero = v128.splat<T>(0);
  let tail = zero;
  for (let j = 0; j < k; j += 4, a += 4 * stride) {
    // At the far edge, missing columns repeat the first, times 0.
    const a1 = j + 1 < k ? a + stride : a;
    const a2 = j + 2 < k ? a + 2 * stride : a;
    const a3 = j + 3 < k ? a + 3 * stride : a;
    const x0 = v128.load_splat<T>(at<T>(x, j));
    const x1 = j + 1 < k ? v128.load_splat<T>(at<T>(x, j + 1)) : zero;
    const x2 = j + 2 < k ? v128.load_splat<T>(at<T>(x, j + 2)) : zero;
    const x3 = j + 3 < k ? v128.load_splat<T>(at<T>(x, j + 3)) : zero;
    for (let p: usize = 0; p <= last; p += 16) {
      const first = mulAdd<T>(v128.load(a + p), x0, v128.mul<T>(v128.load(a1 + p), x1));
      const sum = v128.add<T>(first, mulAdd<T>(v128.load(a2 + p), x2, v128.mul<T>(v128.load(a3 + p), x3)));
      if (p == last) tail = v128.add<T>(tail, sum);
      else v128.store(y + p, v128.add<T>(v128.load(y + p), sum));
    }
  }
  storeLanes<T>(y + last, tail, ((m - 1) % lanes<T>()) + 1);
}
