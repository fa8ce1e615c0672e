// The reader's passes over one line of writing, in floats stored by rows.
import { scratch } from "../scratch";
import { at, lanes, mulAdd, splat, storeLanes } from "../vector";

/** Resamples `size` rows to `target`, with a triangle filter that reaches `radius` rows. */
export function resampleRows<T>(a: usize, size: i32, width: i32, target: i32, radius: f64, out: usize): void {
  for (let to = 0; to < target; to++) {
    const centre = (to + 0.5) * (<f64>size / target) - 0.5;
    const first = max(0, <i32>floor(centre - radius) + 1);
    const end = min(size, <i32>ceil(centre + radius));
    let total: f64 = 0;
    for (let i = first; i < end; i++) total += radius - abs(i - centre);
    for (let i = first; i < end; i++) {
      const weight = splat<T>((radius - abs(i - centre)) / total);
      for (let x = 0; x < width; x += lanes<T>()) {
        const sum = at<T>(out, to * width + x);
        const before = i > first ? v128.load(sum) : splat<T>(0);
        storeLanes<T>(sum, mulAdd<T>(weight, v128.load(at<T>(a, i * width + x)), before), width - x);
      }
    }
  }
}

/** The least whole level, from 0 to 255, at or below which lies `share` of gain·A, over `columns` of A's columns. */
export function levelOf<T>(a: usize, rows: i32, width: i32, columns: i32, gain: f64, share: f64): i32 {
  for (let p = scratch; p < scratch + 1024; p += 16) v128.store(p, i32x4.splat(0));
  for (let i = 0; i < rows; i++) {
    for (let p = at<T>(a, i * width), end = at<T>(p, columns); p != end; p += sizeof<T>()) {
      const count = at<i32>(scratch, max(0, min(255, <i32>(<f64>load<T>(p) * gain))));
      store<i32>(count, load<i32>(count) + 1);
    }
  }
  let level = 0;
  for (let seen = 0; level < 255; level++) {
    seen += load<i32>(at<i32>(scratch, level));
    if (seen >= share * (rows * columns)) break;
  }
  return level;
}

/** A ← 1 − A/paper, where `paper` is one row. */
export function darkness<T>(a: usize, rows: i32, width: i32, paper: usize): void {
  for (let i = 0; i < rows; i++) {
    for (let x = 0; x < width; x += lanes<T>()) {
      const p = at<T>(a, i * width + x);
      storeLanes<T>(
        p,
        v128.sub<T>(splat<T>(1), v128.div<T>(v128.load(p), v128.load(at<T>(paper, x)))),
        width - x,
      );
    }
  }
}

/** A ← offset + gain·A, with the product held between `low` and `high`. */
export function stretch<T>(a: usize, count: i32, gain: f64, low: f64, high: f64, offset: f64): void {
  for (let i = 0; i < count; i += lanes<T>()) {
    const product = v128.mul<T>(v128.load(at<T>(a, i)), splat<T>(gain));
    const held = v128.pmin<T>(v128.pmax<T>(product, splat<T>(low)), splat<T>(high));
    storeLanes<T>(at<T>(a, i), v128.add<T>(held, splat<T>(offset)), count - i);
  }
}
