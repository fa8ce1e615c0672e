import { expect, test } from "vitest";
import { fitLogistic } from "../src/index.js";
import answers from "./hard/l1-answers.json";
import { L1_PROBLEMS } from "./hard/l1.js";
import { costOf } from "./reference.js";

const kept = ({ layers }) => layers[0].weights.data.filter((weight) => weight !== 0).length;

test.each([...L1_PROBLEMS.keys()])("L1 problem %i has scikit-learn's cost and zeros", async (index) => {
  const { X, y, ...options } = L1_PROBLEMS[index]();
  const { status, model, cost } = await fitLogistic(X, y, options);
  expect(status).toBe("converged");
  expect(costOf(model, X, y, options)).toBeNear(cost, 1e-12);
  expect(cost).toBeNear(answers[index].cost, 1e-7);
  expect(kept(model)).toBe(answers[index].kept);
});

test.each([0, 1, 2, 3, 7, 9])("L1 problem %i is converged only within its tolerance", async (index) => {
  const { X, y, ...options } = L1_PROBLEMS[index]();
  const statuses = new Set();
  for (const maxIterations of [1, 2, 3, 4, 6, 9, 14, 20, 200]) {
    const { status, cost } = await fitLogistic(X, y, { ...options, maxIterations, tolerance: 1e-3 });
    if (status === "converged") expect(cost / answers[index].cost).toBeLessThan(1 + 1e-3);
    statuses.add(status);
  }
  expect([...statuses]).toEqual(["max-iterations", "converged"]);
});

test("a strong penalty leaves only the intercept, and cross-validation walks past it", async () => {
  const { X, y } = L1_PROBLEMS[0]();
  const { model, status } = await fitLogistic(X, y, { l1Ratio: 1, lambda: 1e4 });
  expect([status, kept(model)]).toEqual(["converged", 0]);
  expect(model.probabilities([X[0]]).data[1]).toBeNear(y.filter(Boolean).length / y.length, 1e-6);
  expect((await fitLogistic(X, y, { l1Ratio: 1, lambda: "cv" })).lambda).toBeLessThan(10);
});

test("the tfjs engine reaches the same optimum", async () => {
  const { X, y, ...options } = L1_PROBLEMS[1]();
  const { status, cost } = await fitLogistic(X, y, { ...options, engine: "tfjs" });
  expect(status).toBe("converged");
  expect(cost).toBeNear(answers[1].cost, 1e-4);
});

test("refuses a ratio that is no share, and the course's solver", async () => {
  const fit = (options) => fitLogistic([[0], [1]], [0, 1], options);
  await expect(fit({ l1Ratio: 1.5 })).rejects.toThrow("l1Ratio must be from 0 to 1");
  await expect(fit({ l1Ratio: 1, solver: "fmincg" })).rejects.toThrow('solver must be "lbfgs"');
});
