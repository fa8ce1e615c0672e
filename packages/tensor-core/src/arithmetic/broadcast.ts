// NumPy's broadcasting: shapes are aligned at their last axes, and an axis that is missing or of length 1 is repeated.
import { toFloat64 } from "../dtypes.js";
import { formatShape, sizeOf, type Shape, type Shaped } from "../shapes.js";
import { OPERATIONS, type Operation } from "./operations.js";

/** The length of an axis that is counted back from the last, which is 1. */
const lengthOf = (shape: Shape, back: number): number =>
  back > shape.length ? 1 : shape[shape.length - back];

/** The shape that two broadcast to, or undefined if they do not. */
export function broadcast(a: Shape, b: Shape): Shape | undefined {
  const shape = [];
  for (let back = Math.max(a.length, b.length); back > 0; back--) {
    const [p, q] = [lengthOf(a, back), lengthOf(b, back)];
    if (p !== q && p !== 1 && q !== 1) return undefined;
    shape.push(p === 1 ? q : p);
  }
  return shape;
}

/** The entry of an operand, of shape `own`, that broadcasting puts at `offset` in the result. */
export function sourceOffset(offset: number, own: Shape, result: Shape): number {
  let source = 0;
  for (let back = 1, stride = 1; back <= own.length; stride *= lengthOf(own, back++)) {
    const length = lengthOf(result, back);
    if (lengthOf(own, back) > 1) source += stride * (offset % length);
    offset = Math.floor(offset / length);
  }
  return source;
}

/** Applies an operation entry by entry. */
export function combine(operation: Operation, A: Shaped, B: Shaped): Shaped<Float64Array> {
  const shape = broadcast(A.shape, B.shape);
  if (!shape) {
    const shapes = `${formatShape(A.shape)} with ${formatShape(B.shape)}`;
    throw new RangeError(
      `Tensor.${operation}: cannot broadcast ${shapes}: from the last axis back, lengths must be equal or 1.`,
    );
  }
  const [a, b] = [toFloat64(A.data), toFloat64(B.data)];
  const data = new Float64Array(sizeOf(shape));

  // One run of the loop covers the last axes along which each operand either always moves or always stays.
  let [run, di, dj] = [1, 0, 0];
  for (let back = 1; back <= shape.length; run *= lengthOf(shape, back++)) {
    const [p, q] = [+(lengthOf(A.shape, back) > 1), +(lengthOf(B.shape, back) > 1)];
    if (run === 1) [di, dj] = [p, q];
    else if ((p || q) && (p !== di || q !== dj)) break;
  }
  const loop = OPERATIONS[operation];
  for (let o = 0; o < data.length; o += run) {
    loop(data, o, o + run, a, sourceOffset(o, A.shape, shape), di, b, sourceOffset(o, B.shape, shape), dj);
  }
  return { data, shape };
}
