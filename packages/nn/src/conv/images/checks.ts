import type { Engine } from "@tenfold/tensor-core";
import {
  pixelsOf,
  poolWindow,
  slidShape,
  type Images,
  type ImageShape,
  type Pair,
  type Rectifier,
  type RectifierPass,
  type Window,
} from "./images.js";

/** Keeps the kernels' 32-bit coordinates from overflowing. */
const MAX_WINDOW = 4096;

const whole = (value: number, least: number): boolean => Number.isInteger(value) && value >= least;

function checkPair(name: string, what: string, pair: Pair, least: number): void {
  if (pair?.length !== 2 || !pair.every((size) => whole(size, least) && size <= MAX_WINDOW)) {
    const wanted = `[height, width], in whole numbers from ${least} to ${MAX_WINDOW}`;
    throw new RangeError(`${name}: the ${what} must be ${wanted}, but is ${JSON.stringify(pair)}.`);
  }
}

export function checkWindow(name: string, { kernel, stride, padding }: Window): void {
  checkPair(name, "kernel", kernel, 1);
  checkPair(name, "stride", stride, 1);
  checkPair(name, "padding", padding, 0);
}

export function checkImages(engine: Engine, name: string, X: Images, channels = X.values.columns): void {
  const { count, height, width } = X;
  if (!(whole(count, 1) && whole(height, 1) && whole(width, 1) && channels > 0)) {
    const shape = [count, height, width, channels].join("×");
    throw new RangeError(
      `${name}: count, height, width and channels must be whole numbers from 1, but are ${shape}.`,
    );
  }
  engine.expect(`${name}: the matrix of pixels by channels`, X.values, pixelsOf(X), channels);
}

/** Returns the shape of the result. */
export function checkSlide(name: string, X: ImageShape, window: Window): ImageShape {
  checkWindow(name, window);
  const shape = slidShape(X, window);
  if (shape.height < 1 || shape.width < 1) {
    const padded = `${X.height + 2 * window.padding[0]}×${X.width + 2 * window.padding[1]}`;
    throw new RangeError(`${name}: a ${window.kernel.join("×")} window does not fit in ${padded} pixels.`);
  }
  return shape;
}

export function checkChannels(
  name: string,
  channels: number,
  vectors: Record<string, ArrayLike<number>>,
): void {
  for (const [what, { length }] of Object.entries(vectors)) {
    if (length !== channels) {
      throw new RangeError(
        `${name}: the ${what} needs ${channels} values, one a channel, but has ${length}.`,
      );
    }
  }
}

/** Returns the shape of the result. */
export function checkRectifier(
  engine: Engine,
  name: string,
  Z: Images,
  { scale, shift, pool }: Rectifier,
): ImageShape {
  checkImages(engine, name, Z);
  checkChannels(name, Z.values.columns, { scale, shift });
  return checkPool(name, Z, pool);
}

/** Returns the shape of the result. */
export function checkPool(name: string, Z: ImageShape, pool: Pair): ImageShape {
  checkPair(name, "pool", pool, 1);
  return checkSlide(name, Z, poolWindow(pool));
}

export function checkPass(engine: Engine, name: string, { rectifier, Z, A, dA }: RectifierPass): void {
  const pixels = pixelsOf(checkRectifier(engine, name, Z, rectifier));
  engine.expect(`${name}: A`, A, pixels, Z.values.columns);
  engine.expect(`${name}: dA`, dA, pixels, Z.values.columns);
}
