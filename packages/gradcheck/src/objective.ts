/** A function's value and the gradient that it claims. It must not change `x` or keep it. */
export type Objective = (x: Float64Array) => { readonly cost: number; readonly gradient: ArrayLike<number> };

/** A function's value, alone or with anything else. */
export type Cost = (x: Float64Array) => number | { readonly cost: number };

export function costOf(value: ReturnType<Cost>, caller: string): number {
  const cost = typeof value === "number" ? value : value?.cost;
  if (typeof cost === "number") return cost;
  const note = value instanceof Promise ? ", and cannot be async" : "";
  throw new TypeError(`${caller}: the function must return its cost as a number${note}.`);
}

/** A float64 copy of a point, which must be a flat list of finite numbers. */
export function copyPoint(x: ArrayLike<number>, caller: string): Float64Array {
  if (typeof x !== "object" || !(x?.length > 0)) {
    throw new TypeError(`${caller}: the point must be an array or a typed array with at least one number.`);
  }
  for (let i = 0; i < x.length; i++) {
    if (!Number.isFinite(x[i])) {
      const got = typeof x[i] === "number" ? x[i] : "not a number";
      throw new RangeError(`${caller}: the point must be finite, but x[${i}] is ${got}.`);
    }
  }
  return new Float64Array(x);
}
