// A Tensor is known here only by its form, so that this package depends on nothing.

/** Numbers with a shape, stored by rows, such as a `Tensor`. */
export interface Shaped {
  readonly data: ArrayLike<number>;
  readonly shape: readonly number[];
}

export type Values = ArrayLike<number> | Shaped;

/** How points come back: as the start's own kind if it has a shape, holding float64, and otherwise flat. */
export type PointLike<Start> = Start extends Shaped ? Start : Float64Array;

const isShaped = (values: Values): values is Shaped =>
  typeof values === "object" && values !== null && "data" in values && "shape" in values;

export const flat = (values: Values): ArrayLike<number> => (isShaped(values) ? values.data : values);

/** Gives flat points the start's shape and class, without copying them. */
export function shaperFor<Start extends Values>(start: Start): (data: Float64Array) => PointLike<Start> {
  if (!isShaped(start)) return (data) => data as PointLike<Start>;
  const { shape } = start;
  const Class = start.constructor as new (data: Float64Array, shape: readonly number[]) => Shaped;
  const isPlain = !Class || Class.name === "Object";
  return (data) => (isPlain ? { data, shape } : new Class(data, shape)) as PointLike<Start>;
}

/** A gradient's values. A matrix must have the start's shape, since its transpose would pass for it unseen. */
export function flatGradient(gradient: Values, start: Values, caller: string): ArrayLike<number> {
  if (isShaped(gradient) && isShaped(start)) {
    const [own, wanted] = [gradient, start].map(({ shape }) => shape.filter((length) => length !== 1));
    if (own.length > 1 && wanted.length > 1 && own.join() !== wanted.join()) {
      throw new RangeError(
        `${caller}: x is ${start.shape.join("×")}, but the gradient is ${gradient.shape.join("×")}.`,
      );
    }
  }
  return flat(gradient);
}
