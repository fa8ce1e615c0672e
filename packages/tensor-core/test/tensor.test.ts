import fc from "fast-check";
import { expect, test } from "vitest";
import {
  assertFinite,
  columnStatistics,
  Random,
  Tensor,
  toMatrix,
  toTensor,
  toTfTensor,
  toVector,
} from "../src/index.js";

test("every form of input gives the same tensor", async () => {
  const rows = [
    [1, 2, 3],
    [4, 5, 6],
  ];
  const data = Uint8Array.from(rows.flat());
  const forms = [
    rows,
    rows.map((row) => Float32Array.from(row)),
    { data, shape: [2, 3] },
    await toTfTensor(rows),
  ];
  for (const form of forms) expect(toMatrix(form).toArray()).toEqual(rows);
  expect(toVector([[1], [2]]).shape).toEqual([2]);
});

test("bad input is named, with its place", () => {
  expect(() => toTensor([[1, 2], [3, 4], [5]], "fit: X")).toThrow(
    "fit: X has 2 columns in row 1 but 1 in row 3.",
  );
  expect(() =>
    toTensor([
      [1, 2],
      [3, "4"],
    ]),
  ).toThrow('the text "4" in row 2, column 2');
  expect(() => toTensor([[1, null]])).toThrow("null in row 1, column 2");
  expect(() => toTensor([[1], 2])).toThrow("2 in place of row 2");
  expect(() => toTensor("1 2")).toThrow("must be nested arrays");
  expect(() => toMatrix([1, 2])).toThrow("a vector of 2 values");
  expect(() =>
    toVector([
      [1, 2],
      [3, 4],
    ]),
  ).toThrow("must be a vector, but is 2×2");
  expect(() => new Tensor(new Float64Array(5), [2, 3])).toThrow("5 values do not fill the shape 2×3");
  expect(() =>
    assertFinite(
      toTensor([
        [1, 2],
        [NaN, 4],
      ]),
      "X",
    ),
  ).toThrow("NaN in row 2, column 1");
});

test("fromColumnMajor is Octave's reshape, at any rank", () => {
  const shapes = fc.tuple(
    fc.integer({ min: 1, max: 70 }),
    fc.array(fc.integer({ min: 1, max: 4 }), { maxLength: 3 }),
  );
  fc.assert(
    fc.property(shapes, fc.boolean(), fc.nat(), ([long, rest], longFirst, pick) => {
      const shape = longFirst ? [long, ...rest] : [...rest, long];
      const values = Int32Array.from({ length: shape.reduce((a, b) => a * b) }, (_, i) => i);
      const offset = pick % values.length;
      const index = shape.map(
        (length, axis) => Math.floor(offset / shape.slice(0, axis).reduce((a, b) => a * b, 1)) % length,
      );
      expect(Tensor.fromColumnMajor(values, shape).get(...index)).toBe(offset);
    }),
  );
});

test("column statistics survive a large offset", () => {
  const X = toTensor(Array.from({ length: 100_000 }, (_, i) => [1e12 + (i % 2), i % 4 ? 0 : -4, 7]));
  const { mean, deviation, density, largest } = columnStatistics(X);
  expect(mean).toBeNear([1e12 + 0.5, -1, 7], 1e-15);
  expect(deviation).toBeNear([0.5, Math.sqrt(3), 0], 1e-15);
  expect(density).toBeNear([1, 0.25, 1], 0);
  expect(largest).toBeNear([1e12 + 1, 4, 7], 0);
});

test("random numbers follow their seed and their distribution", () => {
  const draw = (seed) => [...new Random(seed).permutation(50)];
  expect(draw(1)).toEqual(draw(1));
  expect(draw(1)).not.toEqual(draw(2));
  expect(draw(1).sort((a, b) => a - b)).toEqual([...Array(50).keys()]);
  const random = new Random(3);
  const { mean, deviation } = columnStatistics(
    toTensor(Array.from({ length: 40_000 }, () => [random.normal(), random.next()])),
  );
  expect(mean).toBeNear([0, 0.5], 0.015);
  expect(deviation).toBeNear([1, Math.sqrt(1 / 12)], 0.015);
});
