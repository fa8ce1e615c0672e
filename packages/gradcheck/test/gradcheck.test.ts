import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { assertGradient, checkGradient, computeNumericalGradient } from "../src/index.js";

/** Σ g(xᵢ), with g′ as its claimed derivative. */
const separable = (g, derivative) => (x) => ({
  cost: x.reduce((sum, value) => sum + g(value), 0),
  gradient: x.map(derivative),
});
const waves = separable(Math.sin, Math.cos);
const relu = separable(
  (x) => Math.max(x, 0),
  (x) => Number(x > 0),
);
const spoil = (f, index, factor) => (x) => {
  const { cost, gradient } = f(x);
  gradient[index] *= factor;
  return { cost, gradient };
};
const ramp = (length) => Float64Array.from({ length }, (_, i) => Math.sin(i + 1));

describe("computeNumericalGradient", () => {
  it("takes central differences with the course's step, of a cost or of { cost }", () => {
    expect(computeNumericalGradient(([x, y]) => x ** 3 + 5 * y, [2, 1])).toBeNear([12 + 1e-8, 5], 1e-11);
    expect(computeNumericalGradient(waves, [0, 1])).toBeNear([1, Math.cos(1)], 1e-8);
  });
});

describe("checkGradient", () => {
  it("gives the course's relative difference, in two evaluations an entry", () => {
    const x = ramp(10);
    const { ok, numeric, analytic, relativeDifference, evaluations } = checkGradient(waves, x);
    const norm = (sign) => Math.hypot(...numeric.map((value, i) => value + sign * analytic[i]));
    expect({ ok, evaluations }).toEqual({ ok: true, evaluations: 21 });
    expect(numeric).toEqual(computeNumericalGradient(waves, x));
    expect(relativeDifference / (norm(-1) / norm(1))).toBeNear(1, 1e-12);
    expect(x).toEqual(ramp(10));
  });

  it.each([{}, { directions: 2 }])("passes a right gradient, and names an entry 1%% off (%o)", (options) => {
    const points = fc.array(fc.double({ min: -1.5, max: 1.5, noNaN: true }), { minLength: 1, maxLength: 40 });
    fc.assert(
      fc.property(points, fc.nat(), fc.integer({ min: -100, max: 100 }), (x, pick, exponent) => {
        const scale = 10 ** exponent;
        const f = separable(
          (v) => scale * Math.sin(v),
          (v) => scale * Math.cos(v),
        );
        const index = pick % x.length;
        expect(checkGradient(f, x, options).ok).toBe(true);
        expect(checkGradient(spoil(f, index, 1.01), x, options)).toMatchObject({
          ok: false,
          wrong: [{ index }],
        });
      }),
    );
  });

  it("finds a wrong entry that is too small to move the relative difference", () => {
    const bowl = separable(
      (x) => x * x,
      (x) => 2 * x,
    );
    const check = checkGradient(spoil(bowl, 1, 1.01), [1, 1e-7]);
    expect(check.relativeDifference).toBeLessThan(1e-9);
    expect(check).toMatchObject({ ok: false, worst: { name: "x[1]" } });
  });

  it("finds one entry among 20,000 in few evaluations", () => {
    const check = checkGradient(spoil(waves, 12_345, 1.01), ramp(20_000), { directions: 2 });
    expect(check.worst.index).toBe(12_345);
    expect(check.evaluations).toBeLessThan(300);
  });

  it.each([
    [["a", "b", "c", "d", "e", "f", "g", "h"], "f"],
    [(index) => `w${index}`, "w5"],
    [{ bias: [2], Theta: [2, 3] }, "Theta(2,2)"],
  ])("names entries by %o", (names, name) => {
    expect(checkGradient(spoil(waves, 5, -1), ramp(8), { names }).message).toContain(`wrong at ${name}:`);
  });

  it.each([{}, { directions: 3 }])("reports ReLU at 0 as a kink, which hides no fault (%o)", (options) => {
    const check = checkGradient(relu, [1, 0, -1, 2], options);
    expect(check).toMatchObject({ ok: true, kinks: [{ name: "x[1]" }], wrong: [] });
    expect(check.message).toContain("kink at x[1]");
    expect(checkGradient(spoil(relu, 3, 1.01), [1, 0, -1, 2], options).wrong).toMatchObject([{ index: 3 }]);
  });

  it("fails a slope at a kink that neither side has", () => {
    expect(
      checkGradient(
        separable(Math.abs, () => 1.1),
        [0],
      ).ok,
    ).toBe(false);
  });

  it("gives 0, not 0/0, for an all-zero gradient", () => {
    const flat = separable(
      () => 1,
      () => 0,
    );
    expect(checkGradient(flat, [1, 2])).toMatchObject({ ok: true, relativeDifference: 0 });
    expect(
      checkGradient(
        separable(Math.sin, () => 0),
        [1],
      ).ok,
    ).toBe(false);
  });

  describe.each([
    ["near a kink", relu, [3e-5, 1e-6, -2e-7]],
    ["beside the edge of the domain", separable(Math.log, (x) => 1 / x), [1e-6]],
    [
      "on a sharp bend",
      separable(
        (x) => Math.exp(1e6 * x),
        (x) => 1e6 * Math.exp(1e6 * x),
      ),
      [0],
    ],
    [
      "far from the origin",
      separable(
        (x) => x * x,
        (x) => 2 * x,
      ),
      [1e14],
    ],
    ["on a fast wave", waves, [12_345]],
    [
      "through cancellation",
      separable(
        (x) => 1e4 + Math.sin(x) / 100 - 1e4,
        (x) => Math.cos(x) / 100,
      ),
      [1, 1.57],
    ],
  ])("%s", (_, f, x) => {
    it("passes the right gradient", () => expect(checkGradient(f, x).ok).toBe(true));
    it("fails one that is 1% off", () => expect(checkGradient(spoil(f, 0, 1.01), x).ok).toBe(false));
  });

  it("passes at stationary points", () => {
    expect(
      checkGradient(
        separable(
          (x) => x ** 3,
          (x) => 3 * x * x,
        ),
        [0],
      ).ok,
    ).toBe(true);
    expect(
      checkGradient(
        separable(
          (x) => x * x - 2 * x + 1,
          (x) => 2 * x - 2,
        ),
        [1],
      ).ok,
    ).toBe(true);
  });

  it("adapts to float32", () => {
    const single = (x) => {
      const { cost, gradient } = waves(x.map(Math.fround));
      return { cost: Math.fround(cost), gradient: Float32Array.from(gradient) };
    };
    expect(checkGradient(single, ramp(10)).ok).toBe(true);
    expect(checkGradient(spoil(single, 4, 1.01), ramp(10)).wrong).toMatchObject([{ index: 4 }]);
  });

  it("never passes what it could not check", () => {
    const drowned = separable(
      (x) => 1e15 + x,
      () => 1,
    );
    expect(checkGradient(drowned, [0])).toMatchObject({
      ok: false,
      message: expect.stringContaining("rounding"),
    });
    expect(checkGradient(spoil(waves, 1, NaN), [1, 2])).toMatchObject({ ok: false, worst: { index: 1 } });
    expect(
      checkGradient(
        separable(Math.sqrt, () => 1),
        [0],
      ).message,
    ).toContain("not finite");
  });

  it("explains bad input", () => {
    expect(() => checkGradient(waves, [1, NaN])).toThrow("x[1] is NaN");
    expect(() => checkGradient(waves, [])).toThrow("at least one number");
    expect(() => checkGradient(() => 1, [1])).toThrow("no gradient array");
    expect(() => checkGradient(() => ({ cost: 1, gradient: [1] }), [1, 2])).toThrow("the gradient has 1");
    expect(() => checkGradient(separable(Math.log, Math.log), [-1])).toThrow("the cost at x is NaN");
    expect(() => checkGradient(waves, [1], { step: 0 })).toThrow("step must be above 0");
    expect(() => checkGradient(waves, [1], { names: { W: [2, 2] } })).toThrow("names covers 4");
  });
});

it("assertGradient throws only for a wrong gradient", () => {
  expect(assertGradient(waves, [1, 2]).ok).toBe(true);
  expect(() => assertGradient(spoil(waves, 0, 2), [0, 2])).toThrow(
    "wrong at x[0]: it is 2, but finite differences give 1",
  );
});
