import { ENGINES } from "@tenfold/config/testing";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Random, Tensor, withEngine, withSimd } from "@tenfold/tensor-core";
import {
  channelMoments,
  convolve,
  convolveBack,
  prepareFilters,
  rectify,
  rectifierSums,
  rectifyBack,
} from "../src/conv/images/operations.js";
import { onThreads } from "../../tensor-core/test/on-threads.js";

const random = new Random(5);
const noise = (rows, columns) =>
  new Tensor(
    Float32Array.from({ length: rows * columns }, () => random.uniform(-1, 1)),
    [rows, columns],
  );

/** A convolution problem, and its answers by the definition. */
function problem({ count = 2, height, width, inputs, outputs, kernel, stride = [1, 1], padding }) {
  const [down, across] = [height, width].map(
    (size, i) => Math.floor((size + 2 * padding[i] - kernel[i]) / stride[i]) + 1,
  );
  const X = noise(count * height * width, inputs);
  const W = noise(kernel[0] * kernel[1] * inputs, outputs);
  const dY = noise(count * down * across, outputs);
  const [Y, dX, dW] = [dY, X, W].map(({ data }) => new Float64Array(data.length));
  for (let out = 0; out < dY.rows; out++) {
    for (let tap = 0; tap < kernel[0] * kernel[1]; tap++) {
      const y = (Math.floor(out / across) % down) * stride[0] + Math.floor(tap / kernel[1]) - padding[0];
      const x = (out % across) * stride[1] + (tap % kernel[1]) - padding[1];
      if (y < 0 || y >= height || x < 0 || x >= width) continue;
      const pixel = (Math.floor(out / across / down) * height + y) * width + x;
      for (let c = 0; c < inputs; c++) {
        for (let o = 0; o < outputs; o++) {
          const i = pixel * inputs + c;
          const j = (tap * inputs + c) * outputs + o;
          const k = out * outputs + o;
          Y[k] += X.data[i] * W.data[j];
          dX[i] += dY.data[k] * W.data[j];
          dW[j] += dY.data[k] * X.data[i];
        }
      }
    }
  }
  return {
    shape: { count, height, width },
    window: { kernel, stride, padding },
    X,
    W,
    dY,
    expected: { Y, dX, dW },
  };
}

function solve(engine, { shape, window, ...given }, preparedFor = shape.height) {
  return engine.tidy(() => {
    const X = { ...shape, values: engine.matrix(given.X) };
    const W = engine.matrix(given.W);
    const Y = convolve(engine, X, prepareFilters(engine, W, window, preparedFor)).values;
    const { dX, dW } = convolveBack(engine, { X, W, window }, engine.matrix(given.dY));
    return { Y: engine.read(Y).data, dX: engine.read(dX).data, dW: engine.read(dW).data };
  });
}

function expectRight(engine, given, preparedFor?) {
  const found = solve(engine, given, preparedFor);
  for (const [name, expected] of Object.entries(given.expected)) {
    const size = expected.reduce((most, value) => Math.max(most, Math.abs(value)), 1);
    const error = expected.reduce((most, value, i) => Math.max(most, Math.abs(value - found[name][i])), 0);
    expect(found[name].length, name).toBe(expected.length);
    expect(error / size, name).toBeLessThan(engine.dtype === "float64" ? 1e-13 : 2e-5);
  }
}

const pairOf = (...values) => fc.tuple(fc.constantFrom(...values), fc.constantFrom(...values));
const shapes = (channels, kernel, stride) =>
  fc
    .record({
      count: fc.integer({ min: 1, max: 3 }),
      height: fc.integer({ min: 1, max: 13 }),
      width: fc.integer({ min: 1, max: 17 }),
      inputs: fc.constantFrom(...channels),
      outputs: fc.constantFrom(...channels),
      padding: pairOf(0, 1, 2, 6),
      kernel,
      stride,
    })
    .filter(
      ({ height, width, kernel, padding }) =>
        height + 2 * padding[0] >= kernel[0] && width + 2 * padding[1] >= kernel[1],
    );

describe.each(ENGINES)("images on $engine $dtype", (options) => {
  const numRuns = options.engine === "tfjs" ? 6 : 60;
  const onEngine = (job) => () => withEngine(options, job);

  it(
    "convolves any window, forwards and backwards",
    onEngine((engine) => {
      const any = shapes([1, 2, 3, 4, 9], pairOf(1, 2, 3, 4, 5), pairOf(1, 2, 3));
      fc.assert(
        fc.property(any, (shape) => expectRight(engine, problem(shape))),
        { numRuns },
      );
    }),
  );

  it(
    "convolves the windows that Winograd's method serves",
    onEngine((engine) => {
      const kernels = fc.tuple(fc.constantFrom(1, 3, 3, 4, 5), fc.constantFrom(3, 5));
      const served = shapes([4, 8, 12], kernels, fc.tuple(fc.constantFrom(1, 1, 1, 2), fc.constant(1)));
      fc.assert(
        fc.property(served, (shape) => expectRight(engine, problem(shape))),
        { numRuns },
      );
    }),
  );

  it(
    "uses filters that were prepared for another height",
    onEngine((engine) => {
      const square = { width: 6, inputs: 4, outputs: 4, kernel: [3, 3], padding: [1, 1] };
      expectRight(engine, problem({ ...square, height: 1 }), 32);
      expectRight(engine, problem({ ...square, height: 9 }), 1);
    }),
  );

  it(
    "finds the moments of channels whose mean dwarfs their spread",
    onEngine((engine) => {
      const values = engine.matrix([
        [10_001, 1, -2],
        [10_003, 1, 0],
        [10_005, 1, 8],
      ]);
      const { mean, variance } = channelMoments(engine, { values, count: 1, height: 1, width: 3 });
      expect(mean).toBeNear([10_003, 1, 2], 1e-6);
      expect(variance).toBeNear([8 / 3, 0, 56 / 3], 1e-5);
    }),
  );

  it(
    "scales, rectifies and pools, and sends each gradient to the first largest pixel",
    onEngine((engine) => {
      const first = [1, 3, -1, -2, 9, 3, 2, -3, -4, 9];
      const Z = {
        values: engine.matrix(first.map((value) => [value, value])),
        count: 1,
        height: 2,
        width: 5,
      };
      const rectifier = { scale: [2, -1], shift: [1, 0], relu: true, pool: [2, 2] };
      const A = rectify(engine, Z, rectifier);
      expect(A).toMatchObject({ count: 1, height: 1, width: 2 });
      expect([...engine.read(A.values).data]).toEqual([7, 0, 0, 4]);

      const pass = {
        rectifier,
        Z,
        A: A.values,
        dA: engine.matrix([
          [10, 20],
          [30, 40],
        ]),
      };
      expect(rectifierSums(engine, pass).map((sums) => [...sums])).toEqual([
        [10, 40],
        [30, -160],
      ]);
      const dZ = engine.read(rectifyBack(engine, pass, { slope: [0, 1], offset: [5, 0] })).data;
      expect([...dZ.filter((_, i) => i % 2 === 0)]).toEqual([5, 25, 5, 5, 5, 5, 5, 5, 5, 5]);
      expect([...dZ.filter((_, i) => i % 2 === 1)]).toEqual(first.with(8, -44));
    }),
  );

  it(
    "names what is wrong with a shape",
    onEngine((engine) => {
      const X = { values: engine.zeros(6, 2), count: 1, height: 2, width: 3 };
      const window = { kernel: [3, 3], stride: [1, 1], padding: [0, 0] };
      const W = engine.zeros(18, 4);
      const filters = prepareFilters(engine, W, window, 2);
      const rectifier = { scale: [1, 1], shift: [0, 0], relu: true, pool: [1, 1] };
      expect(() => convolve(engine, X, filters)).toThrow(
        "convolve: a 3×3 window does not fit in 2×3 pixels.",
      );
      expect(() => convolve(engine, { ...X, width: 4 }, filters)).toThrow("must be 8×2, but is 6×2");
      expect(() => convolve(engine, { ...X, count: 0.5, width: 6 }, filters)).toThrow("whole numbers from 1");
      expect(() => prepareFilters(engine, engine.zeros(10, 4), window, 2)).toThrow(
        "10×4 is not a set of 3×3 filters",
      );
      expect(() => prepareFilters(engine, W, { ...window, stride: [0, 1] }, 2)).toThrow("the stride must be");
      expect(() => convolveBack(engine, { X, W, window: { ...window, padding: [1, 1] } }, W)).toThrow(
        "dY must be 6×4",
      );
      expect(() => rectify(engine, X, { ...rectifier, shift: [0] })).toThrow("the shift needs 2 values");
      expect(() => rectifyBack(engine, { rectifier, Z: X, A: X.values, dA: W })).toThrow("dA must be 6×2");
    }),
  );
});

describe("large convolutions on simd", () => {
  const same = { kernel: [3, 3], padding: [1, 1] };
  it.each([
    ["many blocks", { ...same, count: 7, height: 14, width: 90, inputs: 8, outputs: 4 }],
    ["many blocks without Winograd", { ...same, count: 7, height: 14, width: 90, inputs: 3, outputs: 5 }],
    ["one block, shared by points", { ...same, count: 1, height: 4, width: 38, inputs: 48, outputs: 44 }],
    [
      "bands that overflow the scratch space",
      { ...same, count: 2, height: 5, width: 3500, inputs: 4, outputs: 4 },
    ],
  ])("are right, and the same on any number of threads: %s", async (_, shape) => {
    const given = problem(shape);
    const on = (threads) =>
      withSimd({ dtype: "float32", threads }, (engine) => {
        expectRight(engine, given);
        return Object.values(solve(engine, given)).map(({ buffer }) => Buffer.from(buffer));
      });
    const [one, two] = [on(1), await onThreads(() => on(2))];
    expect(one.map((bytes, i) => bytes.equals(two[i]))).toEqual([true, true, true]);
  });
});
