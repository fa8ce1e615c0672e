import { accuracy, classify, type Fit, type FitOptions } from "@tenfold/classifier";
import { unseenDigits } from "@tenfold/datasets-digits";
import type { EngineOptions } from "@tenfold/tensor-core";
import { costCurve } from "../terminal/cost-curve.js";
import { count, duration, percent } from "../terminal/text.js";
import { watchFit } from "../train/watch-fit.js";
import type { Guide } from "./guide.js";
import type { CourseData, CourseWeights } from "./materials.js";

interface Lesson {
  readonly guide: Guide;
  readonly data: CourseData;
  readonly weights: CourseWeights;
  readonly options: EngineOptions & { readonly seed?: number; readonly signal: AbortSignal };
}

export interface Exercise {
  readonly title: string;
  /** Reports its checkpoints to the guide, and returns any training that it did. */
  run(lesson: Lesson): Promise<Fit | undefined>;
}

/** Trains with progress, draws the cost curve, and scores the result on its own training data. */
export async function train(
  { guide, data, options }: Lesson,
  fit: (options: FitOptions) => Promise<Fit>,
): Promise<Fit & { accuracy: number }> {
  const result = await watchFit("  Training", (onProgress) => fit({ ...options, onProgress }));
  options.signal.throwIfAborted();
  guide.draw(costCurve(result.costs));
  guide.say(`Trained in ${duration(result.seconds)} on the ${result.engine} engine.`, "dim");
  const { predictions } = await classify(result.model, data.X, options);
  return { ...result, accuracy: accuracy(data.y, predictions) };
}

/** Says what training accuracy is not and, for the course's digits, what the model scores on others. */
export async function warnOfTrainingAccuracy(
  { guide, data, options }: Lesson,
  { model }: Fit,
): Promise<void> {
  let text = "Training accuracy is not a measure of generalisation: the model has seen these examples.";
  if (data.isCourse && model.classes.includes(10)) {
    const { X, y } = await unseenDigits();
    const share = accuracy(Array.from(y), (await classify(model, X, options)).predictions);
    text += ` On ${count(X.rows, "digit")} that it has not seen, it scores ${percent(share, 1)}.`;
  }
  guide.say(text);
}
