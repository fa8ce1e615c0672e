import { trainingSet, type Fit, type Label, type Labels } from "@tenfold/classifier";
import { noteFarColumns, withoutWeightless } from "@tenfold/classifier/internal";
import type { ExamplesLike } from "@tenfold/tensor-core";
import { chooseLambda } from "./choose-lambda.js";
import { checkOptions, type LogisticOptions } from "./options.js";
import { train } from "./train.js";

/** Fits logistic regression to the rows of X, which need no scaling, and their labels. */
export async function fitLogistic<L extends Label = number>(
  X: ExamplesLike,
  y: Labels<L>,
  options: LogisticOptions<L> = {},
): Promise<Fit<L>> {
  const started = performance.now();
  checkOptions(options, "fitLogistic");
  const whole = trainingSet(X, y, options, "fitLogistic");
  const set = withoutWeightless(whole, options);
  const plan = {
    ...options,
    kind: set.classes.length === 2 ? "binary" : (options.model ?? "softmax"),
  } as const;
  const lambda = options.lambda === "cv" ? await chooseLambda(whole, plan) : (options.lambda ?? 1);
  const fit = await train(set, { ...plan, lambda });
  return {
    ...fit,
    model: noteFarColumns(fit.model.with({ lambda }), set),
    seconds: (performance.now() - started) / 1000,
  };
}
