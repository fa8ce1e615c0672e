import { checkNNGradients, fitNetwork, nnCostFunction, sigmoidGradient } from "@tenfold/nn";
import type { EngineOptions } from "@tenfold/tensor-core";
import { agrees, exactly, failed, notRun, within, type Checkpoint } from "./checkpoint.js";
import { train, type Exercise } from "./exercise.js";
import type { CourseData, CourseWeights } from "./materials.js";
import { unroll } from "./references.js";

const COSTS = [
  { id: "nn-cost", lambda: 0 },
  { id: "nn-cost-regularized", lambda: 1 },
  { id: "nn-cost-lambda3", lambda: 3 },
];

const GRADIENT_CHECKS = [
  {
    id: "gradient-check",
    lambda: 0,
    cause: "backpropagation has a transpose missing, or keeps the intercept's δ.",
  },
  {
    id: "gradient-check-regularized",
    lambda: 3,
    cause: "the gradient regularises the intercept, or lacks λ/m·Θ.",
  },
];

/** The course's tests of `nnCostFunction`. `costFunction` is open to tests that plant mistakes. */
export function checkNetworkCosts(
  { X, y }: CourseData,
  { thetas, reference, fault, unsuited }: CourseWeights,
  options: EngineOptions,
  costFunction = nnCostFunction,
): Checkpoint[] {
  const parameters = unroll(thetas);
  return COSTS.map(({ id, lambda }, i) => {
    const subject = { id, what: `Cost of the given weights, λ = ${lambda}` };
    const expected = reference?.costs[i] ?? null;
    if (unsuited) return notRun(subject);
    if (fault) return failed(subject, null, expected, fault);

    const [hidden, outputs] = thetas.map(({ rows }) => rows);
    const { cost, gradient } = costFunction(
      parameters,
      X.columns,
      hidden,
      outputs,
      X,
      y as number[],
      lambda,
      options,
    );
    const explain = (): string => {
      const intercepts = thetas.flatMap((theta) =>
        Array.from({ length: theta.rows }, (_, unit) => theta.get(unit, 0)),
      );
      const interceptPenalty = (lambda / (2 * X.rows)) * Math.hypot(...intercepts) ** 2;
      if (agrees(cost, Number(expected))) return "the cost is right, so the fault is in backpropagation.";
      if (agrees(cost - interceptPenalty, Number(expected))) {
        return "the intercept is regularised. The penalty leaves out the first column of each Theta.";
      }
      if (agrees(cost, Number(reference?.costs[0])))
        return "the penalty λ/(2m)·ΣΘ² is missing from the cost.";
      return "a layer's intercept is missing, a Theta is transposed, or label 10 is not the tenth output.";
    };
    const norm = Math.sqrt(gradient.reduce((sum, entry) => sum + entry * entry, 0));
    return exactly(subject, cost, expected, explain, [
      { what: "‖gradient‖", value: norm, expected: reference?.gradientNorms[i] ?? null },
    ]);
  });
}

export const ex4: Exercise = {
  title: "Backpropagation",
  async run(lesson) {
    const { guide, data, weights } = lesson;
    guide.say(`Weights: ${weights.origin}.`);
    guide.sizes({ nn_params: [weights.thetas[0].data.length + weights.thetas[1].data.length, 1] });
    for (const checkpoint of checkNetworkCosts(data, weights, lesson.options)) guide.check(checkpoint);

    guide.check(
      exactly(
        { id: "sigmoid-gradient", what: "Sigmoid gradient at 0" },
        sigmoidGradient(0),
        0.25,
        () => "g′(z) is not g(z)·(1 − g(z)).",
        [{ what: "at 1", value: sigmoidGradient(1), expected: 0.1966119332 }],
      ),
    );
    for (const { id, lambda, cause } of GRADIENT_CHECKS) {
      const { relativeDifference } = checkNNGradients(lambda);
      const subject = { id, what: `Gradient check, λ = ${lambda}` };
      guide.check(within(subject, relativeDifference, { expected: 1e-9, accept: [0, 1e-9] }, cause));
    }

    guide.draw([""]);
    guide.say("Training 25 hidden units from random weights: λ = 1, 50 iterations of fmincg.");
    const network = { hidden: [25], activation: "sigmoid", output: "sigmoid", solver: "fmincg" } as const;
    const fit = await train(lesson, (options) =>
      fitNetwork(data.X, data.y, { ...options, ...network, lambda: 1, maxIterations: 50 }),
    );
    guide.check(
      within(
        { id: "trained-accuracy", what: "Training accuracy" },
        fit.accuracy,
        data.isCourse ? { expected: 0.95, accept: [0.935, 0.975] } : null,
        "the weights start all alike, or the gradient is wrong. If all else passes, this --seed is a rare unlucky one.",
      ),
    );
    return fit;
  },
};
