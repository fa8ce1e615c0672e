import { allRows, MiniBatches, summedLosses } from "./mini-batches.js";
import { penalty } from "./objective.js";
import type { Trained, Training } from "./training.js";

export const STOPS = {
  finished: { status: "max-iterations", message: "Every epoch has run. That is how Adam usually ends." },
  early: {
    status: "converged",
    message: "The held-out loss stopped falling. This is its best epoch's model.",
  },
  cancelled: { status: "cancelled", message: "Cancelled. This is the best model so far." },
  diverged: { status: "not-finite", message: "The loss became NaN or infinite. Lower the learning rate." },
} as const;

/** Mini-batch Adam. An epoch's reported cost is the penalty plus the mean loss that its batches met. */
export async function trainAdam(training: Training): Promise<Trained> {
  const { objective, settings, signal, report } = training;
  const split = training.splits.at(0);
  const { data } = objective;
  const { batch, maxIterations: epochs } = settings;
  const rows = split?.train ?? allRows(objective);
  const start = training.start();
  const batches = new MiniBatches(training, start);
  const steps = epochs * Math.ceil(rows.length / batch);

  let best = { parameters: start, heldOutLoss: Infinity, epoch: 0 };
  let stop: (typeof STOPS)[keyof typeof STOPS] | undefined;
  for (let epoch = 1; epoch <= epochs && !stop; epoch++) {
    const loss = await batches.epoch(rows, (step) => settings.learningRate * (1 - step / steps));
    const parameters = batches.parameters();
    const cost = loss + penalty(objective, parameters);
    if (!Number.isFinite(cost)) {
      stop = STOPS.diverged;
      break;
    }
    const [heldOutLoss] = split ? await summedLosses(objective, parameters, split.test) : [0];
    if (!split || heldOutLoss < best.heldOutLoss) best = { parameters, heldOutLoss, epoch };
    if (!signal?.aborted) report(cost, parameters);
    if (signal?.aborted) stop = STOPS.cancelled;
    else if (epoch - best.epoch === settings.earlyStopping?.patience) stop = STOPS.early;
  }
  const { parameters } = best;
  const cost = (await summedLosses(objective, parameters))[0] / data.m + penalty(objective, parameters);
  return { parameters, cost, ...(stop ?? STOPS.finished) };
}
