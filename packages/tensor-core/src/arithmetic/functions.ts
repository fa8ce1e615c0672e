import { toFloat64 } from "../dtypes.js";
import type { Shaped } from "../shapes.js";
import { Machine } from "../simd/machine.js";
import { copyValues } from "./copy-values.js";

/** Fewer values are done by Math before a kernel would have its copy. */
const FEW = 256;

/** Values that go through a kernel at a time, which stay in the cache. */
const BAND = 16_384;

export function map({ data, shape }: Shaped, f: (value: number) => number): Shaped<Float64Array> {
  const values = toFloat64(data);
  const out = new Float64Array(values.length);
  for (let i = 0; i < out.length; i++) out[i] = f(values[i]);
  return { data: out, shape };
}

export const exp = (A: Shaped): Shaped<Float64Array> =>
  A.data.length < FEW ? map(A, Math.exp) : byKernel("exponentials", A);

export const log = (A: Shaped): Shaped<Float64Array> =>
  A.data.length < FEW ? map(A, Math.log) : byKernel("logarithms", A);

function byKernel(name: "exponentials" | "logarithms", { data, shape }: Shaped): Shaped<Float64Array> {
  const { heap, kernels } = Machine.for("float64", 1);
  const out = new Float64Array(data.length);
  heap.borrow(16 * BAND, (x) => {
    const y = x + 8 * BAND;
    for (let first = 0; first < data.length; first += BAND) {
      const count = Math.min(BAND, data.length - first);
      copyValues(data.subarray(first, first + count), heap.view(Float64Array, x, count));
      kernels[name](count, x, y);
      copyValues(heap.view(Float64Array, y, count), out.subarray(first));
    }
  });
  return { data: out, shape };
}
