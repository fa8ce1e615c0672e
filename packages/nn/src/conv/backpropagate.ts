import type { Engine, Matrix } from "@tenfold/tensor-core";
import type { Stage } from "./architecture.js";
import type { Images, Moments } from "./images/images.js";
import { addBias, batchNorm, convolution, type NormParameters } from "./layers.js";
import type { ConvObjective } from "./objective.js";

/** A stage has two matrices of parameters: its filters, then a row holding β or the bias, followed by any γ. */
export const shapesOf = (stages: readonly Stage[]): [number, number][] =>
  stages.flatMap(({ rows, filters, norm }): [number, number][] => [
    [rows, filters],
    [1, norm ? 2 * filters : filters],
  ]);

export function normParameters(engine: Engine, row: Matrix, filters: number): NormParameters {
  const { data } = engine.read(row);
  return { beta: data.subarray(0, filters), gamma: data.subarray(filters) };
}

export interface Backpropagation {
  readonly losses: Float64Array;
  /** Of the finite losses' sum, by each matrix of parameters. */
  readonly gradients: Matrix[];
  /** Of the convolution's output, for each stage that normalises. */
  readonly moments: (Moments | undefined)[];
}

export function backpropagate(
  engine: Engine,
  stages: readonly Stage[],
  parameters: readonly Matrix[],
  X: Images,
  objective: ConvObjective,
): Backpropagation {
  let A = X;
  const passes = stages.map((stage, i) => {
    const linear = convolution(engine, A, parameters[2 * i], { ...stage, toInput: i > 0 });
    const row = normParameters(engine, parameters[2 * i + 1], stage.filters);
    const rest = stage.norm
      ? batchNorm(engine, linear.output, row, stage)
      : addBias(engine, linear.output, row.beta, stage);
    A = rest.output;
    return { linear, rest };
  });

  const { losses, gradient } = objective(engine, A);
  const gradients: Matrix[] = [];
  let dA = gradient;
  for (const { linear, rest } of passes.toReversed()) {
    const back = rest.backward(dA);
    // Memory that is freed at once is used again while it is still in the cache.
    for (const spent of [dA, rest.output.values, linear.output.values]) engine.release(spent);
    const { dW, dX = dA } = linear.backward(back.dX);
    engine.release(back.dX);
    gradients.unshift(
      dW,
      engine.matrix("dBias" in back ? back.dBias : Float64Array.of(...back.dBeta, ...back.dGamma)),
    );
    dA = dX;
  }
  return {
    losses,
    gradients,
    moments: passes.map(({ rest }) => ("moments" in rest ? rest.moments : undefined)),
  };
}
