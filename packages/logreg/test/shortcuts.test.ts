// Each shortcut is held to the plain objective, and each bound to the true distance from the optimum.
import { trainingSet } from "@tenfold/classifier";
import { ENGINES } from "@tenfold/config/testing";
import { assertGradient } from "@tenfold/gradcheck";
import { Random, withEngine } from "@tenfold/tensor-core";
import { describe, expect, test } from "vitest";
import { clouds } from "../../classifier/test/contract.js";
import { AlongLines } from "../src/along-lines.js";
import { evaluate } from "../src/objective.js";
import { newtonGap } from "../src/optimality/newton-gap.js";
import { PenaltyGap } from "../src/optimality/penalty-gap.js";
import { withPreconditioner } from "../src/precondition/index.js";
import { loadProblem } from "../src/problem.js";
import { equalParts, joinParts } from "../src/rows.js";

const dot = (a, b) => a.reduce((sum, value, j) => sum + value * b[j], 0);
const plus = (a, t, b) => a.map((value, j) => value + t * b[j]);

describe.each(["binary", "ova", "softmax"])("%s", (kind) => {
  const random = new Random(1);
  const { X, y } = clouds(kind === "binary" ? [0, 1] : [0, 1, 2], 30, 1, 2);
  const set = trainingSet(X, y, { sampleWeights: y.map((label, i) => (1 + (i % 3)) * 4 ** label) });
  const scaling = { shift: Float64Array.of(-3, 0), scale: Float64Array.of(0.5, 2) };
  const on = (options, job, lambda = 3) =>
    withEngine(options, (e) => job(loadProblem(e, set, scaling, { kind, lambda })));
  const draw = (size = 1) => new Float64Array(kind === "binary" ? 3 : 9).map(() => random.normal(0, size));

  /** The gradient, and Newton's step for it, of each part. */
  const newton = (problem, theta) => {
    const gradients = equalParts(evaluate(problem, theta).gradient, problem.parts);
    return withPreconditioner(
      problem,
      equalParts(theta, problem.parts),
      { kind: "exact" },
      async (apply, factors) =>
        apply(gradients, [...gradients.keys()]).map((step, k) => ({
          plain: gradients[k],
          preconditioned: step.slice(),
          jitter: factors.jitter(k),
        })),
    );
  };
  const stepOf = (parts) => joinParts(parts.map(({ preconditioned }) => preconditioned));

  test("the gradient agrees with finite differences", () =>
    on({}, (problem) => {
      expect(assertGradient((theta) => evaluate(problem, theta), draw()).relativeDifference).toBeLessThan(
        1e-8,
      );
    }));

  test.each(ENGINES)("search lines give the objective on $engine in $dtype", ({ tolerance, ...options }) =>
    on(options, (problem) => {
      const lines = new AlongLines(problem);
      const [theta, d] = [draw(), draw()];
      const [points, directions] = [theta, d].map((vector) => equalParts(vector, problem.parts));
      const total = (results, name) => results.reduce((sum, result) => sum + result[name], 0);
      const start = lines.start(points);
      expect([total(start, "cost"), start.map(({ gradient }) => gradient)]).toBeNear(
        Object.values(evaluate(problem, theta)),
        tolerance,
      );
      const moves = points.map((point, k) => ({ problem: k, point, direction: directions[k] }));
      const along = lines.lines(moves);
      const there = evaluate(problem, plus(theta, 0.3, d));
      const trials = along(points.map(() => 0.3));
      expect([total(trials, "cost"), total(trials, "slope")]).toBeNear(
        [there.cost, dot(there.gradient, d)],
        tolerance,
      );
      along(points.map(() => 2));
      expect(lines.advance(points.map(() => 0.3))).toBeNear(there.gradient, tolerance);

      // The last part goes on alone.
      const last = moves.at(-1);
      lines.lines([{ ...last, point: plus(last.point, 0.3, last.direction) }]);
      const further = equalParts(evaluate(problem, plus(theta, 0.5, d)).gradient, problem.parts);
      expect(lines.advance([0.2])).toBeNear(further.at(-1), tolerance);
    }),
  );

  test("the exact Hessian is the gradient's derivative", () =>
    on({}, async (problem) => {
      const theta = draw(0.3);
      const step = stepOf(await newton(problem, theta));
      const [ahead, behind] = [1e-5, -1e-5].map((t) => evaluate(problem, plus(theta, t, step)).gradient);
      // A softmax's step leaves out the shift that all outputs share, so rows are compared by their differences.
      const unshifted = (g) => (kind === "softmax" ? g.map((value, j) => value - g[j % 3]) : g);
      const curved = plus(ahead, -1, behind).map((change) => change / 2e-5);
      expect(unshifted(curved)).toBeNear(unshifted(evaluate(problem, theta).gradient), 1e-6);
    }));

  test.each([0.01, 3, 1e4])(
    "with lambda %f, each gap is at least J − J*, and closes at the optimum",
    (lambda) =>
      on(
        {},
        async (problem) => {
          let best = draw(0);
          for (let i = 0; i < 40; i++)
            best = plus(best, i < 20 ? -0.5 : -1, stepOf(await newton(problem, best)));
          const optimum = evaluate(problem, best).cost;
          const bound = new PenaltyGap(problem, 0);
          const gapsAt = async (theta) => {
            const parts = equalParts(theta, problem.parts);
            const starts = new AlongLines(problem).start(parts);
            const steps = await newton(problem, theta);
            const proved = await bound.prove(
              parts,
              starts.map(({ cost }) => cost),
            );
            return [
              (k) => proved[k],
              (k) => newtonGap(problem, parts[k], starts[k].cost, steps[k], steps[k].jitter),
            ].map((gap) => parts.reduce((sum, _, k) => sum + gap(k), 0));
          };
          expect(await gapsAt(best)).toBeNear([0, 0], 1e-12);
          let finite = 0;
          for (let trial = 0; trial < 60; trial++) {
            // Every other trial moves only the intercepts, which the penalty does not hold.
            const move = draw(10 ** -random.uniform(0, 4)).map((value, j) =>
              trial % 2 && j % 3 ? 0 : value,
            );
            const shared = (j) =>
              kind === "softmax" ? (move[j % 3] + move[(j % 3) + 3] + move[(j % 3) + 6]) / 3 : 0;
            const theta = best.map((value, j) => value + move[j] - shared(j));
            const gaps = await gapsAt(theta);
            expect(Math.min(...gaps)).toBeGreaterThanOrEqual(evaluate(problem, theta).cost - optimum - 1e-14);
            finite += gaps.filter(Number.isFinite).length;
          }
          expect(finite).toBeGreaterThan(60);
        },
        lambda,
      ),
  );
});
