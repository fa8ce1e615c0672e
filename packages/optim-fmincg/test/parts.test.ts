import { Tensor, toTensor } from "@tenfold/tensor-core";
import { describe, expect, it } from "vitest";
import * as optim from "../src/index.js";
import { rosenbrock } from "./problems.js";

const { fmincg, lbfgs, limitedMemory, minimize, polakRibiere, slowFall, smallGradient, strongWolfe } = optim;

const bowl =
  (curvatures, floor = 0) =>
  (x) => ({
    cost: x.reduce((sum, value, i) => sum + (curvatures[i] * value ** 2) / 2, floor),
    gradient: x.map((value, i) => curvatures[i] * value),
  });

it.each([
  [fmincg, polakRibiere(), { c1: 0.01, c2: 0.5, growth: 3 }],
  [lbfgs, limitedMemory(10), {}],
])("a preset takes the path of its parts", async (preset, direction, wolfe) => {
  const stop = optim.anyOf(smallGradient(), slowFall());
  const parts = { direction, lineSearch: strongWolfe(wolfe), stop };
  expect(await minimize(rosenbrock, [-1.2, 1], parts)).toEqual(await preset(rosenbrock, [-1.2, 1]));
});

it("runs on a caller's own direction, search and stopping rule", async () => {
  const steepest = {
    start(size) {
      const direction = new Float64Array(size);
      const restart = ({ plain }) => {
        direction.set(plain.map((g) => -g));
        return { slope: -plain.reduce((sum, g) => sum + g * g, 0), step: 1 };
      };
      return { direction, restart, turn: restart };
    },
  };
  // It takes neither its best trial nor its last.
  function* quarter() {
    const taken = yield 0.25;
    yield 1;
    yield 3;
    return { outcome: "found", taken };
  }
  const stop = ({ costs }) => (costs.length === 2 ? { status: "converged", message: "Mine." } : undefined);
  const result = await minimize(bowl([1]), [16], { direction: steepest, lineSearch: quarter, stop });
  expect(result).toMatchObject({ x: Float64Array.of(9), costs: [72, 40.5], message: "Mine." });
});

it.each([polakRibiere(), limitedMemory(3)])(
  "a preconditioner is a change of variables",
  async (direction) => {
    const scales = [3, 0.02];
    const rescaled = (u) => {
      const { cost, gradient } = rosenbrock(u.map((value, i) => value * scales[i]));
      return { cost, gradient: gradient.map((g, i) => g * scales[i]) };
    };
    const options = { direction, maxIterations: 8 };
    const preconditioner = (gradient) => gradient.map((g, i) => g * scales[i] ** 2);
    const direct = await minimize(rosenbrock, [-1.2, 1], { ...options, preconditioner });
    const changed = await minimize(rescaled, [-0.4, 50], options);
    expect(direct.costs).toHaveLength(8);
    expect(direct.costs).toBeNear(changed.costs, 1e-7);
  },
);

it("trusted slopes shrink the gradient after the cost has run out of digits", async () => {
  const exact = bowl([1, 7, 50, 300], 1);
  const noisy = (x) => ({ ...exact(x), cost: exact(x).cost + 1e-13 * Math.sin(1e15 * x[0]) });
  const distance = async (trustSlopes) => {
    const options = {
      lineSearch: strongWolfe({ trustSlopes }),
      stop: smallGradient(1e-13),
      precision: 1e-13,
    };
    return Math.hypot(...(await minimize(noisy, [1, 1, 1, 1], options)).x);
  };
  expect(await distance(true)).toBeLessThan(1e-13);
  expect(await distance(false)).toBeGreaterThan(1e-12);
});

it("names a part's wrong option, and a preconditioner's wrong length", async () => {
  expect(() => strongWolfe({ c2: 1 })).toThrow("strongWolfe: c2 must be between 0 and 1, but is 1.");
  await expect(minimize(rosenbrock, [0, 0], { preconditioner: () => [1] })).rejects.toThrow(
    "x has 2 entries, but the preconditioned gradient has 1",
  );
});

describe.each([fmincg, lbfgs])("from a Tensor", (solve) => {
  const distance = (shape) => (W) => ({
    cost: W.data.reduce((sum, w, i) => sum + (w - i) ** 2, 0),
    gradient: new Tensor(
      W.data.map((w, i) => 2 * (w - i)),
      shape ?? W.shape,
    ),
  });

  it("points are Tensors of its shape", async () => {
    const { x } = await solve(distance(), new Tensor(new Uint8Array(6), [2, 3]));
    expect(x).toBeInstanceOf(Tensor);
    expect(x.shape).toEqual([2, 3]);
    expect(x).toBeNear([0, 1, 2, 3, 4, 5], 1e-8);
  });

  it("a column may stand for a vector, but not a transpose for a matrix", async () => {
    expect((await solve(distance([2, 1]), toTensor([5, 5]))).x).toBeNear([0, 1], 1e-8);
    await expect(solve(distance([3, 2]), Tensor.zeros([2, 3]))).rejects.toThrow(
      "x is 2×3, but the gradient is 3×2",
    );
  });
});
