// The shapes of NumPy's matmul: vectors, matrices, and stacks of matrices that broadcast.
import { formatShape, sizeOf, type Shaped } from "../shapes.js";
import { broadcast, sourceOffset } from "./broadcast.js";
import { product } from "./product.js";

export interface Operand extends Shaped {
  /** Whether it is a matrix whose `data` is stored by columns. */
  readonly transposed: boolean;
}

export function matmul(A: Operand, B: Operand): Shaped<Float64Array> {
  const [stackA, stackB] = [A.shape.slice(0, -2), B.shape.slice(0, -2)];
  const stack = broadcast(stackA, stackB);
  const k = A.shape.at(-1);
  const innerAgrees = k !== undefined && k === (B.shape.at(-2) ?? B.shape[0]);
  if (!innerAgrees || !stack) {
    const why = innerAgrees ? "the stacks do not broadcast" : "the inner sizes differ";
    throw new RangeError(
      `Tensor.matmul: cannot multiply ${formatShape(A.shape)} by ${formatShape(B.shape)}: ${why}.`,
    );
  }
  // A vector has no such axis, and nor then has the result.
  const [down, across] = [A.shape.slice(-2, -1), B.shape.slice(stackB.length + 1)];
  const [m, n] = [sizeOf(down), sizeOf(across)];
  const shape = [...stack, ...down, ...across];
  const times = (a: Shaped["data"], b: Shaped["data"]): Float64Array =>
    product(
      { data: a, rows: m, columns: k, transposed: A.transposed },
      { data: b, rows: k, columns: n, transposed: B.transposed },
    );
  if (stack.length === 0) return { data: times(A.data, B.data), shape };

  const data = new Float64Array(sizeOf(shape));
  for (let i = 0; i * m * n < data.length; i++) {
    const [a, b] = [m * k * sourceOffset(i, stackA, stack), k * n * sourceOffset(i, stackB, stack)];
    data.set(times(A.data.subarray(a, a + m * k), B.data.subarray(b, b + k * n)), i * m * n);
  }
  return { data, shape };
}
