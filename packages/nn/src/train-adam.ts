import { pauseIfDue } from "@tenfold/optim-fmincg";
import { MiniBatches } from "./mini-batches.js";
import { penalty } from "./objective.js";
import type { Trained, Training } from "./training.js";

const STOPS = {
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
  const { objective, settings, random, split, signal, report } = training;
  const { data } = objective;
  const { batch, maxIterations: epochs } = settings;
  const allRows = new Int32Array(data.X.rows).map((_, i) => i);
  const rows = split?.train ?? allRows;
  const meanWeight = data.m / allRows.length;
  const batches = new MiniBatches(training);
  const steps = epochs * Math.ceil(rows.length / batch);

  let best = { parameters: training.start, heldOutLoss: Infinity, epoch: 0 };
  let stop: (typeof STOPS)[keyof typeof STOPS] | undefined;
  for (let epoch = 1; epoch <= epochs && !stop; epoch++) {
    const order = random.permutation(rows.length).map((i) => rows[i]);
    let loss = 0;
    for (let first = 0; first < rows.length && !signal?.aborted; first += batch) {
      const next = first + batch < rows.length ? order.subarray(first + batch, first + 2 * batch) : undefined;
      const rate = settings.learningRate * (1 - batches.steps / steps);
      loss += batches.step(order.subarray(first, first + batch), next, rate);
      const pause = pauseIfDue();
      if (pause) await pause;
    }
    const parameters = batches.parameters();
    const cost = loss / (rows.length * meanWeight) + penalty(objective, parameters);
    if (!Number.isFinite(cost)) {
      stop = STOPS.diverged;
      break;
    }
    const heldOutLoss = split ? await batches.loss(parameters, split.test) : 0;
    if (!split || heldOutLoss < best.heldOutLoss) best = { parameters, heldOutLoss, epoch };
    if (!signal?.aborted) report(cost, parameters);
    if (signal?.aborted) stop = STOPS.cancelled;
    else if (epoch - best.epoch === settings.earlyStopping?.patience) stop = STOPS.early;
  }
  const { parameters } = best;
  const cost = (await batches.loss(parameters, allRows)) / data.m + penalty(objective, parameters);
  return { parameters, cost, ...(stop ?? STOPS.finished) };
}
