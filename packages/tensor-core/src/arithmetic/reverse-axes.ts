import type { NumericArray } from "../dtypes.js";
import { sizeOf, type Shape } from "../shapes.js";

/** The side of the square tiles that keep both ends of a transposition in cache. */
const TILE = 32;

export function reverseAxes(source: NumericArray, shape: Shape, target: NumericArray): void {
  if (shape.length < 2) return target.set(source);
  const first = shape[0];
  const last = shape[shape.length - 1];
  const inner = shape.slice(1, -1);
  const planes = sizeOf(inner);
  for (let plane = 0; plane < planes; plane++) {
    // The plane's index with its digits reversed.
    let mirrored = 0;
    for (let axis = inner.length - 1, rest = plane; axis >= 0; rest = Math.floor(rest / inner[axis--])) {
      mirrored = mirrored * inner[axis] + (rest % inner[axis]);
    }
    for (let i = 0; i < first; i += TILE) {
      const from = source.subarray((i * planes + plane) * last);
      const to = target.subarray(mirrored * first + i);
      transposeBand(from, planes * last, to, planes * first, Math.min(TILE, first - i), last);
    }
  }
}

function transposeBand(
  source: NumericArray,
  sourceStride: number,
  target: NumericArray,
  targetStride: number,
  rows: number,
  columns: number,
): void {
  for (let left = 0; left < columns; left += TILE) {
    const right = Math.min(left + TILE, columns);
    for (let i = 0; i < rows; i++) {
      for (let j = left; j < right; j++) target[j * targetStride + i] = source[i * sourceStride + j];
    }
  }
}
