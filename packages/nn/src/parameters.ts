// A network's parameters as one vector: layer after layer, each its bias and then the rows of W.
// This is the course's [Theta1(:); Theta2(:)].
import type { Layer } from "@tenfold/classifier";
import { toEngine, type DenseLayer } from "@tenfold/classifier/internal";
import {
  Tensor,
  type Activation,
  type Engine,
  type Matrix,
  type PackedWeights,
  type Random,
} from "@tenfold/tensor-core";

/** The number of units in each layer, from the inputs to the outputs. */
export type Sizes = readonly number[];

export function parameterCount(sizes: Sizes): number {
  return sizes.slice(1).reduce((count, units, l) => count + (sizes[l] + 1) * units, 0);
}

/** Each layer, as views of the vector. */
export function unroll(parameters: Float64Array, sizes: Sizes): Layer[] {
  let offset = 0;
  const take = (shape: number[]): Tensor<Float64Array> =>
    new Tensor(parameters.subarray(offset, (offset += shape.reduce((a, b) => a * b))), shape);
  return sizes.slice(1).map((units, l) => ({ bias: take([units]), weights: take([sizes[l], units]) }));
}

export function toLayers(e: Engine, parameters: Float64Array, sizes: Sizes): DenseLayer[] {
  return toEngine(e, unroll(parameters, sizes));
}

/** Reads layers into a vector. */
export function fromLayers(
  e: Engine,
  layers: readonly DenseLayer<Matrix | PackedWeights>[],
  sizes: Sizes,
  into: Float64Array = new Float64Array(parameterCount(sizes)),
): Float64Array {
  unroll(into, sizes).forEach(({ weights, bias }, l) => {
    e.read(layers[l].W, weights.data);
    e.read(layers[l].b, bias.data);
  });
  return into;
}

/** Σ aᵢbᵢ over the weights, biases left out. */
export function weightProduct(a: Float64Array, b: Float64Array, sizes: Sizes): number {
  let sum = 0;
  for (let l = 1, i = 0; l < sizes.length; l++) {
    i += sizes[l];
    for (const end = i + sizes[l - 1] * sizes[l]; i < end; i++) sum += a[i] * b[i];
  }
  return sum;
}

/** sums ← (sums + λ·W)/m, where a bias counts as a weight of 0. */
export function regularise(
  sums: Float64Array,
  theta: Float64Array,
  sizes: Sizes,
  lambda: number,
  m: number,
): Float64Array {
  for (let l = 1, i = 0; l < sizes.length; l++) {
    for (const end = i + sizes[l]; i < end; i++) sums[i] /= m;
    for (const end = i + sizes[l - 1] * sizes[l]; i < end; i++) sums[i] = (sums[i] + lambda * theta[i]) / m;
  }
  return sums;
}

/** The course's range for starting weights. */
export const COURSE_RANGE = 0.12;

/** Uniform in ±range. */
export function fillUniform(values: Float64Array, range: number, random: Random): Float64Array {
  for (let i = 0; i < values.length; i++) values[i] = random.uniform(-range, range);
  return values;
}

/** Weights that keep the signal's variance from layer to layer: He's between ReLU layers, else Glorot's. */
export function initialParameters(sizes: Sizes, activation: Activation, random: Random): Float64Array {
  const parameters = new Float64Array(parameterCount(sizes));
  unroll(parameters, sizes).forEach(({ weights }, l) => {
    const rectified = activation === "relu" && l > 0 && l < sizes.length - 2;
    fillUniform(weights.data, Math.sqrt(6 / (sizes[l] + (rectified ? 0 : sizes[l + 1]))), random);
  });
  return parameters;
}

/** The sizes of `count` networks side by side, which share their inputs and outputs. */
export function widened(sizes: Sizes, count: number): Sizes {
  return sizes.map((units, l) => (l === 0 || l === sizes.length - 1 ? units : count * units));
}

/** One network, whose scores are `factor` times the sum of these networks' scores. */
export function sideBySide(networks: readonly Float64Array[], sizes: Sizes, factor: number): Float64Array {
  const wide = widened(sizes, networks.length);
  const parameters = new Float64Array(parameterCount(wide));
  const layers = unroll(parameters, wide);
  networks.forEach((network, n) =>
    unroll(network, sizes).forEach(({ weights, bias }, l) => {
      const [inputs, units] = [sizes[l], sizes[l + 1]];
      const isLast = l === layers.length - 1;
      const [top, left, times] = [l === 0 ? 0 : n * inputs, isLast ? 0 : n * units, isLast ? factor : 1];
      const [from, to] = [weights.data, layers[l].weights.data];
      for (let k = 0; k < units; k++) layers[l].bias.data[left + k] += times * bias.data[k];
      for (let j = 0; j < inputs; j++) {
        const row = (top + j) * wide[l + 1] + left;
        for (let k = 0; k < units; k++) to[row + k] = times * from[j * units + k];
      }
    }),
  );
  return parameters;
}
