// The operations that convolutional layers are written in. Filters W have a row for each (y, x, input channel) of
// the window, and a column for each output channel.
import type { Engine, Matrix } from "@tenfold/tensor-core";
import { SimdBackend, type TfjsBackend } from "@tenfold/tensor-core/internal";
import { checkChannels, checkImages, checkPass, checkRectifier, checkSlide, checkWindow } from "./checks.js";
import {
  pixelsOf,
  type ChannelLine,
  type Filters,
  type ImageBackend,
  type Images,
  type Moments,
  type Rectifier,
  type RectifierPass,
  type Window,
} from "./images.js";
import { SimdImages } from "./simd-images.js";
import { TfjsImages } from "./tfjs-images.js";

const backendOf = ({ backend }: Engine): ImageBackend =>
  backend instanceof SimdBackend ? new SimdImages(backend) : new TfjsImages(backend as TfjsBackend);

/** Readies W for `convolve`, on images of about this height. Release the result's `prepared` to free it. */
export function prepareFilters(engine: Engine, W: Matrix, window: Window, height: number): Filters {
  checkWindow("prepareFilters", window);
  const inputs = engine.live(W).rows / (window.kernel[0] * window.kernel[1]);
  if (!Number.isInteger(inputs) || inputs === 0 || W.columns === 0) {
    throw new RangeError(
      `prepareFilters: ${W.rows}×${W.columns} is not a set of ${window.kernel.join("×")} filters.`,
    );
  }
  const filters = { window, inputs, outputs: W.columns, height };
  return { ...filters, prepared: engine.own(backendOf(engine).prepareFilters(W, filters)) };
}

/** Y = X ⋆ W: each filter's dot product with each window of X. */
export function convolve(engine: Engine, X: Images, filters: Filters): Images {
  checkImages(engine, "convolve", X, filters.inputs);
  engine.live(filters.prepared);
  const shape = checkSlide("convolve", X, filters.window);
  return { ...shape, values: engine.own(backendOf(engine).convolve(X, filters)) };
}

/** The gradients by W and, unless `toInput` is false, by X, given the gradient by Y = X ⋆ W. They share their work. */
export function convolveBack(
  engine: Engine,
  { X, W, window, toInput = true }: { X: Images; W: Matrix; window: Window; toInput?: boolean },
  dY: Matrix,
): { dW: Matrix; dX?: Matrix } {
  checkImages(engine, "convolveBack", X);
  const shape = checkSlide("convolveBack", X, window);
  engine.expect("convolveBack: W", W, window.kernel[0] * window.kernel[1] * X.values.columns, W.columns);
  engine.expect("convolveBack: dY", dY, pixelsOf(shape), W.columns);
  const { dW, dX } = backendOf(engine).convolveBack(X, W, window, dY, toInput);
  return { dW: engine.own(dW), dX: dX && engine.own(dX) };
}

/** The mean of each channel, and the mean of its squared deviations. */
export function channelMoments(engine: Engine, Z: Images): Moments {
  checkImages(engine, "channelMoments", Z);
  return backendOf(engine).channelMoments(Z.values);
}

/** A = maxPool(relu(scale·Z + shift)). */
export function rectify(engine: Engine, Z: Images, rectifier: Rectifier): Images {
  const shape = checkRectifier(engine, "rectify", Z, rectifier);
  return { ...shape, values: engine.own(backendOf(engine).rectify(Z, rectifier)) };
}

/**
 * Σδ and Σδ∘Z for each channel, which are the gradients by shift and by scale. δ is the gradient by scale·Z + shift:
 * dA at the first largest pixel of each window, unless ReLU stopped it, and 0 elsewhere.
 */
export function rectifierSums(engine: Engine, pass: RectifierPass): [Float64Array, Float64Array] {
  checkPass(engine, "rectifierSums", pass);
  return backendOf(engine).rectifierSums(pass);
}

/** scale·δ, which is the gradient by Z, plus a linear function of Z. */
export function rectifyBack(engine: Engine, pass: RectifierPass, plus?: ChannelLine): Matrix {
  checkPass(engine, "rectifyBack", pass);
  const none = new Float64Array(pass.A.columns);
  const { slope = none, offset = none } = plus ?? {};
  checkChannels("rectifyBack", pass.Z.values.columns, { slope, offset });
  return engine.own(backendOf(engine).rectifyBack(pass, { slope, offset }));
}
