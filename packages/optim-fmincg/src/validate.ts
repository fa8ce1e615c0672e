import type { Settings } from "./options.js";
import type { Evaluation } from "./problems.js";

/** A copy of a starting point, which must be a flat list of finite numbers. */
export function copyStart(start: ArrayLike<number>, { method: caller, vectors }: Settings): Float64Array {
  if (typeof start !== "object" || typeof start?.length !== "number") {
    throw new TypeError(`${caller}: the starting point must be an array or a typed array of numbers.`);
  }
  const wrong = Array.prototype.findIndex.call(start, (value) => !Number.isFinite(value));
  if (wrong >= 0) {
    const got = typeof start[wrong] === "number" ? start[wrong] : "not a number";
    throw new RangeError(`${caller}: the starting point must be finite, but x[${wrong}] is ${got}.`);
  }
  const point = vectors.create(start.length);
  point.set(start);
  return point;
}

export function costOf(evaluation: Evaluation, caller: string): number {
  if (typeof evaluation?.cost === "number") return evaluation.cost;
  const note = evaluation instanceof Promise ? ", and cannot be async" : " with a number for the cost";
  throw new TypeError(`${caller}: the objective must return { cost, gradient }${note}.`);
}

/** Copying lets callers reuse their buffer, and keeps the vector loops to one array type. */
export function copyGradient(gradient: ArrayLike<number>, into: Float64Array, caller: string): void {
  if (gradient?.length !== into.length) {
    const got = gradient?.length === undefined ? "is not an array" : `has ${gradient.length}`;
    throw new RangeError(`${caller}: x has ${into.length} entries, but the gradient ${got}.`);
  }
  into.set(gradient);
}
