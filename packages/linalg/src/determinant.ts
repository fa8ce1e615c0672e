import type { TensorLike } from "@tenfold/tensor-core";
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
  return Workspace.run(options, (space) => {
    const plain = new LuFactors(space, A, name);
    const balanced = hasEvenPivots(plain) ? undefined : balance(A);
    const { LU, n, swaps } = balanced ? new LuFactors(space, balanced.A, name) : plain;
    const product = new Product();
    if (swaps % 2) product.times(-1);
    for (let i = 0; i < n; i++) product.times(LU.get(i, i));
    if (balanced) for (const scale of [...balanced.rows, ...balanced.columns]) product.times(1 / scale);
    if (!Number.isFinite(product.mantissa)) throw overflow(caller);
    return product;
  });
}

/** Pivots far apart in size may mean that elimination overflowed, or lost a row of tiny entries. */
function hasEvenPivots({ LU, n }: LuFactors): boolean {
  let least = Infinity;
  let most = 0;
  for (let i = 0; i < n; i++) {
    least = Math.min(least, Math.abs(LU.get(i, i)));
    most = Math.max(most, Math.abs(LU.get(i, i)));
  }
  return least > Number.EPSILON * most;
}
