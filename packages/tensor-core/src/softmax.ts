import { Machine } from "./simd/machine.js";
import type { Tensor } from "./tensor.js";

/** The softmax of each row of Z, by the engine's kernel, in float64. It is for callers too brief to open an engine. */
export function softmax({ data, rows, columns }: Tensor): Float64Array {
  const { heap, kernels } = Machine.for("float64", 1);
  return heap.borrow(16 * (data.length + 1), (z) => {
    const p = z + 8 * data.length;
    heap.view(Float64Array, z, data.length).set(data);
    kernels.softmaxLoss(0, rows, 1, p + 8 * data.length, columns, z, 0, 0, p);
    return heap.view(Float64Array, p, data.length).slice();
  });
}
