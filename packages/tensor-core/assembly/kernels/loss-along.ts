import { at } from "../vector";
import { addScaled, dot } from "./elementwise";
import { sigmoidLoss, softmaxLoss } from "./loss";

/**
 * For each problem whose step is not −∞: scores = Z + step·D, their loss and gradient, and the slope gradient·D.
 * The range counts within a band of `band` entries: by rows of `columns` for a softmax, and with `columns` 0 by entries.
 * Row from/grain of `sums` gets a loss and a slope for each problem.
 */
// prettier-ignore
export function lossAlong<T>(
  from: i32, to: i32, grain: i32, sums: usize, problems: i32, steps: usize, band: i32, columns: i32,
  z: usize, d: usize, y: usize, weights: usize, scores: usize, gradient: usize,
): void {
  const count = (to - from) * max(1, columns);
  let offset = at<T>(0, from * max(1, columns));
  sums = at<v128>(sums, (from / grain) * problems);
  for (let k = 0; k < problems; k++, offset = at<T>(offset, band), sums += 16) {
    const step = load<f64>(at<f64>(steps, k));
    v128.store(sums, f64x2.splat(0));
    if (step == -Infinity) continue;
    const weight = weights ? weights + offset : 0;
    addScaled<T>(0, count, z + offset, step, d + offset, scores + offset);
    if (columns) softmaxLoss<T>(0, to - from, 1, sums, columns, scores + offset, y + offset, weight, gradient + offset);
    else sigmoidLoss<T>(0, count, 1, sums, scores + offset, y + offset, weight, gradient + offset);
    dot<T>(0, count, 1, sums + 8, gradient + offset, d + offset);
  }
}
