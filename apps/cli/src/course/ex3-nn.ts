import {
  accuracy as accuracyOf,
  classify,
  classReport,
  confusionMatrix,
  fromThetas,
  type Label,
} from "@tenfold/classifier";
import { exactly, failed, notRun } from "./checkpoint.js";
import type { Exercise } from "./exercise.js";

const SUBJECT = { id: "nn-accuracy", what: "Accuracy of the given weights" };

export const ex3nn: Exercise = {
  title: "A neural network's forward pass",
  async run({ guide, data: { X, y }, weights, options }) {
    const { thetas, origin, reference, fault, unsuited } = weights;
    const expected = reference?.accuracy ?? null;
    guide.say(`Weights: ${origin}.`);
    guide.sizes({ Theta1: thetas[0].shape, Theta2: thetas[1].shape });
    if (unsuited) return void guide.check(notRun(SUBJECT));
    if (fault) return void guide.check(failed(SUBJECT, null, expected, fault));

    guide.sizes({
      a1: [X.rows, X.columns + 1],
      a2: [X.rows, thetas[1].columns],
      h: [X.rows, thetas[1].rows],
    });
    const model = fromThetas<Label>(thetas);
    const { predictions } = await classify(model, X, options);
    const accuracy = accuracyOf(y, predictions);
    const { perClass } = classReport(confusionMatrix(y, predictions, model.classes));
    // Whatever the data, trained weights must do clearly better than a blind guess.
    const chance = 1 / perClass.length;
    if (X.rows >= 100 && accuracy < chance + 0.1 * (1 - chance)) {
      const cause =
        "these weights do little better than guessing. They are untrained, or were trained on other data.";
      return void guide.check(failed(SUBJECT, accuracy, expected, cause));
    }
    const explain = (): string => "a layer's intercept is missing, or label 10 is not read as the digit 0.";
    guide.check(exactly(SUBJECT, accuracy, expected, explain));
  },
};
