import { ENGINES } from "@tenfold/config/testing";
import { assertGradient } from "@tenfold/gradcheck";
import { Random, Tensor, withEngine } from "@tenfold/tensor-core";
import { describe, expect, it } from "vitest";
import { addBias, batchNorm, convolution, maxPool } from "../src/conv/index.js";

const SHAPE = { count: 2, height: 5, width: 5 };
const PIXELS = 50;

/** Checks the gradient of a random weighting of a layer's output, by its input and its `extra` parameters together. */
function checkLayer(engine, channels, extra, layer) {
  const random = new Random(3);
  const size = PIXELS * channels;
  // Distinct inputs keep pooling's ties further away than a float32 step.
  const start = [...random.permutation(size)].map((rank) => (rank - size / 2 + 0.5) / 25);
  for (let i = 0; i < extra; i++) start.push((i % 2 ? -1 : 1) * random.uniform(0.5, 1));
  const weights = Float64Array.from({ length: 8 * PIXELS }, () => random.normal());
  const f = (x) =>
    engine.tidy(() => {
      const X = { ...SHAPE, values: engine.matrix(new Tensor(x.slice(0, size), [PIXELS, channels])) };
      const { output, backward } = layer(X, x.slice(size));
      const { rows, columns } = output.values;
      const R = engine.matrix(new Tensor(weights.slice(0, rows * columns), [rows, columns]));
      const { dX, dW, dBias = [], dGamma = [], dBeta = [] } = backward(R);
      const gradient = [
        ...engine.read(dX).data,
        ...(dW ? engine.read(dW).data : []),
        ...dGamma,
        ...dBeta,
        ...dBias,
      ];
      return { cost: engine.dot(output.values, R), gradient: gradient.slice(0, x.length) };
    });
  const precision = engine.dtype === "float32" ? 2e-6 : undefined;
  assertGradient(f, start, { precision, directions: engine.name === "tfjs" ? 6 : undefined });
}

describe.each(ENGINES)("convolutional layers on $engine $dtype", (options) => {
  it.each([
    [4, { kernel: [3, 3] }],
    [4, { kernel: [2, 5], padding: [0, 2] }],
    [1, { kernel: [5, 4], stride: [2, 3] }],
  ])("convolution of %i channels with %j passes gradcheck", (channels, window) =>
    withEngine(options, (engine) => {
      const rows = window.kernel[0] * window.kernel[1] * channels;
      checkLayer(engine, channels, rows * 4, (X, w) =>
        convolution(engine, X, engine.matrix(new Tensor(w, [rows, 4])), window),
      );
    }),
  );

  it.each([[[2, 2]], [[2, 1]], [[1, 3]]])("max pooling by %j passes gradcheck", (pool) =>
    withEngine(options, (engine) => checkLayer(engine, 3, 0, (X) => maxPool(engine, X, pool))),
  );

  it.each([{}, { relu: true, pool: [2, 2] }])(
    "a bias and batch normalisation, with %j, pass gradcheck",
    (after) =>
      withEngine(options, (engine) => {
        checkLayer(engine, 5, 5, (X, bias) => addBias(engine, X, bias, after));
        checkLayer(engine, 5, 10, (X, p) =>
          batchNorm(engine, X, { gamma: p.slice(0, 5), beta: p.slice(5) }, after),
        );
      }),
  );

  it("batch normalisation gives each channel the mean β and the deviation γ", () =>
    withEngine(options, (engine) => {
      const X = {
        values: engine.matrix([
          [10, 0.1],
          [30, 0.1],
        ]),
        count: 2,
        height: 1,
        width: 1,
      };
      const { output } = batchNorm(engine, X, { gamma: [3, 1], beta: [1, 0] });
      expect(engine.read(output.values).data).toBeNear([-2, 0, 4, 0], 1e-5);
      expect(() => batchNorm(engine, X, { gamma: [3], beta: [1, 0] })).toThrow(
        "gamma and beta need 2 values",
      );
    }));
});
