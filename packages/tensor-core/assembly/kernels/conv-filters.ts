import { packedBytes, PANEL_BYTES } from "../images/panel-product";
import { at, lanes, mulAdd, splat } from "../vector";

/**
 * For each tap from `from` to `to`, packs a depth×outputs matrix of filters, or its transpose, into panels. The rows
 * of `w` go round the taps, `inputs` rows to each in turn.
 */
export function packFilters<T>(
  from: i32,
  to: i32,
  taps: i32,
  inputs: i32,
  depth: i32,
  outputs: i32,
  transposed: i32,
  w: usize,
  packed: usize,
): void {
  const panel = 2 * lanes<T>();
  for (let tap = from; tap < to; tap++) {
    const matrix =
      packed + tap * (transposed ? packedBytes<T>(outputs, depth) : packedBytes<T>(depth, outputs));
    for (let k = 0; k < depth; k++) {
      const row = at<T>(w, (((k / inputs) * taps + tap) * inputs + (k % inputs)) * outputs);
      if (transposed) {
        const column = at<T>(matrix + (k / panel) * outputs * PANEL_BYTES, k % panel);
        for (let j = 0; j < outputs; j++) store<T>(column + j * PANEL_BYTES, load<T>(at<T>(row, j)));
      } else {
        for (
          let j = 0, target = matrix + k * PANEL_BYTES;
          j < outputs;
          j += panel, target += depth * PANEL_BYTES
        ) {
          v128.store(target, v128.load(at<T>(row, j)));
          v128.store(target, v128.load(at<T>(row, j), 16), 16);
        }
      }
    }
  }
}

/**
 * Columns `from` to `to`, multiples of 16, of B = F·A, for a small and sparse F of m×k. `fRow` and `fColumn` count
 * values, and the other strides bytes.
 */
export function mixRows<T>(
  from: i32,
  to: i32,
  m: i32,
  k: i32,
  f: usize,
  fRow: i32,
  fColumn: i32,
  a: usize,
  aRow: usize,
  b: usize,
  bRow: usize,
): void {
  for (let i = 0; i < m; i++) {
    for (let j = at<T>(0, from); j < at<T>(0, to); j += 64) {
      // prettier-ignore
      let s0 = splat<T>(0), s1 = s0, s2 = s0, s3 = s0;
      for (let l = 0, p = a + j; l < k; l++, p += aRow) {
        const factor = load<T>(at<T>(f, i * fRow + l * fColumn));
        if (factor == 0) continue;
        s0 = mulAdd<T>(v128.load(p), v128.splat<T>(factor), s0);
        s1 = mulAdd<T>(v128.load(p, 16), v128.splat<T>(factor), s1);
        s2 = mulAdd<T>(v128.load(p, 32), v128.splat<T>(factor), s2);
        s3 = mulAdd<T>(v128.load(p, 48), v128.splat<T>(factor), s3);
      }
      const target = b + i * bRow + j;
      v128.store(target, s0);
      v128.store(target, s1, 16);
      v128.store(target, s2, 32);
      v128.store(target, s3, 48);
    }
  }
}
