import { multiply } from "@tenfold/linalg";
import { Tensor } from "@tenfold/tensor-core";
import type { Contender, Operation, Square } from "./contenders.js";
import { gaussian, hardMatrices, square } from "./matrices.js";

export interface Residual {
  readonly matrix: string;
  readonly measure: string;
  /** Undefined where the contender refuses the matrix. */
  readonly tenfold: number | undefined;
  readonly numpy: number | undefined;
}

const norm = (values: Float64Array): number =>
  Math.sqrt(values.reduce((sum, value) => sum + value * value, 0));
const distance = (a: Float64Array, b: Float64Array): number => norm(a.map((value, k) => value - b[k]));
const identity = (n: number): Float64Array => square(n, (i, j) => Number(i === j)).data;

/** One formula judges every contender. Norms are Frobenius. */
function residualsOf(operation: Operation, A: Square, B: Square, result: Float64Array): number[] {
  const n = A.rows;
  if (operation === "solve")
    return [distance(multiply(A, result).data, B.row(0)) / norm(A.data) / norm(result)];
  const X = new Tensor(result.subarray(-n * n), [n, n]);
  if (operation === "inverse")
    return [distance(multiply(A, X).data, identity(n)) / norm(A.data) / norm(result)];
  if (operation === "cholesky") return [distance(multiply(X, X.transpose()).data, A.data) / norm(A.data)];
  const stretched = X.data.map((value, k) => value * result[k % n]);
  return [
    distance(multiply(A, X).data, stretched) / norm(A.data),
    distance(multiply(X.transpose(), X).data, identity(n)),
  ];
}

const MEASURES: [Operation, string[]][] = [
  ["solve", ["‖Ax − b‖/‖A‖‖x‖"]],
  ["inverse", ["‖AX − I‖/‖A‖‖X‖"]],
  ["cholesky", ["‖LLᵀ − A‖/‖A‖"]],
  ["eigen", ["‖AV − VΛ‖/‖A‖", "‖VᵀV − I‖"]],
];

export async function compareResiduals(
  tenfold: Contender,
  numpy: Contender | undefined,
): Promise<Residual[]> {
  return Object.entries(await hardMatrices()).flatMap(([matrix, A]) => {
    const B = gaussian(A.rows, 4);
    return MEASURES.flatMap(([operation, measures]) => {
      const [ours, theirs] = [tenfold, numpy].map((contender) => {
        const outcome = contender?.(operation, A, B, 0);
        return outcome && residualsOf(operation, A, B, outcome.result);
      });
      return measures.map((measure, k) => ({ matrix, measure, tenfold: ours?.[k], numpy: theirs?.[k] }));
    });
  });
}
