import fc from "fast-check";
import { expect } from "vitest";

fc.configureGlobal({ seed: 10 });

function flatten(value) {
  if (typeof value === "number") return [value];
  return Array.from(value.data ?? value).flatMap(flatten);
}

expect.extend({
  /** Numbers, arrays and tensors: every |actual − expected| ≤ tolerance · max(1, |expected|). */
  toBeNear(actual, expected, tolerance) {
    const [got, wanted] = [flatten(actual), flatten(expected)];
    if (got.length !== wanted.length) {
      return { pass: false, message: () => `expected ${wanted.length} values, got ${got.length}` };
    }
    const at = wanted.findIndex(
      (value, i) =>
        got[i] !== value && !(Math.abs(got[i] - value) <= tolerance * Math.max(1, Math.abs(value))),
    );
    return {
      pass: at < 0,
      message: () =>
        at < 0
          ? `expected values to differ by more than ${tolerance}`
          : `entry ${at} is ${got[at]}, not within ${tolerance} of ${wanted[at]}`,
    };
  },
});
