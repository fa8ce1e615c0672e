import { Random, Tensor, toTensor } from "@tenfold/tensor-core";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  cholesky,
  conditionEstimate,
  determinant,
  inverse,
  inverseCholesky,
  logDeterminant,
  lu,
  multiply,
  solve,
} from "../src/index.js";
import {
  conditioned,
  distance,
  hilbert,
  identity,
  invertibleChain,
  matrix,
  norm,
  plainProduct,
  rectangularChain,
  scaled,
  withEigenvalues,
} from "./matrices.js";

const ε = Number.EPSILON;
const forAll = (inputs, claim) => fc.assert(fc.property(inputs, claim), { numRuns: 25 });
const squares = invertibleChain(fc.constant(1)).map(({ n, κ, chain: [A] }) => ({ n, κ, A }));
const positiveDefinite = (n) =>
  withEigenvalues(
    Array.from({ length: n }, (_, k) => 1e-4 ** (k / n)),
    n,
  );
const oneNorm = (A) =>
  Math.max(
    ...A.transpose()
      .toArray()
      .map((column) => column.reduce((s, v) => s + Math.abs(v), 0)),
  );

it("multiplies as plain loops do, by a matrix or a vector", () => {
  forAll(
    rectangularChain(fc.constant(2)),
    ([A, B]) => distance(multiply(A, B), plainProduct(A, B)) <= A.columns * ε,
  );
  expect(
    multiply(
      [
        [1, 2],
        [3, 4],
        [5, 6],
      ],
      [1, -1],
    ).toArray(),
  ).toEqual([-1, -1, -1]);
  expect(multiply(Tensor.zeros([2, 0]), Tensor.zeros([0, 1])).toArray()).toEqual([[0], [0]]);
});

describe("lu", () => {
  it("multiplies back to the permuted matrix, with triangular factors and small multipliers", () =>
    forAll(squares, ({ n, A }) => {
      const { L, U, permutation } = lu(A);
      expect(distance(plainProduct(L, U), A.selectRows(permutation))).toBeLessThanOrEqual(n * ε * norm(A));
      expect(
        distance(
          L,
          matrix(n, n, (i, j) => (j < i ? Math.max(-1, Math.min(1, L.get(i, j))) : +(i === j))),
        ),
      ).toBe(0);
      expect(
        distance(
          U,
          matrix(n, n, (i, j) => (j < i ? 0 : U.get(i, j))),
        ),
      ).toBe(0);
    }));

  it("factorises a singular matrix", () => {
    expect(
      lu([
        [0, 1],
        [0, 2],
      ]).U.toArray(),
    ).toEqual([
      [0, 1],
      [0, 2],
    ]);
  });
});

describe("solve and inverse", () => {
  it("leave a residual of rounding error, whatever the condition", () =>
    forAll(fc.tuple(squares, fc.integer({ min: 1, max: 20 })), ([{ n, A }, columns]) => {
      const B = conditioned(n, columns, 1, n);
      const [X, Y] = [solve(A, B), inverse(A)];
      expect(distance(plainProduct(A, X), B)).toBeLessThanOrEqual(n * ε * norm(A) * norm(X));
      expect(distance(plainProduct(A, Y), identity(n))).toBeLessThanOrEqual(n * ε * norm(A) * norm(Y));
    }));

  it("give a vector for a vector, pivoting past a zero", () => {
    expect(
      solve(
        [
          [0, 2],
          [4, 1],
        ],
        [6, 7],
      ).toArray(),
    ).toEqual([1, 3]);
  });

  it.each([1e-20, 1e-150, 1e150, 1e-300, 1e300])("work at a scale of %d", (scale) => {
    expect(scaled(inverse(scaled(identity(3), scale)), scale)).toBeNear(identity(3), ε);
    const [A, b] = [conditioned(60, 60, 100, 1), conditioned(60, 1, 1, 2)];
    expect(scaled(inverse(scaled(A, scale)), scale)).toBeNear(inverse(A), 1e-11);
    expect(solve(scaled(A, scale), scaled(b, scale))).toBeNear(solve(A, b), 1e-11);
    expect(conditionEstimate(scaled(A, scale))).toBeNear(conditionEstimate(A), 1e-10);
    expect(logDeterminant(scaled(A, scale)).log).toBeNear(
      logDeterminant(A).log + 60 * Math.log(scale),
      1e-13,
    );
  });

  it("do not mistake rows or columns in different units for singularity", () => {
    const A = toTensor([
      [1e150, 2e150],
      [3e-150, 4e-150],
    ]);
    expect(solve(A, [5e150, 11e-150])).toBeNear([1, 2], 32 * ε);
    expect(multiply(A.transpose(), inverse(A.transpose()))).toBeNear(identity(2), 32 * ε);
  });
});

describe("the determinant", () => {
  it("has the right value and sign", () => {
    expect(
      determinant([
        [1, 2],
        [3, 4],
      ]),
    ).toBeNear(-2, 2 * ε);
    expect(determinant(hilbert(4)) * 6_048_000).toBeNear(1, 1e-11);
    expect(
      logDeterminant([
        [0, 3],
        [2, 0],
      ]),
    ).toEqual({ sign: -1, log: Math.log(6) });
    expect(
      logDeterminant([
        [1, 2],
        [2, 4],
      ]),
    ).toEqual({ sign: 0, log: -Infinity });
    expect(
      determinant([
        [1, 2],
        [2, 4],
      ]),
    ).toBe(0);
  });

  it("is the product of the eigenvalues", () => {
    const values = Array.from({ length: 75 }, (_, k) => (k % 2 ? -1 : 1) * (1 + k / 10));
    expect(determinant(withEigenvalues(values, 1)) / values.reduce((a, b) => a * b)).toBeNear(1, 1e-12);
  });

  it("survives products and pivots that leave float64's range on the way", () => {
    expect(determinant(matrix(6, 6, (i, j) => (i !== j ? 0 : i < 3 ? 1e150 : 1e-150)))).toBeNear(1, 8 * ε);
    expect(
      determinant([
        [1e200, 1e200],
        [1e-200, 2e-200],
      ]),
    ).toBeNear(1, 8 * ε);
    const huge = [
      [1e308, 1e308],
      [-1e308, 1e308],
    ];
    expect(logDeterminant(huge).log).toBeNear(Math.LN2 + 616 * Math.LN10, 4 * ε);
    expect(determinant(huge)).toBe(Infinity);
  });
});

it("estimates the condition number from below, within a factor of 3", () => {
  forAll(squares, ({ A }) => {
    const ratio = conditionEstimate(A) / (oneNorm(A) * oneNorm(inverse(A)));
    return ratio > 1 / 3 && ratio < 1.001;
  });
  expect(conditionEstimate(hilbert(6))).toBeNear(29_070_279, 1e-8);
  expect(conditionEstimate(Tensor.zeros([60, 60]))).toBe(Infinity);
});

describe.each([1, 2, 9, 32, 33, 70, 201])("Cholesky at n = %d", (n) => {
  it.each([1, 1e-150, 1e150])("multiplies back, and inverts, at a scale of %d", (scale) => {
    const A = positiveDefinite(n);
    const L = scaled(cholesky(scaled(A, scale)), scale ** -0.5);
    const X = scaled(inverseCholesky(scaled(A, scale)), scale ** 0.5);
    expect(L.data.some((value, k) => k % n > k / n && value !== 0)).toBe(false);
    expect(distance(multiply(L, L.transpose()), A)).toBeLessThanOrEqual(4 * n * ε * norm(A));
    expect(distance(multiply(L, X), identity(n))).toBeLessThanOrEqual(4 * ε * norm(L) * norm(X));
  });
});

it("takes integer and float32 input, and computes in float64", () => {
  const random = new Random(1);
  const A = matrix(30, 30, () => random.integer(200));
  for (const type of [Uint8Array, Float32Array]) {
    expect(distance(inverse(new Tensor(type.from(A.data), A.shape)), inverse(A))).toBe(0);
  }
});
