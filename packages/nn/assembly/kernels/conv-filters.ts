import { fromTaps, toTaps } from "../images/filter-transform";
import { packedBytes, PANEL_BYTES } from "../images/panel-product";
import { scratch } from "../../../tensor-core/assembly/scratch";
import { at, lanes } from "../../../tensor-core/assembly/vector";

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

/** Entries `from` to `to` of U = G·W·Gᵀ, whose taps and points are all `step` bytes apart. */
export function transformFilters<T>(
  from: i32,
  to: i32,
  pointsY: i32,
  pointsX: i32,
  w: usize,
  u: usize,
  step: usize,
): void {
  const bytes = at<T>(0, to - from);
  const tapsX = pointsX - 3;
  w = at<T>(w, from);
  u = at<T>(u, from);
  if (pointsY == 1) return fromTaps<T>(pointsX, bytes, w, step, u, step);
  for (let x = 0; x < tapsX; x++)
    fromTaps<T>(pointsY, bytes, w + x * step, tapsX * step, scratch + x * bytes, tapsX * bytes);
  for (let y = 0; y < pointsY; y++)
    fromTaps<T>(pointsX, bytes, scratch + y * tapsX * bytes, bytes, u + y * pointsX * step, step);
}

/** The adjoint of `transformFilters`, dW = Gᵀ·dU·G, with taps `step` bytes apart and points `gap`. */
export function transformFiltersBack<T>(
  from: i32,
  to: i32,
  pointsY: i32,
  pointsX: i32,
  dw: usize,
  step: usize,
  du: usize,
  gap: usize,
): void {
  const bytes = at<T>(0, to - from);
  const tapsX = pointsX - 3;
  dw = at<T>(dw, from);
  du = at<T>(du, from);
  if (pointsY == 1) return toTaps<T>(pointsX, bytes, dw, step, du, gap);
  for (let y = 0; y < pointsY; y++)
    toTaps<T>(pointsX, bytes, scratch + y * tapsX * bytes, bytes, du + y * pointsX * gap, gap);
  for (let x = 0; x < tapsX; x++)
    toTaps<T>(pointsY, bytes, dw + x * step, tapsX * step, scratch + x * bytes, tapsX * bytes);
}
