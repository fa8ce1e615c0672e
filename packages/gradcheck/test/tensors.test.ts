import { Tensor, toTensor } from "@tenfold/tensor-core";
import { expect, test } from "vitest";
import { checkGradient, computeNumericalGradient } from "../src/index.js";

const W = new Tensor(Float32Array.of(1, 2, 3, 4, 5, 6), [2, 3]);
const cubes = (x) => ({ cost: x.pow(3).sum(), gradient: x.pow(2).mul(3) });

test("a Tensor serves as the point and as the gradient", () => {
  const f = (x) => {
    expect([x.shape, x.dtype]).toEqual([[2, 3], "float64"]);
    return cubes(x);
  };
  expect(checkGradient(f, W).ok).toBe(true);
  expect(checkGradient(f, W, { directions: 2, cost: (x) => f(x).cost }).ok).toBe(true);
  expect(checkGradient(cubes, W.T).ok).toBe(true);
  const numeric = computeNumericalGradient(f, W);
  expect(numeric.shape).toEqual([2, 3]);
  expect(numeric).toBeNear(cubes(W).gradient, 1e-7);
});

test("flat lists, plain objects and Tensors mix", () => {
  expect(checkGradient((x) => cubes(toTensor(x)), [1, 2]).ok).toBe(true);
  const f = (x) => {
    expect(x).toStrictEqual({ data: expect.any(Float64Array), shape: [1, 2] });
    return { cost: x.data[0] * x.data[1], gradient: [x.data[1], x.data[0]] };
  };
  expect(checkGradient(f, { data: [3, 4], shape: [1, 2] }).ok).toBe(true);
});

test("a wrong entry of a matrix is named by its row and column", () => {
  const f = (x) => ({ ...cubes(x), gradient: cubes(x).gradient.add(W.eq(3)) });
  expect(checkGradient(f, W).worst.name).toBe("x[0][2]");
  expect(checkGradient(f, W, { names: { W: [2, 3] } }).worst.name).toBe("W(1,3)");
});

test("a transposed gradient is refused", () => {
  const f = (x) => ({ ...cubes(x), gradient: cubes(x).gradient.T });
  expect(() => checkGradient(f, W)).toThrow("x is 2×3, but the gradient is 3×2.");
});
