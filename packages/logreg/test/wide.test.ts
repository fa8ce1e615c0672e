import { trainingSet } from "@tenfold/classifier";
import { Random, withEngine } from "@tenfold/tensor-core";
import { expect, test } from "vitest";
import { Deflation } from "../src/deflation.js";
import { fitLogistic } from "../src/index.js";
import { prepareCost } from "../src/prepare.js";
import { noScaling } from "../src/scaling.js";

const dot = (a, b) => a.reduce((sum, value, j) => sum + value * b[j], 0);
const length = (a) => Math.sqrt(dot(a, a));

/** Columns that share a few factors, of which the class moves the first. */
function correlated(rows, columns, factors, noise) {
  const random = new Random(rows);
  const draw = (count) => Array.from({ length: count }, () => random.normal());
  const loadings = Array.from({ length: factors }, () => draw(columns));
  const y = Array.from({ length: rows }, (_, i) => i % 3);
  const X = y.map((label) => {
    const z = draw(factors);
    z[0] += label;
    return draw(columns).map((x, j) => z.reduce((sum, value, f) => sum + value * loadings[f][j], noise * x));
  });
  return { X, y, loadings, other: draw(columns) };
}

test.each([
  ["simd", "float64"],
  ["simd", "float32"],
  ["tfjs", "float32"],
])("on %s in %s, the shared factors shrink and other directions do not", (engine, dtype) =>
  withEngine({ engine, dtype }, (e) => {
    const { X, y, loadings, other } = correlated(80, 600, 3, 0.3);
    const set = trainingSet(X, y);
    const deflation = new Deflation(prepareCost(e, set, "softmax", 0.01, noScaling(600)), set);
    const rows = [...loadings, other].map((row) => Float64Array.of(0, ...row));
    const out = new Float64Array(4 * 601);
    deflation.solve(rows, [], false, out);
    const kept = rows.map((row, i) => length(out.subarray(601 * i, 601 * (i + 1))) / length(row));
    expect(Math.max(...kept.slice(0, 3))).toBeLessThan(0.1);
    expect(kept[3]).toBeNear(1, 0.02);
  }),
);

test.each([
  ["softmax", 1],
  ["ova", 1],
  ["softmax", 0],
])("a wide %s fit with noise %d reaches its optimum in few iterations", async (model, noise) => {
  const { X, y } = correlated(300, 4200, 5, noise);
  const options = { model, sampleWeights: y.map((_, i) => (i % 7 === 0 ? 0 : 1 + (i % 2))) };
  const fit = await fitLogistic(X, y, options);
  const tight = await fitLogistic(X, y, { ...options, tolerance: 1e-12 });
  expect(fit.status).toBe("converged");
  expect(fit.cost / tight.cost).toBeNear(1, 1e-4);
  expect(fit.iterations).toBeLessThan(60);
});

test.each([
  [125, 0.1],
  [158, 1],
])("%i rows of 9,000 flags with lambda %d do not stop on a plateau", async (rows, lambda) => {
  const { X, y } = correlated(rows, 9000, 6, 1.4);
  const data = [X.map((row) => row.map((x) => Number(x > 1.7))), y.map((label) => Number(label > 0))];
  const fit = await fitLogistic(...data, { lambda });
  const tight = await fitLogistic(...data, { lambda, tolerance: 1e-12 });
  expect(fit.cost / tight.cost).toBeNear(1, 1e-5);
});

test("a long softmax fit leaves no weight that all classes share, which only adds to the penalty", async () => {
  const { X, y, other } = correlated(1200, 1030, 6, 1);
  const uneven = X.map((row) => row.map((x, j) => x * Math.exp(1.5 * other[j])));
  const { model } = await fitLogistic(uneven, y, { lambda: 0.01 });
  const weights = model.layers[0].weights.toArray();
  const shared = weights.map(([a, b, c]) => a + b + c);
  expect(length(shared) / length(weights.flat())).toBeLessThan(1e-6);
});
