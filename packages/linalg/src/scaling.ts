import { Tensor } from "@tenfold/tensor-core";

/** A spread of row or column sizes beyond this may be all that is wrong with a matrix. */
const UNEVEN = 2 ** 10;

/** Sizes beyond this, or its inverse, leave elimination no room. */
const EXTREME = 2 ** 900;

/** The power of two that brings `size` near 1. Multiplying by it rounds nothing. */
export function unitScale(size: number): number {
  // Everyday sizes need no logarithm.
  if (size >= 1 && size < 2 ** 30) return 1 / (1 << (31 - Math.clz32(size)));
  return size === 0 ? 1 : 2 ** -Math.max(-1022, Math.min(1022, Math.round(Math.log2(size))));
}

/** diag(rows)·A·diag(columns). */
interface Balanced {
  readonly A: Tensor;
  readonly rows: Float64Array;
  readonly columns: Float64Array;
}

/** Scales each row, then each column, to a largest entry near 1. Undefined where that would change little. */
export function balance({ data, shape }: Tensor): Balanced | undefined {
  const [n] = shape;
  const scaled = new Float64Array(data);
  const normalise = (start: number, stride: number): number => {
    let largest = 0;
    for (let k = 0; k < n; k++) largest = Math.max(largest, Math.abs(scaled[start + k * stride]));
    const scale = unitScale(largest);
    for (let k = 0; k < n; k++) scaled[start + k * stride] *= scale;
    return scale;
  };
  const rows = new Float64Array(n).map((_, i) => normalise(i * n, 1));
  const columns = new Float64Array(n).map((_, j) => normalise(j, n));
  const matters = (scales: Float64Array): boolean => {
    const [least, most] = [Math.min(...scales), Math.max(...scales)];
    return most > UNEVEN * least || most > EXTREME || least < 1 / EXTREME;
  };
  return matters(rows) || matters(columns) ? { A: new Tensor(scaled, shape), rows, columns } : undefined;
}
