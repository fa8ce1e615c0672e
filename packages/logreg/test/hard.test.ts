import { expect, test } from "vitest";
import { fitLogistic } from "../src/index.js";
import answers from "./hard/answers.json";
import { hardProblem, PROBLEM_COUNT } from "./hard/problems.js";
import { costOf } from "./reference.js";

test.each(Array.from({ length: PROBLEM_COUNT }, (_, seed) => seed))("hard problem %i", async (seed) => {
  const { X, y, twist, ...options } = hardProblem(seed);
  const { status, model } = await fitLogistic(X, y, options);
  const optimum = answers[seed];
  expect(status, twist).toBe(optimum === null ? "no-optimum" : "converged");
  if (optimum !== null) expect(costOf(model, X, y, options) / optimum, twist).toBeNear(1, 1e-4);
});
