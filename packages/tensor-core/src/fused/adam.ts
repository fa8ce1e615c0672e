import type { AdamState, AdamStep, Matrix, PackedExamples, PackedWeights } from "../backend.js";
import { asRows, type Engine } from "../engine.js";
import { Tensor } from "../tensor.js";
import type { TensorLike } from "../to-tensor.js";

/** Step `t` of Adam, from 1, with the correction for its means' start at zero folded into the rate. */
export function adamStep(t: number, options: Partial<AdamStep> & Pick<AdamStep, "rate">): AdamStep {
  const { beta1 = 0.9, beta2 = 0.999, epsilon = 1e-8, gradientScale = 1, penalty = 0 } = options;
  const rate = (options.rate * Math.sqrt(1 - beta2 ** t)) / (1 - beta1 ** t);
  return { rate, beta1, beta2, epsilon, gradientScale, penalty };
}

/** Copies parameters in, for Adam to start from. Weights that will multiply rows of X may be packed to suit them. */
export function adamState(e: Engine, values: TensorLike): AdamState;
export function adamState(
  e: Engine,
  values: TensorLike,
  X?: PackedExamples,
): AdamState<Matrix | PackedWeights>;
export function adamState(
  e: Engine,
  values: TensorLike,
  X?: PackedExamples,
): AdamState<Matrix | PackedWeights> {
  const start = asRows(values, "adamState: the input");
  const zeros = new Tensor(new Uint8Array(start.data.length), start.shape);
  const load = (part: Tensor): Matrix | PackedWeights => {
    const packed = X && e.backend.fastPaths?.packWeights?.(part, e.live(X, "examples"));
    return packed ? e.ownAs("weights", packed) : e.matrix(part);
  };
  return { parameters: load(start), mean: load(zeros), variance: load(zeros) };
}

/** A step of Adam with the gradient Aᵀ·δ, which packed weights never store. */
export function adamOnProduct(
  e: Engine,
  state: AdamState<Matrix | PackedWeights>,
  A: Matrix | PackedExamples,
  delta: Matrix,
  step: AdamStep,
): void {
  const { rows, columns, kind } = e.live(state.parameters, "weights");
  const { fastPaths } = e.backend;
  if (kind && A.kind && A.columns === rows && fastPaths?.adamOnProduct) {
    e.expect("adamOnProduct: δ", delta, e.live(A, "examples").rows, columns);
    fastPaths.adamOnProduct(state, A, delta, step);
  } else e.tidy(() => e.adam(state as AdamState, e.matmul(A, delta, { transposeA: true }), step));
}
