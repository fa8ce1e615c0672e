import { Random } from "@tenfold/tensor-core";
import { expect, test } from "vitest";
import { Factors } from "../src/factors.js";

const times = (A, x) => A.map((row) => row.reduce((sum, a, j) => sum + a * x[j], 0));

function load(matrices, dtype) {
  const factors = new Factors(matrices.length, matrices[0].length, dtype);
  matrices.forEach(([first, ...rest], k) =>
    factors.set(
      k,
      Float64Array.from(first),
      (inner) => inner.set(rest.flatMap((row) => row.slice(1))),
      (entry) => entry,
    ),
  );
  return factors;
}

test.each([
  [2, 1, "float64", 1e-11],
  [33, 3, "float64", 1e-11],
  [70, 1, "float32", 1e-3],
  [101, 3, "float32", 1e-3],
])("two solves invert each %i-wide matrix of %i in %s", (n, count, dtype, tolerance) => {
  const random = new Random(n);
  const draw = (length) => Array.from({ length }, () => random.normal());
  const matrices = Array.from({ length: count }, () => {
    const B = Array.from({ length: n }, () => draw(3 * n));
    return B.map((row) => times(B, row));
  });
  const factors = load(matrices, dtype);
  expect(factors.factor()).toBeGreaterThan(0.05);
  const which = [2, 0, 1, 0, 0, 2, 1].map((k) => k % count);
  const xs = which.map(() => draw(n));
  const out = new Float64Array(xs.length * n);
  factors.solve(
    xs.map((x, i) => Float64Array.from(times(matrices[which[i]], x))),
    which,
    false,
    out,
  );
  factors.solve(
    xs.map((_, i) => out.subarray(i * n, (i + 1) * n)),
    which,
    true,
    out,
  );
  expect(out).toBeNear(xs.flat(), tolerance);
  factors.free();
});

test("a singular matrix reports its dependent column, and still solves finitely", () => {
  const factors = load(
    [
      [
        [1, 1, 0],
        [1, 1, 0],
        [0, 0, 0],
      ],
    ],
    "float32",
  );
  expect(factors.factor()).toBeLessThan(3e-5);
  const out = new Float64Array(3);
  factors.solve([Float64Array.of(1, 2, 3)], [0], true, out);
  expect(out.every(Number.isFinite)).toBe(true);
  factors.free();
});
