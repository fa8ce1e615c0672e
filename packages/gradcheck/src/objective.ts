import type { Point } from "./point.js";

/** A function's value and the gradient that it claims. It must not change `x` or keep it. */
export type Objective<X = Float64Array> = (x: X) => { readonly cost: number; readonly gradient: Point };

/** A function's value, alone or with anything else. */
export type Cost<X = Float64Array> = (x: X) => number | { readonly cost: number };

export function costOf(value: ReturnType<Cost>, caller: string): number {
  const cost = typeof value === "number" ? value : value?.cost;
  if (typeof cost === "number") return cost;
  const note = value instanceof Promise ? ", and cannot be async" : "";
  throw new TypeError(`${caller}: the function must return its cost as a number${note}.`);
}
