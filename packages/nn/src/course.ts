// Exercise 4's functions, and exercise 3's predict, with the course's names and argument order. Labels run from 1.
import { courseLabels, fromThetas } from "@tenfold/classifier";
import { checkGradient } from "@tenfold/gradcheck";
import {
  Random,
  Tensor,
  toMatrix,
  toVector,
  withSimd,
  type EngineOptions,
  type TensorLike,
} from "@tenfold/tensor-core";
import { mapWithEngine } from "@tenfold/tensor-core/internal";
import { withTargets } from "./network-data.js";
import { evaluate } from "./objective.js";
import { COURSE_RANGE, fillUniform, parameterCount } from "./parameters.js";

/** g′(z) = g(z)·(1 − g(z)), of a number or of each entry. */
export function sigmoidGradient(z: number): number;
export function sigmoidGradient(z: TensorLike): Tensor;
export function sigmoidGradient(z: TensorLike): number | Tensor {
  return mapWithEngine(z, "sigmoidGradient: z", (e, Z) => {
    const minusZ = e.addScaled(e.zeros(Z.rows, Z.columns), -1, Z);
    // 1 − g(z) is g(−z), which keeps its digits where g(z) rounds to 1.
    return e.multiply(e.activate("sigmoid", Z), e.activate("sigmoid", minusZ));
  });
}

/** For each row of X, the label of the largest output. X has no column of ones. */
export function predict(Theta1: TensorLike, Theta2: TensorLike, X: TensorLike): number[] {
  return fromThetas([Theta1, Theta2]).predict(X);
}

/**
 * J and its gradient, for a network of sigmoid units whose parameters are [Theta1(:); Theta2(:); …].
 * `hidden` is one layer's size, or a list of them.
 */
export function nnCostFunction(
  parameters: TensorLike,
  inputs: number,
  hidden: number | readonly number[],
  K: number,
  X: TensorLike,
  y: TensorLike,
  lambda: number,
  { threads }: Pick<EngineOptions, "threads"> = {},
): { cost: number; gradient: Float64Array } {
  const examples = toMatrix(X, "nnCostFunction: X");
  const theta = new Float64Array(toVector(parameters, "nnCostFunction: the parameters").data);
  const labels = courseLabels(y, K, examples.rows, "nnCostFunction");
  const sizes = [inputs, hidden, K].flat();
  if (examples.columns !== inputs) {
    throw new RangeError(
      `nnCostFunction: X must have ${inputs} columns, and no column of ones, but has ${examples.columns}.`,
    );
  }
  if (theta.length !== parameterCount(sizes)) {
    throw new RangeError(
      `nnCostFunction: a ${sizes.join("-")} network has ${parameterCount(sizes)} parameters, biases included, but ${theta.length} were given.`,
    );
  }
  if (!(lambda >= 0)) throw new RangeError(`nnCostFunction: lambda must be 0 or more, but is ${lambda}.`);
  return withSimd({ threads }, (engine) => {
    // One pass over X would not repay packing it.
    const data = withTargets(engine, engine.matrix(examples), { labels }, K);
    return evaluate({ engine, sizes, activation: "sigmoid", output: "sigmoid", lambda, data }, theta);
  });
}

/** A layer's Theta, `outputs` × (1 + `inputs`), uniform in ±0.12. Without a seed, each call differs. */
export function randInitializeWeights(
  inputs: number,
  outputs: number,
  seed = Math.floor(Math.random() * 2 ** 32),
): Tensor<Float64Array> {
  const Theta = Tensor.zeros([outputs, inputs + 1]);
  fillUniform(Theta.data, COURSE_RANGE, new Random(seed));
  return Theta;
}

/** Checks backpropagation against central differences, on the course's 3-5-3 network. `cost` is its J. */
export function checkNNGradients(lambda = 0): ReturnType<typeof checkGradient> & { readonly cost: number } {
  const sines = (count: number): Float64Array => new Float64Array(count).map((_, i) => Math.sin(i + 1) / 10);
  const parameters = Float64Array.of(...sines(5 * 4), ...sines(3 * 6));
  const X = Tensor.fromColumnMajor(sines(5 * 3), [5, 3]);
  const J = (theta: Float64Array): ReturnType<typeof nnCostFunction> =>
    nnCostFunction(theta, 3, 5, 3, X, [2, 3, 1, 2, 3], lambda);
  const check = checkGradient(J, parameters, { step: 1e-4, names: { Theta1: [5, 4], Theta2: [3, 6] } });
  return { ...check, cost: J(parameters).cost };
}
