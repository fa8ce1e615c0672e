import { afterEach, describe, expect, it, vi } from "vitest";
import { fmincg, lbfgs, minimizeTogether, pauseIfDue } from "../src/index.js";
import { dot } from "../src/vectors.js";
import { PROBLEMS, rosenbrock } from "./problems.js";

function together(objectives) {
  let moves = [];
  const at = ({ problem, point, direction }, step) =>
    objectives[problem](point.map((x, i) => x + step * direction[i]));
  return {
    start: (points) => points.map((x, k) => objectives[k](x)),
    lines: (next) =>
      (moves = next).map((move) => (step) => {
        const { cost, gradient } = at(move, step);
        return { cost, slope: dot(Float64Array.from(gradient), move.direction) };
      }),
    advance: (steps) => steps.map((step, i) => at(moves[i], step).gradient),
  };
}

it.each([
  ["fmincg", fmincg],
  ["lbfgs", lbfgs],
])("takes each problem along the path that %s takes alone", async (method, solve) => {
  const onProgress = vi.fn();
  const problems = together(PROBLEMS.map(({ f }) => f));
  const results = await minimizeTogether(
    problems,
    PROBLEMS.map(({ start }) => start),
    { method, onProgress },
  );
  for (const [k, { f, start }] of PROBLEMS.entries()) {
    const { x, costs, status } = await solve(f, start);
    expect(results[k]).toMatchObject({ x, costs, status });
  }
  expect(onProgress.mock.lastCall[0].cost).toBe(results.reduce((sum, { cost }) => sum + cost, 0));
});

it("takes the same paths when the lines are tried together", async () => {
  const objectives = PROBLEMS.map(({ f }) => f);
  const starts = PROBLEMS.map(({ start }) => start);
  const apart = together(objectives);
  const lines = (moves) => {
    const each = apart.lines(moves);
    return (steps) => steps.map((step, i) => (step === undefined ? undefined : each[i](step)));
  };
  expect(await minimizeTogether({ ...apart, lines }, starts, { method: "lbfgs" })).toEqual(
    await minimizeTogether(together(objectives), starts, { method: "lbfgs" }),
  );
});

describe("the event loop", () => {
  afterEach(() => vi.unstubAllGlobals());

  it("runs between short solves, so that a timer can cancel them", async () => {
    const signal = AbortSignal.timeout(1);
    let result;
    for (let run = 0; run < 1e5 && result?.status !== "cancelled"; run++) {
      result = await lbfgs(rosenbrock, [-1.2, 1], { signal });
    }
    expect(result.status).toBe("cancelled");
  });

  it("runs without setImmediate, as in a browser", async () => {
    vi.stubGlobal("setImmediate", undefined);
    const signal = AbortSignal.timeout(1);
    for (const end = Date.now() + 5000; !signal.aborted && Date.now() < end;) await pauseIfDue();
    expect(signal.aborted).toBe(true);
  });
});
