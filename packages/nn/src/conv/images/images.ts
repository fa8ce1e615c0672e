import type { Matrix } from "@tenfold/tensor-core";

/** A height, then a width. */
export type Pair = readonly [number, number];

export interface ImageShape {
  readonly count: number;
  readonly height: number;
  readonly width: number;
}

/** Images of one size. `values` has a row for each pixel, by image, then row, and a column for each channel. */
export interface Images extends ImageShape {
  readonly values: Matrix;
}

/** How filters slide over an image. `padding` zeros are added on both sides of each axis. */
export interface Window {
  readonly kernel: Pair;
  readonly stride: Pair;
  readonly padding: Pair;
}

/** Filters as an engine's convolution wants them. They serve any image, and best those of the height they were for. */
export interface Filters {
  readonly prepared: Matrix;
  readonly window: Window;
  readonly inputs: number;
  readonly outputs: number;
  readonly height: number;
}

/** maxPool(relu(scale·Z + shift)), with a scale and a shift for each channel. Pixels past the last window are dropped. */
export interface Rectifier {
  readonly scale: ArrayLike<number>;
  readonly shift: ArrayLike<number>;
  readonly relu: boolean;
  readonly pool: Pair;
}

/** A pass through a rectifier, from Z to A, and the gradient that has come back to A. */
export interface RectifierPass {
  readonly rectifier: Rectifier;
  readonly Z: Images;
  readonly A: Matrix;
  readonly dA: Matrix;
}

/** slope·Z + offset, with a slope and an offset for each channel. */
export interface ChannelLine {
  readonly slope: ArrayLike<number>;
  readonly offset: ArrayLike<number>;
}

export interface Moments {
  readonly mean: Float64Array;
  readonly variance: Float64Array;
}

/** The arithmetic behind operations.ts, which documents each operation, checks its shapes and owns its result. */
export interface ImageBackend {
  prepareFilters(W: Matrix, filters: Omit<Filters, "prepared">): Matrix;
  convolve(X: Images, filters: Filters): Matrix;
  convolveBack(
    X: Images,
    W: Matrix,
    window: Window,
    dY: Matrix,
    toInput: boolean,
  ): { dW: Matrix; dX?: Matrix };
  channelMoments(Z: Matrix): Moments;
  rectify(Z: Images, rectifier: Rectifier): Matrix;
  rectifierSums(pass: RectifierPass): [Float64Array, Float64Array];
  rectifyBack(pass: RectifierPass, plus: ChannelLine): Matrix;
}

/** The number of places that a window takes along an axis: 0 down, 1 across. */
export function places(size: number, { kernel, stride, padding }: Window, axis: 0 | 1): number {
  return Math.floor((size + 2 * padding[axis] - kernel[axis]) / stride[axis]) + 1;
}

/** The shape of what comes from sliding a window over images. */
export function slidShape({ count, height, width }: ImageShape, window: Window): ImageShape {
  return { count, height: places(height, window, 0), width: places(width, window, 1) };
}

export const poolWindow = (pool: Pair): Window => ({ kernel: pool, stride: pool, padding: [0, 0] });

export const pixelsOf = ({ count, height, width }: ImageShape): number => count * height * width;
