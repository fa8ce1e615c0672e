import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { cholesky, inverse, MatrixError, multiply, solve, symmetricEigen } from "@tenfold/linalg";
import type { Tensor } from "@tenfold/tensor-core";
import * as ml from "ml-matrix";
import { ROOT } from "../places.js";

export type Square = Tensor<Float64Array>;

/** `solve` takes B's first row as its right-hand side. */
export type Operation = "product" | "inverse" | "solve" | "cholesky" | "eigen";

export interface Outcome {
  /** The median time of a call. */
  readonly milliseconds: number;
  /** The result by rows. For `eigen`: the values, then the vectors as columns. */
  readonly result: Float64Array;
}

/** Repeats an operation for about `budget` milliseconds. Undefined if it refuses the matrix. */
export type Contender = (operation: Operation, A: Square, B: Square, budget: number) => Outcome | undefined;

type Parts = readonly (Float64Array | number[] | ml.Matrix)[];

function measure(call: () => Parts, n: number, budget: number): Outcome {
  const batch = n < 10 ? 1000 : 1;
  const times: number[] = [];
  let parts: Parts = [];
  for (const end = performance.now() + budget; times.length === 0 || performance.now() < end;) {
    const start = performance.now();
    for (let i = 0; i < batch; i++) parts = call();
    times.push((performance.now() - start) / batch);
  }
  const values = parts.flatMap((part) => (part instanceof ml.Matrix ? part.to1DArray() : Array.from(part)));
  return { milliseconds: times.sort((a, b) => a - b)[times.length >> 1], result: Float64Array.from(values) };
}

export const tenfold: Contender = (operation, A, B, budget) => {
  const b = B.row(0);
  const calls = {
    product: () => [multiply(A, B).data],
    inverse: () => [inverse(A).data],
    solve: () => [solve(A, b).data],
    cholesky: () => [cholesky(A).data],
    eigen: () => {
      const { values, vectors } = symmetricEigen(A);
      return [values, vectors.data];
    },
  };
  try {
    return measure(calls[operation], A.rows, budget);
  } catch (error) {
    if (error instanceof MatrixError) return undefined;
    throw error;
  }
};

export const mlMatrix: Contender = (operation, left, right, budget) => {
  const [A, B] = [left, right].map((M) => new ml.Matrix(M.toArray() as number[][]));
  const b = ml.Matrix.columnVector(B.getRow(0));
  const calls = {
    product: () => [A.mmul(B)],
    inverse: () => [ml.inverse(A)],
    solve: () => [ml.solve(A, b)],
    cholesky: () => [new ml.CholeskyDecomposition(A).lowerTriangularMatrix],
    eigen: () => {
      const { realEigenvalues, eigenvectorMatrix } = new ml.EigenvalueDecomposition(A, {
        assumeSymmetric: true,
      });
      return [realEigenvalues, eigenvectorMatrix];
    },
  };
  return measure(calls[operation], A.rows, budget);
};

/** NumPy in the given Python, or undefined if it has none. */
export function findNumpy(python: string): Contender | undefined {
  if (spawnSync(python, ["-c", "import numpy"]).status !== 0) return undefined;
  const script = join(ROOT, "tooling/bench/peers/linalg_numpy.py");
  return (operation, A, B, budget) => {
    const folder = mkdtempSync(join(tmpdir(), "tenfold-linalg-"));
    try {
      writeFileSync(join(folder, "A.f64"), A.data);
      writeFileSync(join(folder, "B.f64"), B.data);
      const time = (threads: number): number | null => {
        const env = { ...process.env, OPENBLAS_NUM_THREADS: `${threads}` };
        const args = [script, folder, operation, `${A.rows}`, `${budget}`];
        return JSON.parse(execFileSync(python, args, { env }).toString());
      };
      const threaded = time(availableParallelism());
      if (threaded === null) return undefined;
      // NumPy gets its better thread count: on small matrices, or a busy machine, that is one.
      const milliseconds = budget > 0 ? Math.min(threaded, time(1) ?? threaded) : threaded;
      return {
        milliseconds,
        result: new Float64Array(new Uint8Array(readFileSync(join(folder, "result.f64"))).buffer),
      };
    } finally {
      rmSync(folder, { recursive: true });
    }
  };
}
