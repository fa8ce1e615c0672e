import type { Tensor, TensorLike } from "@tenfold/tensor-core";
import { overflow, toSquare } from "./checks.js";
import { LuFactors } from "./lu-factors.js";
import { balance, unitScale } from "./scaling.js";
import { Workspace, type LinalgOptions } from "./workspace.js";

/** det(A) = sign·exp(log). */
export interface LogDeterminant {
  readonly sign: number;
  readonly log: number;
}

/** Products between this and its inverse need no rescaling. */
const SAFE = 2 ** 400;

/** A product held as mantissa·2^exponent, so that it cannot overflow or vanish on the way. */
class Product {
  mantissa = 1;
  exponent = 0;

  times(factor: number): void {
    const tamed = this.tame(factor);
    this.mantissa = this.tame(this.mantissa * tamed);
  }

  private tame(value: number): number {
    if (Math.abs(value) < SAFE && Math.abs(value) > 1 / SAFE) return value;
    const scale = unitScale(Math.abs(value));
    this.exponent -= Math.round(Math.log2(scale));
    return value * scale;
  }
}

/** det(A), which rounds to 0 or ±Infinity beyond float64's range: for large matrices, use `logDeterminant`. */
export function determinant(A: TensorLike, options?: LinalgOptions): number {
  const { mantissa, exponent } = pivotProduct(A, "determinant", options);
  const half = Math.trunc(exponent / 2);
  return mantissa === 0 ? 0 : mantissa * 2 ** half * 2 ** (exponent - half);
}

/** The determinant's sign, and the natural logarithm of its size. A zero gives sign 0 and −Infinity. */
export function logDeterminant(A: TensorLike, options?: LinalgOptions): LogDeterminant {
  const { mantissa, exponent } = pivotProduct(A, "logDeterminant", options);
  return { sign: Math.sign(mantissa) || 0, log: Math.log(Math.abs(mantissa)) + exponent * Math.LN2 };
}

function pivotProduct(input: TensorLike, caller: string, options?: LinalgOptions): Product {
  const name = `${caller}: A`;
  const A = toSquare(input, name);
  const multiplyPivots = (matrix: Tensor): Product =>
    Workspace.run(options, (space) => {
      const { LU, n, swaps } = new LuFactors(space, matrix, name);
      const product = new Product();
      if (swaps % 2) product.times(-1);
      for (let i = 0; i < n; i++) product.times(LU.get(i, i));
      return product;
    });

  let product = multiplyPivots(A);
  // Elimination itself may have overflowed or underflowed.
  const balanced = product.mantissa === 0 || !Number.isFinite(product.mantissa) ? balance(A) : undefined;
  if (balanced) {
    product = multiplyPivots(balanced.A);
    for (const scale of [...balanced.rows, ...balanced.columns]) product.times(1 / scale);
  }
  if (!Number.isFinite(product.mantissa)) throw overflow(caller);
  return product;
}
