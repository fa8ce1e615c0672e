import { trainingSet } from "@tenfold/classifier";
import { withEngine } from "@tenfold/tensor-core";
import { expect, test } from "vitest";
import { fitLogistic } from "../src/index.js";
import { shrinkSteepest } from "../src/precondition/steepest.js";
import { loadProblem } from "../src/problem.js";
import { correlated, WIDE_PROBLEMS } from "./hard/wide.js";
import optima from "./hard/wide-answers.json";
import { costOf } from "./reference.js";

const dot = (a, b) => a.reduce((sum, value, j) => sum + value * b[j], 0);
const length = (a) => Math.sqrt(dot(a, a));

test.each([
  ["simd", "float64"],
  ["simd", "float32"],
  ["tfjs", "float32"],
])("on %s in %s, the shared factors shrink and other directions do not", (engine, dtype) =>
  withEngine({ engine, dtype }, (e) => {
    const { X, y, loadings, other } = correlated(80, 600, 3, 0.3);
    const set = trainingSet(X, y);
    const scaling = { shift: new Float64Array(600), scale: new Float64Array(600).fill(1) };
    const { preconditioner } = shrinkSteepest(
      loadProblem(e, set, scaling, { kind: "softmax", lambda: 0.01 }),
    );
    const rows = [...loadings, other].map((row) => Float64Array.of(0, ...row));
    const kept = rows.map((row) => Math.sqrt(dot(row, preconditioner([row], [0])[0])) / length(row));
    expect(Math.max(...kept.slice(0, 3))).toBeLessThan(0.1);
    expect(kept[3]).toBeNear(1, 0.02);
  }),
);

test.each([0, 1, 2])("wide problem %i reaches its optimum in few iterations", async (index) => {
  const { X, y, ...options } = WIDE_PROBLEMS[index]();
  const fit = await fitLogistic(X, y, options);
  expect(fit.status).toBe("converged");
  expect(costOf(fit.model, X, y, options) / optima[index]).toBeNear(1, 1e-4);
  expect(fit.iterations).toBeLessThan(60);
});

test.each([3, 4])("wide problem %i, of 9,000 flags, does not stop on a plateau", async (index) => {
  const { X, y, ...options } = WIDE_PROBLEMS[index]();
  const fit = await fitLogistic(X, y, options);
  expect(fit.status).toBe("converged");
  expect(costOf(fit.model, X, y, options) / optima[index]).toBeNear(1, 1e-5);
});

test("a long softmax fit leaves no weight that all classes share, which only adds to the penalty", async () => {
  const { X, y, other } = correlated(1200, 1030, 6, 1);
  const uneven = X.map((row) => row.map((x, j) => x * Math.exp(1.5 * other[j])));
  const { model } = await fitLogistic(uneven, y, { lambda: 0.01 });
  const weights = model.layers[0].weights.toArray();
  const shared = weights.map(([a, b, c]) => a + b + c);
  expect(length(shared) / length(weights.flat())).toBeLessThan(1e-6);
});
