/** Numbers stored by rows, with their shape. A `Tensor` is one, so this package need not depend on it. */
export interface Shaped {
  readonly data: ArrayLike<number>;
  readonly shape: readonly number[];
}

export type Point = ArrayLike<number> | Shaped;

/** What a function receives for a point: one of its own kind if it has a shape, and otherwise a flat list. */
export type Received<Given> = Given extends Shaped ? Given : Float64Array;

export const shapeOf = (x: Point): readonly number[] | undefined => (x as Shaped)?.shape;

export const valuesOf = (x: Point): ArrayLike<number> => (x as Shaped)?.data ?? x;

/** Flat values in the form of `x`. */
export function like<Given extends Point>(x: Given, data: Float64Array): Received<Given> {
  const shape = shapeOf(x);
  if (!shape) return data as Received<Given>;
  const kind = x.constructor ?? Object;
  const shaped: Shaped = kind.name === "Object" ? { data, shape } : Reflect.construct(kind, [data, shape]);
  return shaped as Received<Given>;
}

/** A float64 copy of a point's values, which must be finite. */
export function copyPoint(point: Point, caller: string): Float64Array {
  const x = valuesOf(point);
  if (typeof x !== "object" || !(x?.length > 0)) {
    throw new TypeError(
      `${caller}: the point must be an array, a typed array or a Tensor, with at least one number.`,
    );
  }
  for (let i = 0; i < x.length; i++) {
    if (!Number.isFinite(x[i])) {
      const got = typeof x[i] === "number" ? x[i] : "not a number";
      throw new RangeError(`${caller}: the point must be finite, but x[${i}] is ${got}.`);
    }
  }
  return new Float64Array(x);
}

/** The values of a gradient at `x`. A matrix's shape must match too, or its transpose would be judged in its place. */
export function gradientValues(gradient: Point, x: Point, caller: string): ArrayLike<number> {
  const [values, { length }] = [valuesOf(gradient), valuesOf(x)];
  if (values?.length !== length) {
    const got =
      values?.length === undefined
        ? "the function returned no gradient array"
        : `the gradient has ${values.length}`;
    throw new RangeError(`${caller}: x has ${length} entries, but ${got}.`);
  }
  const [wanted, given] = [x, gradient].map(
    (point) =>
      shapeOf(point)
        ?.filter((size) => size > 1)
        .join("×") ?? "",
  );
  if (wanted !== given && wanted.includes("×") && given.includes("×")) {
    throw new RangeError(`${caller}: x is ${wanted}, but the gradient is ${given}.`);
  }
  return values;
}
