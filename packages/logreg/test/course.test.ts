import { accuracy } from "@tenfold/classifier";
import { courseDigits } from "@tenfold/datasets-digits";
import { Tensor } from "@tenfold/tensor-core";
import { expect, test } from "vitest";
import { lrCostFunction, oneVsAll, predictOneVsAll, sigmoid } from "../src/index.js";

const X = [1, 2, 3, 4, 5].map((i) => [1, i / 10, (i + 5) / 10, (i + 10) / 10]);

test("sigmoid takes numbers and arrays", () => {
  expect(sigmoid(0)).toBe(0.5);
  expect(
    sigmoid([
      [-1000, 1],
      [1000, 0],
    ]).toArray(),
  ).toBeNear([0, 0.7310585786300049, 1, 0.5], 1e-15);
  expect(sigmoid(Tensor.zeros([2, 3, 4])).shape).toEqual([2, 3, 4]);
});

test("lrCostFunction gives the course's values", () => {
  const { cost, gradient } = lrCostFunction([-2, -1, 1, 2], X, [1, 0, 1, 0, 1], 3);
  expect(cost).toBeNear(2.534819396, 1e-9);
  expect(gradient).toBeNear([0.1465613679, -0.5485584119, 0.7247222721, 1.398002956], 1e-9);
  expect(lrCostFunction([1000], [[1]], [0], 1).cost).toBe(1000);
});

test("the course's mistakes are named", async () => {
  expect(() => lrCostFunction([0, 0, 0, 0, 0], X, [1, 0, 1, 0, 1], 3)).toThrow("column of ones");
  expect(() => lrCostFunction([0, 0, 0, 0], X, [1, 2, 1, 0, 1], 3)).toThrow("is 2 in row 2");
  await expect(oneVsAll(X, [0, 1, 2, 3, 4], 10, 0.1)).rejects.toThrow("digit 0 the label 10");
});

test("oneVsAll and predictOneVsAll give the course's values", async () => {
  const allTheta = await oneVsAll(
    [1, 2, 3, 4].map((i) => [Math.sin(i)]),
    [1, 2, 2, 3],
    3,
    0.1,
  );
  expect(allTheta.shape).toEqual([3, 2]);
  expect(allTheta).toBeNear([-1.837886, 1.608643, -0.270479, 0.914496, -1.02833, -2.761452], 2e-6);
  expect(
    predictOneVsAll(
      [
        [1, -6, 3],
        [-2, 4, -3],
      ],
      [
        [1, 7],
        [4, 5],
        [7, 8],
        [1, 4],
      ],
    ),
  ).toEqual([1, 2, 2, 1]);
});

test("exercise 3 reaches about 94.9%", async () => {
  const { X, y } = await courseDigits();
  expect(accuracy(y, predictOneVsAll(await oneVsAll(X, y, 10, 0.1), X))).toBeNear(0.95, 0.005);
});
