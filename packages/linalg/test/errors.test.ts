import { Random, Tensor } from "@tenfold/tensor-core";
import { Machine } from "@tenfold/tensor-core/kernels";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { onThreads } from "../../tensor-core/test/on-threads.js";
import * as linalg from "../src/index.js";
import {
  conditioned,
  distance,
  hilbert,
  identity,
  matrix,
  plainProduct,
  size,
  withEigenvalues,
} from "./matrices.js";

const { cholesky, inverse, MatrixError, multiply, pca, solve, symmetricEigen } = linalg;

function expectFault(call, reason, words) {
  expect(call).toThrow(MatrixError);
  expect(call).toThrow(expect.objectContaining({ reason, message: expect.stringContaining(words) }));
}

const SYMMETRIC = ["cholesky", "inverseCholesky", "symmetricEigen"];

describe.each(["lu", "inverse", "determinant", "logDeterminant", "conditionEstimate", ...SYMMETRIC])(
  "%s",
  (name) => {
    it("refuses a matrix that is not square, or is empty", () => {
      expectFault(
        () =>
          linalg[name]([
            [1, 2, 3],
            [4, 5, 6],
          ]),
        "not-square",
        "is not square: it is 2×3",
      );
      expectFault(() => linalg[name](Tensor.zeros([0, 0])), "shape", "empty");
    });

    it.each([NaN, Infinity, -Infinity])("says where %d is", (value) => {
      for (const n of [3, 41]) {
        const A = identity(n);
        A.data[2 * n - 1] = value;
        expectFault(() => linalg[name](A), "not-finite", `${value} in row 2, column ${n}`);
      }
    });
  },
);

it.each(SYMMETRIC)("%s refuses asymmetry, but not rounding error", (name) => {
  expectFault(
    () =>
      linalg[name]([
        [4, 1],
        [1.001, 4],
      ]),
    "not-symmetric",
    "1 in row 1, column 2, but 1.001 in row 2",
  );
  expect(
    linalg[name]([
      [4, 1 - 2 ** -50],
      [1 + 2 ** -50, 4],
    ]),
  ).toEqual(
    linalg[name]([
      [4, 1],
      [1, 4],
    ]),
  );
});

it("refuses what is singular to working precision, though its last pivot is not 0", () => {
  const A = [
    [1, 2, 3],
    [4, 5, 6],
    [7, 8, 9],
  ];
  expect(linalg.lu(A).U.get(2, 2)).not.toBe(0);
  expectFault(() => inverse(A), "singular", "singular to working precision");
  expectFault(() => solve(A, [1, 2, 3]), "singular", "solve: A");
  expectFault(() => inverse(hilbert(13)), "singular", "condition number is about");
  expectFault(() => inverse([[0]]), "singular", "infinite");
});

it("refuses every matrix of deficient rank, whatever units its rows are in", () => {
  const property = fc.property(
    size.filter((n) => n > 1),
    fc.nat(),
    fc.boolean(),
    (n, seed, uneven) => {
      const random = new Random(seed);
      const [tall, wide] = [
        [n, n - 1],
        [n - 1, n],
      ].map(([r, c]) => matrix(r, c, () => random.integer(19) - 9));
      const { data } = plainProduct(tall, wide);
      const A = matrix(n, n, (i, j) => data[i * n + j] * (uneven ? 2 ** ((i % 5) * 30) : 1));
      expect(() => inverse(A)).toThrow("singular");
      expect(() => solve(A, new Float64Array(n))).toThrow("singular");
    },
  );
  fc.assert(property, { numRuns: 50 });
});

it.each(["cholesky", "inverseCholesky"])("%s says where definiteness ends", (name) => {
  expectFault(
    () =>
      linalg[name]([
        [1, 2],
        [2, 1],
      ]),
    "not-positive-definite",
    "leading 2×2 block",
  );
  expectFault(
    () =>
      linalg[name]([
        [0.1, 0.3],
        [0.3, 0.9],
      ]),
    "not-positive-definite",
    "leading 2×2 block",
  );
  const A = identity(70);
  A.data[50 * 71] = -1;
  expectFault(() => linalg[name](A), "not-positive-definite", "leading 51×51 block");
});

it("gives both shapes when they do not fit", () => {
  expectFault(() => multiply([[1], [2], [3]], identity(3)), "shape", "3×1 by 3×3");
  expectFault(() => solve(identity(3), [1, 2]), "shape", "A is 3×3, but B is 2");
  expectFault(() => pca([[1, 2]]), "shape", "two rows");
  expectFault(() => pca(identity(3)).transform([[1, 2]]), "shape", "must have 3 columns, but has 2");
  expect(() => pca(identity(3), { components: 4 })).toThrow("from 1 to 3, but is 4");
});

it("checks every operand, and never returns an overflowed result", () => {
  for (const n of [2, 20]) {
    const bad = matrix(n, n, (i, j) => (i === 1 && j === 0 ? NaN : 1));
    expectFault(
      () => multiply(Tensor.zeros([n, n]), bad),
      "not-finite",
      "multiply: B is not finite: NaN in row 2",
    );
    expectFault(() => solve(identity(n), bad), "not-finite", "solve: B");
    expectFault(() => pca(bad), "not-finite", "pca: X");
    const huge = matrix(n, n, () => 1e308);
    expectFault(() => multiply(huge, huge), "overflow", "too large");
    expectFault(() => symmetricEigen(huge), "overflow", "too large");
  }
  expectFault(() => solve([[1e-200]], [1e200]), "overflow", "too large");
  expectFault(() => inverse([[1e-320]]), "overflow", "too large");
});

it("gives one result for any thread count, and leaves its input and no memory behind", async () => {
  const A = conditioned(300, 300, 1e3, 1);
  const S = withEigenvalues(
    Array.from({ length: 300 }, (_, k) => k + 1),
    1,
  );
  const before = S.transpose();
  const run = (threads) => [
    inverse(A, { threads }),
    cholesky(S, { threads }),
    symmetricEigen(S, { threads }).vectors,
  ];
  const shared = await onThreads(() => run(2));
  const { heap } = Machine.for("float64");
  const inUse = heap.bytesInUse;
  expect(run(1).map((M, k) => distance(M, shared[k]))).toEqual([0, 0, 0]);
  expect(() => cholesky(A, { threads: 1 })).toThrow("not symmetric");
  expect(heap.bytesInUse).toBe(inUse);
  expect(distance(S, before)).toBe(0);
});
