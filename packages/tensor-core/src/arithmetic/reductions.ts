import { toFloat64 } from "../dtypes.js";
import { around, formatShape, type Shaped } from "../shapes.js";
import { OPERATIONS } from "./operations.js";

export type Reduction = "sum" | "mean" | "max" | "argmax";

export interface ReductionOptions {
  /** Keeps the axis, with length 1, so that the result broadcasts against its source. Default false. */
  readonly keepDims?: boolean;
}

/** Longer sums are halved, so that their error grows only as the logarithm of their length. */
const BLOCK = 256;

export function reduce(
  reduction: Reduction,
  A: Shaped,
  given: number,
  { keepDims = false }: ReductionOptions = {},
): Shaped<Float64Array> {
  const { axis, outer, length, inner } = around(A.shape, given, `Tensor.${reduction}`);
  const values = toFloat64(A.data);
  const data = new Float64Array(outer * inner);
  if (reduction === "sum" || reduction === "mean") {
    for (let o = 0; o < data.length; o += inner) {
      if (inner === 1) data[o] = sum(values, o * length, length);
      else
        for (let k = 0; k < length; k++)
          OPERATIONS.add(data, o, o + inner, data, o, 1, values, o * length + k * inner, 1);
    }
    if (reduction === "mean") for (let o = 0; o < data.length; o++) data[o] /= length;
  } else {
    if (length === 0)
      throw new RangeError(
        `Tensor.${reduction}: there are no values along axis ${axis} of ${formatShape(A.shape)}.`,
      );
    for (let o = 0; o < data.length; o++) {
      const start = (o - (o % inner)) * length + (o % inner);
      const index = argmax(values, start, length, inner);
      data[o] = reduction === "max" ? values[start + index * inner] : index;
    }
  }
  return { data, shape: keepDims ? A.shape.with(axis, 1) : A.shape.toSpliced(axis, 1) };
}

function sum(values: Float64Array, start: number, count: number): number {
  const half = Math.floor(count / 2);
  if (count > BLOCK) return sum(values, start, half) + sum(values, start + half, count - half);
  let even = count % 2 ? values[start + count - 1] : 0;
  let odd = 0;
  for (let i = start, end = start + 2 * half; i < end; i += 2) {
    even += values[i];
    odd += values[i + 1];
  }
  return even + odd;
}

/** NaN counts as the largest. */
function argmax(values: Float64Array, start: number, count: number, stride: number): number {
  let best = 0;
  for (let k = 0, top = -Infinity; k < count; k++) {
    const value = values[start + k * stride];
    if (Number.isNaN(value)) return k;
    if (value > top) {
      top = value;
      best = k;
    }
  }
  return best;
}
