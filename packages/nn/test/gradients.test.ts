import * as tf from "@tensorflow/tfjs";
import { ENGINES } from "@tenfold/config/testing";
import { assertGradient } from "@tenfold/gradcheck";
import { dropoutMask, Random, toTensor, withEngine, withSimd } from "@tenfold/tensor-core";
import { describe, expect, test } from "vitest";
import { AlongLine } from "../src/along-line.js";
import { MiniBatches } from "../src/mini-batches.js";
import { withTargets } from "../src/network-data.js";
import { evaluate } from "../src/objective.js";
import { fillUniform, fromLayers, parameterCount, unroll } from "../src/parameters.js";

const random = new Random(1);
const draw = (count) => fillUniform(new Float64Array(count), 1, random);
const X = toTensor(Array.from({ length: 7 }, () => draw(4)));
const set = {
  X,
  labels: Int32Array.of(0, 1, 2, 0, 1, 2, 0),
  weights: Float64Array.of(1, 2, 0.5, 1, 0, 3, 1.5),
};
const LAMBDA = 0.7;

const objectiveOf = (engine, network, data = set) => ({
  engine,
  ...network,
  lambda: LAMBDA,
  data: withTargets(engine, engine.examples(data.X), data, 3),
});

const networks = ["sigmoid", "tanh", "relu"].flatMap((activation) =>
  ["sigmoid", "softmax"].flatMap((output) =>
    [
      [4, 3],
      [4, 5, 3],
      [4, 6, 5, 2, 3],
    ].map((sizes) => ({ activation, output, sizes })),
  ),
);

/** J as tfjs sees it, written from the definitions. */
function definition({ activation, output }, tensors) {
  let Z = tf.tensor(Float32Array.from(X.data), X.shape);
  let squares = tf.scalar(0);
  for (let i = 0; i < tensors.length; i += 2) {
    Z = tf.matMul(i ? tf[activation](Z) : Z, tensors[i + 1]).add(tensors[i]);
    squares = squares.add(tensors[i + 1].square().sum());
  }
  const [Y, P] = [tf.oneHot(set.labels, 3).toFloat(), tf[output](Z)];
  const likelihood =
    output === "softmax" ? Y.mul(P.log()) : Y.mul(P.log()).add(tf.sub(1, Y).mul(tf.sub(1, P).log()));
  return likelihood
    .sum(1)
    .mul([...set.weights])
    .sum()
    .neg()
    .add(squares.mul(LAMBDA / 2))
    .div(9);
}

describe.each(networks)("$sizes with $activation and $output", (network) => {
  const theta = draw(parameterCount(network.sizes));
  const J = (x) => withSimd({}, (e) => evaluate(objectiveOf(e, network), x));

  test("agrees with finite differences", () => {
    expect(assertGradient(J, theta).relativeDifference).toBeLessThan(1e-8);
  });

  test("agrees with tfjs's autodiff, on every engine", async () => {
    const tensors = unroll(theta, network.sizes)
      .flatMap(({ bias, weights }) => [bias, weights])
      .map(({ data, shape }) => tf.tensor([...data], shape));
    const { value, grads } = tf.valueAndGrads((...variables) => definition(network, variables))(tensors);
    for (const options of ENGINES) {
      const { cost, gradient } = await withEngine(options, (e) => evaluate(objectiveOf(e, network), theta));
      expect([cost, gradient]).toBeNear(
        [value, ...grads].map((tensor) => tensor.dataSync()),
        1e-5,
      );
    }
  });

  test("is the same along a search line", () => {
    const direction = draw(theta.length);
    const there = J(theta.map((value, i) => value + 0.3 * direction[i]));
    withSimd({}, (e) => {
      const searched = new AlongLine(objectiveOf(e, network));
      expect(Object.values(searched.start([theta])[0])).toBeNear(Object.values(J(theta)), 1e-13);
      const [line] = searched.lines([{ problem: 0, point: theta, direction }]);
      const slope = there.gradient.reduce((sum, g, i) => sum + g * direction[i], 0);
      expect(Object.values(line(0.3))).toBeNear([there.cost, slope], 1e-13);
      line(2);
      expect(searched.advance([0.3])).toBeNear(there.gradient, 1e-13);
    });
  });
});

test("backpropagation follows the dropout mask", () => {
  const network = { sizes: [4, 6, 5, 3], activation: "tanh", output: "softmax" };
  const theta = draw(parameterCount(network.sizes));
  const J = (rate) => (x) =>
    withSimd({}, (e) => {
      const dropout = (A) => dropoutMask(e, A.rows, A.columns, rate, 1);
      return evaluate({ ...objectiveOf(e, network), dropout }, x);
    });
  expect(assertGradient(J(0.4), theta).relativeDifference).toBeLessThan(1e-8);
  expect(J(0.4)(theta).cost).not.toBeNear(J(0)(theta).cost, 1e-3);
});

// Sparse examples give the first layer packed weights, and a kernel that never stores their gradient.
describe.each(ENGINES)("on $engine in $dtype", ({ tolerance, ...options }) => {
  test.each([0.1, 1])("Adam's step follows J's gradient, for examples of density %f", (density) =>
    withEngine(options, (e) => {
      const network = { sizes: [60, 23, 5, 3], activation: "tanh", output: "softmax" };
      const rows = Int32Array.from({ length: 200 }, (_, i) => i);
      const data = {
        X: toTensor(Array.from(rows, () => draw(60).map((x) => (random.next() < density ? x : 0)))),
        labels: rows.map((i) => i % 3),
        weights: Float64Array.from(rows, (i) => 1 + (i % 4)),
      };
      const objective = objectiveOf(e, network, data);
      const start = draw(parameterCount(network.sizes));
      const batches = new MiniBatches({ objective, settings: { dropout: 0 } }, start);
      expect(batches.states[0].W.mean.kind).toBe(
        options.engine === "simd" && density < 1 ? "weights" : undefined,
      );
      batches.step(rows, undefined, 0.01);
      // After one step, the running mean is a tenth of the gradient.
      const means = batches.states.map(({ W, b }) => ({ W: W.mean, b: b.mean }));
      const stepped = fromLayers(e, means, network.sizes).map((mean) => 10 * mean);
      expect(stepped).toBeNear(evaluate(objective, start).gradient, tolerance / 10);
    }),
  );
});
