// Several networks, each of which learns from all the folds but one. The folds that they leave out decide, together,
// when to stop and how sure to be. The model averages their scores, and is itself one wider network.
import { MiniBatches, summedLosses } from "./mini-batches.js";
import { penalty } from "./objective.js";
import { sideBySide, widened } from "./parameters.js";
import { STOPS } from "./train-adam.js";
import type { Trained, Training } from "./training.js";

/**
 * The scores are multiplied by whichever of these gives the least held-out loss. A network grows too sure of itself
 * well before its predictions stop improving, so its loss as it stands would stop it too soon.
 */
const FACTORS = [0.25, 0.35, 0.5, 0.7, 1, 1.4, 2];

/** Epoch t weighs about t⁴ in a network's averaged weights, so that the last fifth of them count most. */
const RECENCY = 4;

/** Training goes on for half as long again as the best epoch took, and then for this many steps. */
const PATIENCE_STEPS = 200;

/** Mini-batch Adam at a constant rate, for each of `splits`. An epoch's reported cost is the mean of the networks'. */
export async function trainEnsemble(training: Training): Promise<Trained> {
  const { objective, settings, splits, signal, report } = training;
  const { sizes, data } = objective;
  const members = splits.map((split) => {
    const start = training.start();
    return { ...split, batches: new MiniBatches(training, start), average: start };
  });
  const joined = (factor: number): Float64Array =>
    sideBySide(
      members.map(({ average }) => average),
      sizes,
      factor / members.length,
    );
  const patience = PATIENCE_STEPS / Math.ceil(splits[0].train.length / settings.batch);

  let best = { parameters: joined(1), heldOutLoss: Infinity, epoch: 0 };
  let stop: (typeof STOPS)[keyof typeof STOPS] | undefined;
  for (let epoch = 1; epoch <= settings.maxIterations && !stop; epoch++) {
    const share = (RECENCY + 1) / (RECENCY + epoch);
    const heldOut = FACTORS.map(() => 0);
    let cost = 0;
    for (const { train, test, batches, average } of members) {
      const loss = await batches.epoch(train, () => settings.learningRate);
      const parameters = batches.parameters();
      cost += (loss + penalty(objective, parameters)) / members.length;
      for (let i = 0; i < average.length; i++) average[i] += share * (parameters[i] - average[i]);
      (await summedLosses(objective, average, test, FACTORS)).forEach((sum, f) => (heldOut[f] += sum));
    }
    if (!Number.isFinite(cost)) {
      stop = STOPS.diverged;
      break;
    }
    const heldOutLoss = Math.min(...heldOut);
    if (heldOutLoss < best.heldOutLoss)
      best = { parameters: joined(FACTORS[heldOut.indexOf(heldOutLoss)]), heldOutLoss, epoch };
    if (!signal?.aborted) report(cost, best.parameters);
    if (signal?.aborted) stop = STOPS.cancelled;
    else if (epoch >= 1.5 * best.epoch + patience) stop = STOPS.early;
  }
  const { parameters } = best;
  const whole = { ...objective, sizes: widened(sizes, members.length) };
  const [loss] = await summedLosses(whole, parameters);
  return { parameters, cost: loss / data.m + penalty(whole, parameters), ...(stop ?? STOPS.finished) };
}
