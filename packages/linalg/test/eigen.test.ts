import { Random, Tensor } from "@tenfold/tensor-core";
import { describe, expect, it } from "vitest";
import { multiply, pca, symmetricEigen } from "../src/index.js";
import {
  conditioned,
  distance,
  hilbert,
  identity,
  matrix,
  norm,
  scaled,
  withEigenvalues,
} from "./matrices.js";

const ε = Number.EPSILON;
const tridiagonal = (n, diagonal, beside) =>
  matrix(n, n, (i, j) => (i === j ? diagonal(i) : Math.abs(i - j) === 1 ? beside(Math.max(i, j)) : 0));
const skew = (rows) => distance(multiply(rows, rows.transpose()), identity(rows.rows));

describe("symmetricEigen", () => {
  const HARD = {
    zero: (n) => Tensor.zeros([n, n]),
    identity,
    "all ones": (n) => matrix(n, n, () => 1),
    Hilbert: hilbert,
    Wilkinson: (n) =>
      tridiagonal(
        n,
        (i) => Math.abs(i - (n - 1) / 2),
        () => 1,
      ),
    "glued Wilkinson": (n) =>
      tridiagonal(
        n,
        (i) => Math.abs((i % 21) - 10),
        (i) => (i % 21 ? 1 : -1e-9),
      ),
    "zero diagonal": (n) =>
      tridiagonal(
        n,
        () => 0,
        (i) => Math.sqrt(i * (n - i)),
      ),
    "steeply graded": (n) => matrix(n, n, (i, j) => Math.cos(i * j) * 10 ** ((-150 * (i + j)) / n)),
    "graded upwards": (n) =>
      tridiagonal(
        n,
        (i) => 10 ** (i - n),
        (i) => 10 ** (i - n),
      ),
    "rank three": (n) =>
      withEigenvalues(
        Array.from({ length: n }, (_, k) => (k < 3 ? k + 1 : 0)),
        1,
      ),
  };

  describe.each(Object.keys(HARD))("on the %s matrix", (name) => {
    it.each([4, 21, 131])("gives sorted values, orthonormal vectors and a tiny residual at n = %d", (n) => {
      const S = HARD[name](n);
      const { values, vectors } = symmetricEigen(S);
      const stretched = matrix(n, n, (i, k) => vectors.data[i * n + k] * values[k]);
      expect(values.every((value, k) => k === 0 || value >= values[k - 1])).toBe(true);
      expect(skew(vectors)).toBeLessThanOrEqual(3 * n * ε);
      expect(distance(multiply(S, vectors), stretched)).toBeLessThanOrEqual(4 * Math.sqrt(n) * ε * norm(S));
    });
  });

  it("finds the modes of a string", () => {
    const n = 150;
    const exact = Array.from({ length: n }, (_, k) => 2 - 2 * Math.cos(((k + 1) * Math.PI) / (n + 1)));
    expect(
      symmetricEigen(
        tridiagonal(
          n,
          () => 2,
          () => -1,
        ),
      ).values,
    ).toBeNear(exact, 16 * ε);
  });

  describe.each([5, 50])("at n = %d", (n) => {
    const S = withEigenvalues(
      Array.from({ length: n }, (_, k) => k - 2),
      3,
    );

    it.each([1e-150, 1e150, 1e-300, 1e300])("gives the same vectors at a scale of %d", (scale) => {
      const [plain, extreme] = [symmetricEigen(S), symmetricEigen(scaled(S, scale))];
      expect(extreme.values.map((value) => value / scale)).toBeNear(plain.values, 1e-13);
      expect(extreme.vectors).toBeNear(plain.vectors, 1e-12);
    });

    it("makes each vector's largest entry positive", () => {
      for (const vector of symmetricEigen(S).vectors.transpose().toArray()) {
        expect(Math.max(...vector)).toBeGreaterThan(-Math.min(...vector));
      }
    });
  });
});

describe("pca", () => {
  it("gives scikit-learn's answer", () => {
    const X = [
      [-1, -1],
      [-2, -1],
      [-3, -2],
      [1, 1],
      [2, 1],
      [3, 2],
    ];
    const fit = pca(X);
    expect(fit.components).toBeNear([0.83849224, 0.54491354, -0.54491354, 0.83849224], 1e-8);
    expect(fit.variances).toBeNear([7.93954312, 0.06045688], 1e-8);
    expect(fit.explained).toBeNear([0.99244289, 0.00755711], 1e-8);
  });

  describe.each([
    [900, 70],
    [40, 40],
    [12, 300],
    [50, 51],
  ])("on %d×%d, far from the origin", (rows, columns) => {
    const spread = conditioned(rows, columns, 1e3, 1);
    const X = matrix(rows, columns, (i, j) => spread.data[i * columns + j] + 1000 * j);

    it("gives orthonormal components, uncorrelated scores, and all of X back", () => {
      const { components, variances, explained, transform, inverseTransform } = pca(X);
      const scores = transform(X);
      const covariance = scaled(multiply(scores.transpose(), scores), 1 / (rows - 1));
      const k = Math.min(rows, columns);
      expect(skew(components)).toBeLessThan(1e-10);
      expect(
        distance(
          covariance,
          matrix(k, k, (i, j) => (i === j ? variances[i] : 0)),
        ),
      ).toBeLessThan(1e-13);
      expect(explained.reduce((a, b) => a + b)).toBeNear(1, 1e-12);
      expect(distance(inverseTransform(scores), X)).toBeLessThan(1e-8);
    });

    it.each([1, 1e-150, 1e150])("keeps the leading components, at a scale of %d", (scale) => {
      const [all, few] = [pca(spread), pca(scaled(spread, scale), { components: 3 })];
      expect(few.components).toBeNear(all.components.selectRows([0, 1, 2]), 1e-10);
      expect(few.explained).toBeNear(all.explained.slice(0, 3), 1e-12);
      expect(few.variances[0] / scale / scale / all.variances[0]).toBeNear(1, 1e-12);
    });
  });

  it.each([
    [5, 3],
    [3, 5],
  ])("finds no variance, and no NaN, in a constant %d×%d table", (rows, columns) => {
    const { components, variances, explained } = pca(matrix(rows, columns, () => 7));
    expect([...variances, ...explained]).toEqual([0, 0, 0, 0, 0, 0]);
    expect(skew(components)).toBeLessThan(8 * ε);
  });

  it("reads bytes as numbers", () => {
    const random = new Random(1);
    const X = matrix(50, 30, () => random.integer(256));
    expect(pca(new Tensor(Uint8Array.from(X.data), X.shape)).components).toBeNear(pca(X).components, 1e-12);
  });
});
