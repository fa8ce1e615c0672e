import type { Vectors } from "./vectors.js";

const RANGES = {
  "0 or more": (value) => value >= 0,
  "above 1": (value) => value > 1,
  "between 0 and 1": (value) => value > 0 && value < 1,
  "at least 0 and under 1": (value) => value >= 0 && value < 1,
  "a whole number, 0 or more": (value) => Number.isInteger(value) && value >= 0,
  "a whole number, 1 or more": (value) => Number.isInteger(value) && value >= 1,
} satisfies Record<string, (value: number) => boolean>;

/** Throws if an option is given, and is out of its range. */
export function need(
  caller: string,
  name: string,
  value: number | undefined,
  range: keyof typeof RANGES,
): void {
  if (value !== undefined && !RANGES[range](value))
    throw new RangeError(`${caller}: ${name} must be ${range}, but is ${String(value)}.`);
}

/** A copy of a starting point, which must be a flat list of finite numbers. */
export function copyStart(start: ArrayLike<number>, vectors: Vectors, caller: string): Float64Array {
  if (typeof start !== "object" || typeof start?.length !== "number") {
    throw new TypeError(
      `${caller}: the starting point must be an array or a typed array of numbers, or a Tensor.`,
    );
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

/** One weight for each entry of x. */
export function checkedL1(
  l1: number | ArrayLike<number> | undefined,
  length: number,
  caller: string,
): Float64Array | undefined {
  if (l1 === undefined) return undefined;
  const weights = typeof l1 === "number" ? new Float64Array(length).fill(l1) : Float64Array.from(l1);
  if (weights.length !== length)
    throw new RangeError(`${caller}: x has ${length} entries, but l1 has ${weights.length}.`);
  for (const weight of weights) need(caller, "l1", weight, "0 or more");
  return weights;
}

export function costOf(evaluation: { readonly cost: number }, caller: string): number {
  if (typeof evaluation?.cost === "number") return evaluation.cost;
  const note = evaluation instanceof Promise ? ", and cannot be async" : " with a number for the cost";
  throw new TypeError(`${caller}: the objective must return { cost, gradient }${note}.`);
}

/** Copying lets callers reuse their buffer, and keeps the vector loops to one array type. */
export function copyGradient(
  gradient: ArrayLike<number>,
  into: Float64Array,
  caller: string,
  name = "gradient",
): void {
  if (gradient?.length !== into.length) {
    const got = gradient?.length === undefined ? "is not an array" : `has ${gradient.length}`;
    throw new RangeError(`${caller}: x has ${into.length} entries, but the ${name} ${got}.`);
  }
  into.set(gradient);
}
