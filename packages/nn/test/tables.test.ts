import { accuracy, evaluate } from "@tenfold/classifier";
import { courseDigits } from "@tenfold/datasets-digits";
import { Random, Tensor, toTensor } from "@tenfold/tensor-core";
import { expect, test } from "vitest";
import { clouds } from "../../classifier/test/contract.js";
import { embed } from "../src/embedding.js";
import { fitNetwork } from "../src/index.js";
import { initialParameters, sideBySide, unroll, widened } from "../src/parameters.js";

/** Training rows and unseen ones, each drawn as [row, label]. */
function tables(rows, draw) {
  const random = new Random(1);
  return [rows, 2000].map((length) => {
    const drawn = Array.from({ length }, () => draw(random));
    return { X: drawn.map(([row]) => row), y: drawn.map(([, label]) => label) };
  });
}

const scores = (layers, row) =>
  layers.reduce(
    (inputs, { weights, bias }, l) =>
      Array.from(bias.data, (b, k) =>
        inputs.reduce((sum, x, j) => sum + (l > 0 ? Math.max(0, x) : x) * weights.get(j, k), b),
      ),
    row,
  );

const widths = ({ model }) => model.layers.map(({ bias }) => bias.rows);

test("the defaults do not overfit a small, noisy table", async () => {
  // At best, 75% are right, with a log loss of 0.51.
  const [train, unseen] = tables(300, (random) => {
    const row = Array.from({ length: 8 }, () => random.normal());
    return [row, Number(row[0] + random.normal() > 0)];
  });
  const { model, status } = await fitNetwork(train.X, train.y);
  const result = await evaluate(model, unseen.X, unseen.y);
  expect(result.accuracy).toBeGreaterThan(0.72);
  expect(result.logLoss).toBeLessThan(0.56);
  expect(status).toBe("converged");
});

test("the defaults learn steps in a column that has outliers", async () => {
  const [train, unseen] = tables(600, (random) => {
    const age = random.uniform(20, 80);
    return [[random.next() < 0.02 ? 999_999 : age, random.normal()], Math.floor(age / 20) % 2];
  });
  const { model } = await fitNetwork(train.X, train.y);
  expect(accuracy(unseen.y, model.predict(unseen.X))).toBeGreaterThan(0.95);
});

test("a table too wide for ramps gets narrow networks on its own columns", async () => {
  const columns = 6000;
  const [train, unseen] = tables(300, (random) => {
    const word = random.integer(20);
    return [[word, 20 + random.integer(columns - 20)], word % 2];
  });
  const sparse = ({ X }) => ({
    indices: X.flat(),
    data: X.flat().fill(1),
    indptr: [0, ...X.map((_, i) => 2 * i + 2)],
    shape: [X.length, columns],
  });
  const controller = new AbortController();
  const onProgress = ({ iteration }) => iteration === 10 && controller.abort();
  const fit = await fitNetwork(sparse(train), train.y, { onProgress, signal: controller.signal });
  expect(widths(fit)).toEqual([80, 2]);
  expect(accuracy(unseen.y, fit.model.predict(sparse(unseen)))).toBeGreaterThan(0.99);
});

test("pictures, a handful of rows and any given design get one plain network", async () => {
  const signal = AbortSignal.abort();
  const [digits, table, handful] = [await courseDigits(), clouds([0, 1], 25), clouds([0, 1], 24)];
  expect(widths(await fitNetwork(table.X, table.y, { signal }))).toHaveLength(3);
  expect(widths(await fitNetwork(digits.X, digits.y, { signal }))).toEqual([100, 10]);
  expect(widths(await fitNetwork(handful.X, handful.y, { signal }))).toEqual([100, 2]);
  for (const design of [{ lambda: 0 }, { epochs: 3 }, { activation: "relu" }])
    expect(widths(await fitNetwork(table.X, table.y, { signal, ...design }))).toEqual([100, 2]);
});

test("the model's ReLU units give the ramps that it was trained on", () => {
  const [{ X }] = tables(400, (random) => [
    [
      1.7e9 + random.integer(1000),
      random.next() < 0.5 ? -2 : 5,
      7,
      random.next() < 0.95 ? 0 : random.integer(9999),
      random.next() < 0.95 ? 1e-30 * random.next() : random.next(),
      random.next() < 0.95 ? random.normal() : -3.4e38,
    ],
  ]);
  const embedding = embed(toTensor(X));
  const { columns } = embedding.X;
  const identity = Tensor.zeros([columns, columns]);
  for (let r = 0; r < columns; r++) identity.data[r * columns + r] = 1;
  const layers = embedding.onColumns({ weights: identity, bias: Tensor.zeros([columns]) });
  expect(X.map((row) => scores(layers, row))).toBeNear(embedding.X.toArray(), 1e-5);
});

test("networks side by side give the sum of their scores", () => {
  const [random, sizes, row] = [new Random(1), [3, 4, 5, 2], [0.5, -1, 2]];
  const networks = [0, 1].map(() => initialParameters(sizes, "relu", random).map((w) => w + 0.1));
  const [a, b] = networks.map((network) => scores(unroll(network, sizes), row));
  expect(scores(unroll(sideBySide(networks, sizes, 0.3), widened(sizes, 2)), row)).toBeNear(
    a.map((score, k) => 0.3 * (score + b[k])),
    1e-12,
  );
});
