import { readFileSync } from "node:fs";
import { accuracy } from "@tenfold/classifier";
import { hasTestData, testData } from "@tenfold/config/testing";
import { courseDigits } from "@tenfold/datasets-digits";
import { readMat } from "@tenfold/matfile";
import { Tensor } from "@tenfold/tensor-core";
import { expect, test } from "vitest";
import {
  checkNNGradients,
  fitNetwork,
  nnCostFunction,
  predict,
  randInitializeWeights,
  sigmoidGradient,
} from "../src/index.js";

const sines = (rows, columns, first, step) =>
  Tensor.fromColumnMajor(
    new Float64Array(rows * columns).map((_, i) => Math.sin(first + i * step)),
    [rows, columns],
  );

test("sigmoidGradient gives the course's values", () => {
  expect(sigmoidGradient(0)).toBe(0.25);
  expect(sigmoidGradient([1, -1, Infinity])).toBeNear([0.1966119332, 0.1966119332, 0], 1e-10);
});

test("predict gives the course's values", () => {
  expect(predict(sines(4, 3, 0, 0.5), sines(4, 5, 0, 0.3), sines(8, 2, 1, 1))).toEqual([
    4, 1, 1, 4, 4, 4, 4, 2,
  ]);
});

test("nnCostFunction gives the course's values", () => {
  const parameters = Array.from({ length: 18 }, (_, i) => (i + 1) / 10);
  const X = [
    [1, 2],
    [3, 4],
    [5, 6],
  ].map((row) => row.map(Math.cos));
  const { cost, gradient } = nnCostFunction(parameters, 2, 2, 4, X, [4, 2, 3], 4);
  expect(cost).toBeNear(19.47363652, 1e-9);
  expect(gradient.slice(0, 4)).toBeNear([0.7661383696, 0.979896866, 0.3724603841, 0.4974891244], 1e-9);
  expect(() => nnCostFunction(parameters.slice(1), 2, 2, 4, X, [4, 2, 3], 4)).toThrow("18 parameters");
});

test.each([
  [0, 2.10095057],
  [3, 2.146359815],
])("checkNNGradients passes at lambda %d", (lambda, J) => {
  const { relativeDifference, cost } = checkNNGradients(lambda);
  expect(relativeDifference).toBeLessThan(1e-9);
  expect(cost).toBeNear(J, 1e-8);
});

test("randInitializeWeights fills ±0.12", () => {
  const { shape, data } = randInitializeWeights(400, 25, 1);
  expect(shape).toEqual([25, 401]);
  expect([Math.min(...data), Math.max(...data)]).toBeNear([-0.12, 0.12], 1e-3);
  expect(randInitializeWeights(400, 25, 1).data).toEqual(data);
});

test.skipIf(!hasTestData)("the course's weights give its costs, gradients and accuracy", async () => {
  const { X, y } = await courseDigits();
  const { variables } = await readMat(readFileSync(testData("course/ex3weights.mat")));
  const thetas = ["Theta1", "Theta2"].map((wanted) => variables.find(({ name }) => name === wanted).tensor);
  const parameters = thetas.flatMap((theta) => [...theta.transpose().data]);
  for (const [lambda, J, norm] of [
    [0, 0.287629165161319, 0.018931547472482],
    [1, 0.383769859090923, 0.0129131286426215],
    [3, 0.576051246950133, 0.00376528352824102],
  ]) {
    const { cost, gradient } = nnCostFunction(parameters, 400, 25, 10, X, y, lambda);
    expect([cost, Math.hypot(...gradient)]).toBeNear([J, norm], 1e-13);
  }
  expect(accuracy(y, predict(...thetas, X))).toBe(0.9752);
});

test("exercise 4 trains to about 95%, on the course's own cost", async () => {
  const { X, y } = await courseDigits();
  const options = {
    hidden: [25],
    activation: "sigmoid",
    output: "sigmoid",
    solver: "fmincg",
    maxIterations: 50,
    lambda: 1,
  };
  const { model, cost } = await fitNetwork(X, y, options);
  expect(accuracy(y, model.predict(X))).toBeNear(0.955, 0.02);
  const parameters = model.layers.flatMap(({ weights, bias }) => [...bias.data, ...weights.data]);
  expect(nnCostFunction(parameters, 400, 25, 10, X, y, 1).cost).toBeNear(cost, 1e-12);
});
