import {
  classify,
  stratifiedFolds,
  type Label,
  type Model,
  type Split,
  type TrainingSet,
} from "@tenfold/classifier";
import { lossesOf, selectSet, withoutWeightless } from "@tenfold/classifier/internal";
import { columnStatistics } from "@tenfold/tensor-core";
import { train, type Plan } from "./train.js";

const FOLDS = 5;

/** Powers of ten to try. The walk down ends once the held-out loss has risen this many times in a row. */
const HIGHEST = 4;
const LOWEST = -6;
const RISES = 2;

/** The λ, to half a power of ten, with the lowest log loss on held-out rows. Each fit starts from the last. */
export async function chooseLambda<L extends Label>(
  whole: TrainingSet<L>,
  plan: Omit<Plan<L>, "lambda">,
): Promise<number> {
  const set = withoutWeightless(whole, plan);
  const counts = set.classes.map((_, k) =>
    set.labels.reduce((count, label) => count + Number(label === k), 0),
  );
  const rarest = Math.min(...counts.filter((count) => count > 0));
  if (rarest < 2) {
    const label = JSON.stringify(set.classes[counts.indexOf(rarest)]);
    throw new RangeError(`fitLogistic: lambda "cv" needs two rows of each class, but ${label} has only one.`);
  }
  const folds = stratifiedFolds(set.labels, { folds: Math.min(FOLDS, rarest), seed: plan.seed });
  const weighted = whole.labels.map((_, i) => i).filter((i) => whole.weights?.[i] !== 0);
  const setsOf = (fold: Split): [TrainingSet<L>, TrainingSet<L>] => {
    const [train, test] = [fold.train, fold.test].map((rows) => rows.map((row) => weighted[row]));
    const own = plan.encodeFold?.({ train, test });
    const training = selectSet(whole, train, own?.train);
    // The whole set's statistics can guide a fold's solver, and cannot move its optimum.
    const statistics = own ? columnStatistics(own.train, plan) : set.statistics;
    return [{ ...training, statistics }, selectSet(whole, test, own?.test)];
  };

  let best = { power: 0, loss: Infinity, models: [] as Model<L>[] };
  const attempt = async (power: number, starts: readonly Model<L>[]): Promise<typeof best> => {
    const result: typeof best = { power, loss: 0, models: [] };
    for (const [f, fold] of folds.entries()) {
      if (plan.signal?.aborted) return best;
      const [training, { X, labels, weights }] = setsOf(fold);
      const { model } = await train(training, {
        ...plan,
        lambda: 10 ** power,
        start: starts[f],
        rough: true,
        onProgress: undefined,
      });
      const losses = lossesOf(labels, (await classify(model, X, plan)).logProbabilities);
      result.loss += losses.reduce((sum, loss, i) => sum + loss * (weights?.[i] ?? 1), 0);
      result.models.push(model);
    }
    if (result.loss < best.loss) best = result;
    return result;
  };

  for (let power = HIGHEST, last = best, rises = 0; power >= LOWEST && rises < RISES; power--) {
    const result = await attempt(power, last.models);
    // An L1 term can hold every weight at 0 over several powers, and then only rounding moves the loss.
    const hasWeights = result.models.some(({ layers }) => layers[0].weights.data.some(Boolean));
    rises = hasWeights && result.loss > last.loss ? rises + 1 : 0;
    last = result;
  }
  const { power, models } = best;
  for (const half of [0.5, -0.5]) await attempt(power + half, models);
  return 10 ** best.power;
}
