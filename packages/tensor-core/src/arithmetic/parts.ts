// Taking tensors apart, and joining them.
import type { NumericArray } from "../dtypes.js";
import { around, formatShape, sizeOf, type Shaped } from "../shapes.js";

/** A place along the first axis, or one for each axis in turn. A negative one counts from the end. */
export type Bounds = number | readonly (number | undefined)[];

/** Runs shorter than this are copied value by value, which is quicker than making a view of each. */
const SHORT_RUN = 32;

export function slice(A: Shaped, start: Bounds = [], end: Bounds = []): Shaped<Float64Array> {
  const [starts, ends] = [start, end].map((bounds) => (Array.isArray(bounds) ? bounds : [bounds]));
  let part = A;
  for (let axis = 0; axis < Math.max(starts.length, ends.length); axis++) {
    const { outer, length, inner } = around(part.shape, axis, "Tensor.slice");
    const first = place(starts[axis] ?? 0, length);
    const count = Math.max(0, place(ends[axis] ?? length, length) - first);
    if (count === length) continue;
    const data = new Float64Array(outer * count * inner);
    copyRuns(outer, count * inner, part.data.subarray(first * inner), length * inner, data, count * inner);
    part = { data, shape: part.shape.with(axis, count) };
  }
  return part === A ? { data: new Float64Array(A.data), shape: A.shape } : (part as Shaped<Float64Array>);
}

function place(bound: number, length: number): number {
  if (Math.trunc(bound) !== bound)
    throw new RangeError(`Tensor.slice: a bound must be a whole number, but is ${bound}.`);
  return bound < 0 ? Math.max(0, length + bound) : Math.min(bound, length);
}

export function concat(A: Shaped, B: Shaped, given: number): Shaped<Float64Array> {
  const { axis, outer, length, inner } = around(A.shape, given, "Tensor.concat");
  if (B.shape.length !== A.shape.length || B.shape.some((size, i) => i !== axis && size !== A.shape[i])) {
    const shapes = `${formatShape(A.shape)} and ${formatShape(B.shape)}`;
    throw new RangeError(
      `Tensor.concat: cannot join ${shapes} along axis ${axis}: the other axes must match.`,
    );
  }
  const shape = A.shape.with(axis, length + B.shape[axis]);
  const data = new Float64Array(sizeOf(shape));
  const [left, right] = [length * inner, B.shape[axis] * inner];
  copyRuns(outer, left, A.data, left, data, left + right);
  copyRuns(outer, right, B.data, right, data.subarray(left), left + right);
  return { data, shape };
}

function copyRuns(
  runs: number,
  length: number,
  from: NumericArray,
  fromStride: number,
  to: Float64Array,
  toStride: number,
): void {
  for (let i = 0, j = 0; runs > 0; runs--, i += fromStride, j += toStride) {
    if (length >= SHORT_RUN) to.set(from.subarray(i, i + length), j);
    else for (let k = 0; k < length; k++) to[j + k] = from[i + k];
  }
}
