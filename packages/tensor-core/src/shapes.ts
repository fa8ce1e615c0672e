import type { NumericArray } from "./dtypes.js";

export type Shape = readonly number[];

/** Values stored by rows, and their shape: what a `Tensor` is to the code beneath it. */
export interface Shaped<Data extends NumericArray = NumericArray> {
  readonly data: Data;
  readonly shape: Shape;
}

/** A shape as errors and reports print it: `5000×400`. */
export function formatShape(shape: Shape): string {
  return shape.length === 0 ? "a scalar" : shape.join("×");
}

export function sizeOf(shape: Shape): number {
  let size = 1;
  for (let axis = 0; axis < shape.length; axis++) size *= shape[axis];
  return size;
}

/** An entry's place, counted from 1, as errors give it. */
export function formatPlace(offset: number, shape: Shape): string {
  if (shape.length !== 2) return `entry ${offset + 1}`;
  return `row ${Math.floor(offset / shape[1]) + 1}, column ${(offset % shape[1]) + 1}`;
}

/** A shape as outer × length × inner, around one axis. A negative axis counts from the last. */
export function around(
  shape: Shape,
  given: number,
  caller: string,
): Record<"axis" | "outer" | "length" | "inner", number> {
  if (!(Number.isInteger(given) && given >= -shape.length && given < shape.length)) {
    throw new RangeError(`${caller}: ${formatShape(shape)} has no axis ${JSON.stringify(given)}.`);
  }
  const axis = given < 0 ? given + shape.length : given;
  return {
    axis,
    outer: sizeOf(shape.slice(0, axis)),
    length: shape[axis],
    inner: sizeOf(shape.slice(axis + 1)),
  };
}
