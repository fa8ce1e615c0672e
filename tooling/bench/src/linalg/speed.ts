import type { Contender, Operation } from "./contenders.js";
import { gaussian, positiveDefinite } from "./matrices.js";

const OPERATIONS: readonly Operation[] = ["product", "inverse", "solve", "cholesky", "eigen"];

/** How long each contender repeats each operation. One that takes longer runs once. */
const BUDGET_MS = 400;

export interface Timing<Name extends string> {
  readonly operation: Operation;
  readonly n: number;
  /** Medians, for the contenders that are installed. */
  readonly milliseconds: Partial<Record<Name, number>>;
}

/** Each contender starts from its own kind of matrix, and its time includes allocating the result. */
export function compareSpeed<Name extends string>(
  contenders: Record<Name, Contender | undefined>,
  sizes: readonly number[],
): Timing<Name>[] {
  return sizes.flatMap((n) => {
    const [general, symmetric, B] = [gaussian(n, 1), positiveDefinite(n, 1), gaussian(n, 2)];
    return OPERATIONS.map((operation) => {
      const A = operation === "cholesky" || operation === "eigen" ? symmetric : general;
      const milliseconds: Timing<Name>["milliseconds"] = {};
      for (const name in contenders)
        milliseconds[name] = contenders[name]?.(operation, A, B, BUDGET_MS)?.milliseconds;
      return { operation, n, milliseconds };
    });
  });
}
