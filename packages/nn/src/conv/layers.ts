// Each layer returns its output with a `backward` that takes the gradient by that output. dX is ∂loss/∂X.
import type { Engine, Matrix } from "@tenfold/tensor-core";
import type { Images, Moments, Pair, Window } from "./images/images.js";
import {
  channelMoments,
  convolve,
  convolveBack,
  prepareFilters,
  rectifierSums,
  rectify,
  rectifyBack,
} from "./images/operations.js";

export interface Pass<Gradients> {
  readonly output: Images;
  backward(upstream: Matrix): Gradients;
}

/** Sizes are [height, width]. */
export interface ConvolutionOptions {
  readonly kernel: Pair;
  /** Default [1, 1]. */
  readonly stride?: Pair;
  /** Zeros on each side. The default keeps the image's size when the kernel is odd and the stride is 1. */
  readonly padding?: Pair;
}

/** What follows a scale and a shift, in the same pass over the pixels. */
export interface ActivationOptions {
  /** Default false. */
  readonly relu?: boolean;
  /** The size of the windows of max pooling, which do not overlap. Default [1, 1]. */
  readonly pool?: Pair;
}

/** Keeps a channel that never varies from dividing by zero. */
const EPSILON = 1e-5;

export function windowOf({ kernel, stride = [1, 1], padding }: ConvolutionOptions): Window {
  return { kernel, stride, padding: padding ?? [(kernel[0] - 1) >> 1, (kernel[1] - 1) >> 1] };
}

/**
 * Y[n, y, x, o] = Σ X[n, y·stride + i − padding, x·stride + j − padding, c] · W[(i, j, c), o].
 * dW sums each window of X times its dY; dX spreads each dY over its window, through W. A first layer needs no dX.
 */
export function convolution(
  engine: Engine,
  X: Images,
  W: Matrix,
  options: ConvolutionOptions & { toInput?: boolean },
): Pass<{ dW: Matrix; dX?: Matrix }> {
  const window = windowOf(options);
  const filters = prepareFilters(engine, W, window, X.height);
  const output = convolve(engine, X, filters);
  engine.release(filters.prepared);
  return { output, backward: (dY) => convolveBack(engine, { X, W, window, toInput: options.toInput }, dY) };
}

/** The largest value in each window, whose pixel then takes all of the window's gradient. */
export function maxPool(engine: Engine, X: Images, pool: Pair): Pass<{ dX: Matrix }> {
  return addBias(engine, X, new Float64Array(X.values.columns), { pool });
}

/** X + bias for each channel. With δ the gradient by that sum, dX = δ and dBias = Σδ. */
export function addBias(
  engine: Engine,
  X: Images,
  bias: ArrayLike<number>,
  { relu = false, pool = [1, 1] }: ActivationOptions = {},
): Pass<{ dX: Matrix; dBias: Float64Array }> {
  const rectifier = { scale: new Float64Array(X.values.columns).fill(1), shift: bias, relu, pool };
  const output = rectify(engine, X, rectifier);
  const backward = (dA: Matrix): { dX: Matrix; dBias: Float64Array } => {
    const pass = { rectifier, Z: X, A: output.values, dA };
    return { dX: rectifyBack(engine, pass), dBias: rectifierSums(engine, pass)[0] };
  };
  return { output, backward };
}

/** The γ and β of batch normalisation, one of each for a channel. */
export interface NormParameters {
  readonly gamma: ArrayLike<number>;
  readonly beta: ArrayLike<number>;
}

/** γ·(x − μ)/σ + β as scale·x + shift. */
export function normalisation(
  { gamma, beta }: NormParameters,
  { mean, variance }: Moments,
): Record<"sigma" | "scale" | "shift", Float64Array> {
  if (gamma.length !== mean.length || beta.length !== mean.length) {
    const given = `${gamma.length} and ${beta.length}`;
    throw new RangeError(
      `batchNorm: gamma and beta need ${mean.length} values, one a channel, but have ${given}.`,
    );
  }
  const sigma = variance.map((v) => Math.sqrt(v + EPSILON));
  const scale = sigma.map((_, c) => gamma[c] / sigma[c]);
  return { sigma, scale, shift: scale.map((_, c) => beta[c] - scale[c] * mean[c]) };
}

/**
 * Batch normalisation (Ioffe and Szegedy, 2015): γ·x̂ + β, where x̂ = (x − μ)/σ over the m pixels of each channel.
 * With δ the gradient by that, dβ = Σδ, dγ = Σδ·x̂, and dx = γ/σ · (δ − dβ/m − x̂·dγ/m).
 */
export function batchNorm(
  engine: Engine,
  X: Images,
  parameters: NormParameters,
  { relu = false, pool = [1, 1] }: ActivationOptions = {},
): Pass<{ dX: Matrix; dGamma: Float64Array; dBeta: Float64Array }> & { moments: Moments } {
  const m = X.values.rows;
  const moments = channelMoments(engine, X);
  const { mean } = moments;
  const { sigma, scale, shift } = normalisation(parameters, moments);
  const rectifier = { scale, shift, relu, pool };
  const output = rectify(engine, X, rectifier);
  const backward = (dA: Matrix): { dX: Matrix; dGamma: Float64Array; dBeta: Float64Array } => {
    const pass = { rectifier, Z: X, A: output.values, dA };
    const [dBeta, sumDeltaX] = rectifierSums(engine, pass);
    const dGamma = sigma.map((_, c) => (sumDeltaX[c] - mean[c] * dBeta[c]) / sigma[c]);
    const slope = sigma.map((_, c) => (-scale[c] * dGamma[c]) / (m * sigma[c]));
    const offset = sigma.map((_, c) => (-scale[c] * dBeta[c]) / m - slope[c] * mean[c]);
    return { dX: rectifyBack(engine, pass, { slope, offset }), dGamma, dBeta };
  };
  return { output, moments, backward };
}
