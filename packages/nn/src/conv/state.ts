import { Random, type FloatArray } from "@tenfold/tensor-core";
import type { Stage } from "./architecture.js";
import { join } from "./flat-arrays.js";

/** All that training needs to carry on exactly. Each array runs through the layers in order. */
export interface ConvState<Flat extends FloatArray = FloatArray> {
  readonly steps: number;
  /** A layer's filters, then β or its bias, then any γ. */
  readonly parameters: Flat;
  /** Adam's running means of the gradient and of its square, laid out as the parameters are. */
  readonly mean: Flat;
  readonly variance: Flat;
  /** A layer's running means, then its running variances, one for each filter. */
  readonly statistics: Flat;
}

const filled = (length: number, value: number): Float64Array => new Float64Array(length).fill(value);

/** Filters start with a variance that keeps the signal's size through a ReLU (He and others, 2015). */
export function initialState(stages: readonly Stage[], seed: number): ConvState {
  const random = new Random(seed);
  const parameters = join(
    Float64Array,
    stages.flatMap(({ rows, filters, norm, relu }) => [
      filled(rows * filters, 0).map(() => random.normal(0, Math.sqrt((relu ? 2 : 1) / rows))),
      filled(filters, 0),
      filled(norm ? filters : 0, 1),
    ]),
  );
  const statistics = stages.flatMap(({ filters }) => [filled(filters, 0), filled(filters, 1)]);
  const zeros = filled(parameters.length, 0);
  return { steps: 0, parameters, mean: zeros, variance: zeros, statistics: join(Float64Array, statistics) };
}
