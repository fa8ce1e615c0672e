import { fitLogistic, lrCostFunction } from "@tenfold/logreg";
import { agrees, exactly, within, type Checkpoint } from "./checkpoint.js";
import { train, warnOfTrainingAccuracy, type Exercise } from "./exercise.js";

const COST = 2.534819396;
const GRADIENT = [0.1465613679, -0.5485584119, 0.7247222721, 1.398002956];

/** The course's test of `lrCostFunction`. `costFunction` is open to tests that plant mistakes. */
export function checkLogisticCost(costFunction = lrCostFunction): Checkpoint {
  const theta = [-2, -1, 1, 2];
  const X = [1, 2, 3, 4, 5].map((i) => [1, i / 10, (i + 5) / 10, (i + 10) / 10]);
  const { cost, gradient } = costFunction(theta, X, [1, 0, 1, 0, 1], 3);
  const explain = (): string => {
    // With λ = 3 and m = 5, the intercept's penalty would be 1.2, and that of the other weights is 1.8.
    if (agrees(cost, COST + 1.2)) return "the intercept is regularised. The penalty leaves out theta(1).";
    if (agrees(cost, COST - 1.8)) return "the penalty λ/(2m)·Σθ² is missing from the cost.";
    if (!agrees(cost, COST)) return "the intercept is missing, or the cost is not divided by m.";
    return agrees(gradient[0], GRADIENT[0])
      ? "the gradient lacks its penalty λ/m·θ, or X is not transposed in Xᵀ(h − y)/m."
      : "the intercept is regularised in the gradient. Its first entry takes no penalty.";
  };
  return exactly({ id: "lr-cost", what: "Cost of the test case, λ = 3" }, cost, COST, explain, [
    { what: "gradient", value: Array.from(gradient), expected: GRADIENT },
  ]);
}

export const ex3: Exercise = {
  title: "One-vs-all logistic regression",
  async run(lesson) {
    const { guide, data } = lesson;
    guide.check(checkLogisticCost());

    guide.draw([""]);
    guide.say("Training one classifier for each label: λ = 0.1, 50 iterations of fmincg.");
    const fit = await train(lesson, (options) =>
      fitLogistic(data.X, data.y, {
        ...options,
        model: "ova",
        solver: "fmincg",
        lambda: 0.1,
        maxIterations: 50,
      }),
    );
    guide.sizes({ all_theta: [fit.model.layers[0].bias.rows, data.X.columns + 1] });
    guide.check(
      within(
        { id: "ova-accuracy", what: "Training accuracy" },
        fit.accuracy,
        data.isCourse ? { expected: 0.949, accept: [0.945, 0.955] } : null,
        "the intercept column is missing, or label 10 (the digit 0) has no classifier of its own.",
      ),
    );
    await warnOfTrainingAccuracy(lesson, fit);
    return fit;
  },
};
