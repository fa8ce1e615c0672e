import { accuracy, evaluate } from "@tenfold/classifier";
import { courseDigits, unseenDigits } from "@tenfold/datasets-digits";
import { Random, Tensor } from "@tenfold/tensor-core";
import { expect, test } from "vitest";
import { clouds } from "../../classifier/test/contract.js";
import { fitNetwork } from "../src/index.js";

test("the defaults learn XOR", async () => {
  const X = [
    [0, 0],
    [0, 1],
    [1, 0],
    [1, 1],
  ];
  const { model, status } = await fitNetwork(X, [0, 1, 1, 0]);
  expect(status).toBe("converged");
  expect(model.predict(X)).toEqual([0, 1, 1, 0]);
});

test("the defaults learn a ring from unscaled columns", async () => {
  const random = new Random(1);
  const points = Array.from({ length: 2000 }, () => [random.normal(), random.normal()]);
  const y = points.map(([a, b]) => (Math.hypot(a, b) < 1.2 ? "in" : "out"));
  const X = points.map(([a, b]) => [5e4 + 1e4 * a, b / 1e4]);
  const { model } = await fitNetwork(X.slice(0, 1500), y.slice(0, 1500));
  expect(accuracy(y.slice(1500), model.predict(X.slice(1500)))).toBeGreaterThan(0.97);
});

test("pixels from 0 to 255 are learnt as well as those from 0 to 1", async () => {
  const [train, unseen] = [await courseDigits(), await unseenDigits()];
  for (const factor of [1, 255]) {
    const scaled = ({ X }) =>
      new Tensor(
        X.data.map((x) => x * factor),
        X.shape,
      );
    const { model } = await fitNetwork(scaled(train), train.y, { hidden: [32], epochs: 10 });
    expect(accuracy(unseen.y, model.predict(scaled(unseen)))).toBeGreaterThan(0.87);
  }
});

test.each([74, 64])("a table of %i columns keeps its flags beside its amounts", async (columns) => {
  const random = new Random(1);
  const states = Array.from({ length: 1500 }, () => random.integer(columns - 24));
  const amount = () => (random.next() < 0.4 ? random.integer(5000) : 0);
  const X = states.map((state) =>
    Array.from({ length: columns }, (_, j) => (j < 24 ? amount() : Number(j - 24 === state))),
  );
  const y = states.map((state) => state % 2);
  const { model, status } = await fitNetwork(X.slice(0, 1200), y.slice(0, 1200), { solver: "adam" });
  expect(accuracy(y.slice(1200), model.predict(X.slice(1200)))).toBeGreaterThan(0.99);
  // Running out of epochs shows nothing about an optimum.
  expect(status).toBe("max-iterations");
});

test("a handful of digits does not magnify the pixels that they barely touch", async () => {
  const { X, y } = await courseDigits();
  for (const count of [10, 20, 50]) {
    const rows = Array.from({ length: count }, (_, i) => (i * 5000) / count);
    const { model } = await fitNetwork(
      X.selectRows(rows),
      rows.map((i) => y[i]),
      { hidden: [25], lambda: 0 },
    );
    expect(Math.max(...model.layers[0].weights.data.map(Math.abs))).toBeLessThan(20);
  }
});

test("early stopping and dropout each curb overfitting", async () => {
  const random = new Random(1);
  const withNoise = ({ X, y }) => ({
    X: X.map((row) => [...row, ...Array.from({ length: 20 }, () => random.normal())]),
    y,
  });
  const [train, unseen] = [withNoise(clouds([0, 1], 150, 1, 2)), withNoise(clouds([0, 1], 300, 2, 2))];
  const run = async (options) => {
    const fit = await fitNetwork(train.X, train.y, { hidden: [32], epochs: 100, batch: 32, ...options });
    return { ...fit, ...(await evaluate(fit.model, unseen.X, unseen.y)) };
  };
  const [plain, stopped, dropped] = [
    await run({}),
    await run({ earlyStopping: true }),
    await run({ dropout: 0.8 }),
  ];
  expect(stopped.iterations).toBeLessThan(50);
  expect(stopped.logLoss).toBeLessThan(0.8 * plain.logLoss);
  expect(dropped.logLoss).toBeLessThan(0.8 * plain.logLoss);
});

test("a diverging fit says so, and returns a finite model", async () => {
  const { X, y } = clouds([0, 1], 100);
  const { status, cost } = await fitNetwork(X, y, { learningRate: 1e30 });
  expect(status).toBe("not-finite");
  expect(cost).toBeLessThan(10);
});

test.each([
  [{ hidden: [0] }, "hidden must be"],
  [{ hidden: [1e5, 1e5] }, "the limit is"],
  [{ activation: "swish" }, "sigmoid, tanh, relu"],
  [{ solver: "lbfgs", dropout: 0.5 }, 'with dropout, solver must be "adam"'],
  [{ epochs: 0 }, "epochs must be"],
])("%j is refused", async (options, message) => {
  await expect(fitNetwork([[0], [1]], [0, 1], options)).rejects.toThrow(message);
});
