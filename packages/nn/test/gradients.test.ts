import * as tf from "@tensorflow/tfjs";
import { ENGINES } from "@tenfold/config/testing";
import { assertGradient } from "@tenfold/gradcheck";
import { Random, toTensor, withEngine, withSimd } from "@tenfold/tensor-core";
import { describe, expect, test } from "vitest";
import { backpropagate } from "../src/backpropagation.js";
import { loadData } from "../src/network-data.js";
import { NetworkProblem } from "../src/network-problem.js";
import { fillUniform, parameterCount, toLayers, unroll } from "../src/parameters.js";

const random = new Random(1);
const draw = (count) => fillUniform(new Float64Array(count), 1, random);
const X = toTensor(Array.from({ length: 7 }, () => draw(4)));
const set = {
  X,
  labels: Int32Array.of(0, 1, 2, 0, 1, 2, 0),
  weights: Float64Array.of(1, 2, 0.5, 1, 0, 3, 1.5),
};
const LAMBDA = 0.7;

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
  const problem = (e) => new NetworkProblem(e, network, loadData(e, set, network), LAMBDA);
  const J = (x) => withSimd({}, (e) => problem(e).start([x])[0]);

  test("agrees with finite differences", () => {
    expect(assertGradient(J, theta).relativeDifference).toBeLessThan(1e-8);
  });

  test("agrees with tfjs's autodiff, on every engine", async () => {
    const tensors = unroll(theta, network.sizes)
      .flatMap(({ bias, weights }) => [bias, weights])
      .map(({ data, shape }) => tf.tensor([...data], shape));
    const { value, grads } = tf.valueAndGrads((...variables) => definition(network, variables))(tensors);
    for (const options of ENGINES) {
      const { cost, gradient } = await withEngine(options, (e) => problem(e).start([theta])[0]);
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
      const searched = problem(e);
      searched.start([theta]);
      const [line] = searched.lines([{ problem: 0, point: theta, direction }]);
      const slope = there.gradient.reduce((sum, g, i) => sum + g * direction[i], 0);
      expect(Object.values(line(0.3))).toBeNear([there.cost, slope], 1e-13);
      line(2);
      expect(searched.advance([0.3])).toBeNear(there.gradient, 1e-13);
    });
  });
});

test("backpropagation follows the dropout mask", () => {
  const sizes = [4, 6, 5, 3];
  const theta = draw(parameterCount(sizes));
  const loss = (Z1) =>
    withSimd({}, (e) => {
      const units = {
        activation: "tanh",
        output: "softmax",
        dropout: (A) => e.dropoutMask(A.rows, A.columns, 0.4, 1),
      };
      const upper = toLayers(e, theta, sizes).slice(1);
      const pass = backpropagate(
        e,
        units,
        e.matrix({ data: Z1, shape: [7, 6] }),
        upper,
        loadData(e, set, { sizes }),
      );
      return { cost: pass.loss, gradient: e.read(pass.delta).data };
    });
  expect(assertGradient(loss, draw(42)).analytic).toContain(0);
});
