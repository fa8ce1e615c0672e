import { expect, test } from "vitest";
import { Random } from "../src/index.js";
import { CholeskyFactors } from "../src/internal.js";

const times = (A, x) => A.map((row) => row.reduce((sum, a, j) => sum + a * x[j], 0));

async function factored(matrices, dtype, pause) {
  const factors = new CholeskyFactors(matrices.length, matrices[0].length, dtype);
  matrices.forEach((A, k) => A.forEach((row, i) => factors.row(k, i).set(row.slice(i), i)));
  await factors.factor(pause);
  return factors;
}

test.each([
  [2, 1, "float64", 1e-11],
  [33, 3, "float64", 1e-11],
  [70, 1, "float32", 1e-3],
  [101, 3, "float32", 1e-3],
])("it inverts each %i-wide matrix of %i in %s", async (n, count, dtype, tolerance) => {
  const random = new Random(n);
  const draw = (length) => Array.from({ length }, () => random.normal());
  const matrices = Array.from({ length: count }, () => {
    const B = Array.from({ length: n }, () => draw(3 * n));
    return B.map((row) => times(B, row));
  });
  const factors = await factored(matrices, dtype);
  const which = [2, 0, 1, 0, 0, 2, 1].map((k) => k % count);
  const xs = which.map(() => draw(n));
  const out = new Float64Array(xs.length * n);
  factors.solve(
    xs.map((x, i) => Float64Array.from(times(matrices[which[i]], x))),
    which,
    out,
  );
  expect(out).toBeNear(xs.flat(), tolerance);
  factors.free();
});

test("a singular matrix still solves finitely", async () => {
  const factors = await factored(
    [
      [
        [1, 1, 0],
        [1, 1, 0],
        [0, 0, 0],
      ],
    ],
    "float32",
  );
  const out = new Float64Array(3);
  factors.solve([Float64Array.of(1, 2, 3)], [0], out);
  expect(out.every(Number.isFinite)).toBe(true);
  factors.free();
});

test("a large matrix is factored in slices, with pauses between them", async () => {
  const n = 1500;
  const A = Array.from({ length: n }, (_, i) =>
    new Float64Array(n).map((_, j) => 0.5 ** Math.abs(i - j) + 0.1),
  );
  let pauses = 0;
  const factors = await factored([A], "float64", () => void pauses++);
  const x = new Float64Array(n).map((_, i) => Math.sin(i));
  const out = new Float64Array(n);
  factors.solve([Float64Array.from(times(A, x))], [0], out);
  expect(out).toBeNear(x, 1e-10);
  expect(pauses).toBeGreaterThan(2);
  factors.free();
});
