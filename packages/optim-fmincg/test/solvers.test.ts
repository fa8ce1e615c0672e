import { describe, expect, it } from "vitest";
import { fmincg, lbfgs } from "../src/index.js";
import { PROBLEMS, quadratic, rosenbrock, scaled } from "./problems.js";

const START = [-1.2, 1];
const NO_TOLERANCE = { costTolerance: 0, gradientTolerance: 0 };

describe.each([
  ["fmincg", fmincg],
  ["lbfgs", lbfgs],
])("%s", (name, solve) => {
  describe.each(PROBLEMS)("on $name", ({ f, start, minimum, within = 1e-5 }) => {
    it.each([{}, NO_TOLERANCE])(
      "finds the minimum, and returns the best point seen (%o)",
      async (tolerances) => {
        const seen = [];
        const watched = (x) => {
          const evaluation = f(x);
          seen.push(evaluation.cost);
          return evaluation;
        };
        const result = await solve(watched, start, { maxIterations: 10_000, ...tolerances });
        expect(tolerances === NO_TOLERANCE ? ["converged", "max-iterations"] : ["converged"]).toContain(
          result.status,
        );
        expect(result.x).toBeNear(minimum, within);
        expect(result.cost).toBe(f(result.x).cost);
        expect(seen.filter((cost) => cost < result.cost)).toEqual([]);
        expect(result.costs).toEqual(result.costs.toSorted((a, b) => b - a));
        expect(result.evaluations).toBe(seen.length);
      },
    );
  });

  it.each([1, -1])("evaluates no point twice, even in a search that fails (sign %d)", async (sign) => {
    const seen = [];
    const f = (x) => {
      seen.push(x.join());
      return { cost: sign * rosenbrock(x).cost, gradient: rosenbrock(x).gradient };
    };
    await solve(f, START);
    expect(new Set(seen).size).toBe(seen.length);
  });

  it("runs every iteration when the tolerances are 0", async () => {
    const options = { maxIterations: 50, ...NO_TOLERANCE };
    const result = await solve(scaled(quadratic(1e4), 1, 1e12), new Float64Array(50), options);
    expect(result).toMatchObject({ status: "max-iterations", iterations: 50, costs: { length: 50 } });
  });

  it("asks more of a slow descent, so costTolerance bounds the true error", async () => {
    const options = { maxIterations: 5000, costTolerance: 1e-4 };
    const result = await solve(scaled(quadratic(1e5), 1, 1), new Float64Array(100), options);
    expect(result.message).toMatch(/stopped falling/);
    expect(result.cost - 1).toBeLessThan(1e-4);
  });

  it("converges at a start where the gradient is zero", async () => {
    expect(await solve(rosenbrock, [1, 1])).toMatchObject({
      status: "converged",
      iterations: 0,
      evaluations: 1,
    });
  });

  it("converges at float32's noise when told the precision", async () => {
    const noisy = (x) => {
      const { cost, gradient } = quadratic(100)(x.map(Math.fround));
      const error = 2e-7 * Math.sin(1e9 * x.reduce((a, b) => a + b));
      return { cost: cost + 1 + error, gradient: Float32Array.from(gradient) };
    };
    const result = await solve(noisy, new Float64Array(20), { maxIterations: 1000, precision: 1e-7 });
    expect(result.status).toBe("converged");
    expect(result.cost).toBeNear(1, 1e-5);
  });

  it.each([NaN, Infinity, -Infinity])("never converges on a cost of %d", async (cost) => {
    expect((await solve(() => ({ cost, gradient: [0] }), [1])).status).toBe("not-finite");
    const onlyAtStart = ([x]) => ({ cost: x === 0 ? 1 : cost, gradient: [1] });
    expect(await solve(onlyAtStart, [0])).toMatchObject({ cost: 1, status: "not-finite" });
  });

  it("does not converge where there is no minimum", async () => {
    const result = await solve(([x]) => ({ cost: -x, gradient: [-1] }), [0]);
    expect(["not-finite", "max-iterations"]).toContain(result.status);
  });

  it.each([1e-6, 1, 1e6])(
    "points to gradcheck when the gradient has the wrong sign (scale %d)",
    async (scale) => {
      const wrong = (x) => ({
        cost: scale * rosenbrock(x).cost,
        gradient: scaled(rosenbrock, -scale)(x).gradient,
      });
      const result = await solve(wrong, START);
      expect(result.status).toBe("line-search-failed");
      expect(result.message).toContain("gradcheck");
      expect(result.cost).toBeLessThanOrEqual(wrong(START).cost);
    },
  );

  it("does not converge on a gradient that leaves out a term", async () => {
    const wrong = ([x, y]) => ({
      cost: (x - 1) ** 2 + 5 * (y - 2) ** 2 + 3 * x * x,
      gradient: [2 * x - 2, 10 * y - 20],
    });
    expect((await solve(wrong, [0, 0])).status).toBe("line-search-failed");
  });

  it("leaves the start alone, and lets the objective reuse its gradient array", async () => {
    const [start, buffer] = [Float64Array.from(START), new Float64Array(2)];
    const reusing = (x) => {
      buffer.set(rosenbrock(x).gradient);
      return { cost: rosenbrock(x).cost, gradient: buffer };
    };
    expect(await solve(reusing, start)).toEqual(await solve(rosenbrock, START));
    expect([...start]).toEqual(START);
  });

  it("reports each iteration, and returns the best point when cancelled", async () => {
    const controller = new AbortController();
    const costs = [];
    const onProgress = ({ iteration, cost, points }) => {
      expect(rosenbrock(points[0]).cost).toBe(cost);
      if (costs.push(cost) === 3 && iteration === 3) controller.abort();
    };
    const result = await solve(rosenbrock, START, { signal: controller.signal, onProgress });
    expect(result).toMatchObject({ status: "cancelled", iterations: 3, costs, cost: costs[2] });
  });

  it("explains bad input", async () => {
    await expect(solve(rosenbrock, [0, NaN])).rejects.toThrow(
      `${name}: the starting point must be finite, but x[1]`,
    );
    await expect(solve(rosenbrock, [[0], [1]])).rejects.toThrow("x[0] is not a number");
    await expect(solve(rosenbrock, 3)).rejects.toThrow("must be an array");
    await expect(solve(rosenbrock, START, 50)).rejects.toThrow("maxIterations: 50");
    await expect(solve(rosenbrock, START, { maxIterations: -1 })).rejects.toThrow("maxIterations must be");
    await expect(solve(() => 1, START)).rejects.toThrow("must return { cost, gradient }");
    await expect(solve(async (x) => rosenbrock(x), START)).rejects.toThrow("cannot be async");
    await expect(solve(() => ({ cost: 1, gradient: [1] }), START)).rejects.toThrow(
      "2 entries, but the gradient has 1",
    );
  });
});

describe("fmincg, as the course's users know it", () => {
  it("runs 100 iterations by default", async () => {
    expect((await fmincg(quadratic(1e8), new Float64Array(100))).costs).toHaveLength(100);
  });

  it("starts with a step of 1/(1 + g·g), triples it at most, and gives a search 20 evaluations", async () => {
    const tried = [];
    await fmincg(([x]) => ({ cost: -2 * x + 0 * tried.push(x), gradient: [-2] }), [0], { maxIterations: 1 });
    expect(tried.slice(1)).toBeNear(
      Array.from({ length: 20 }, (_, k) => (2 / 5) * 3 ** k),
      1e-12,
    );
  });
});
