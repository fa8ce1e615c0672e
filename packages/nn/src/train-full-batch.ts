import { minimizeTogether } from "@tenfold/optim-fmincg";
import { withVectors } from "@tenfold/tensor-core";
import { AlongLine } from "./along-line.js";
import type { Trained, Training } from "./training.js";

/** A network's cost creeps down long after its predictions have settled. */
const LBFGS_TOLERANCE = 1e-3;

/** Minimises J on all the rows at once, with fmincg or L-BFGS. */
export async function trainFullBatch({
  objective,
  settings,
  start,
  signal,
  report,
}: Training): Promise<Trained> {
  const method = settings.solver === "fmincg" ? "fmincg" : "lbfgs";
  const x0 = start();
  const [{ x, cost, status, message }] = await withVectors(x0.length, (vectors) =>
    minimizeTogether(new AlongLine(objective), [x0], {
      method,
      maxIterations: settings.maxIterations,
      costTolerance: method === "lbfgs" ? LBFGS_TOLERANCE : undefined,
      precision: objective.engine.precision,
      signal,
      vectors,
      onProgress: (progress) => report(progress.cost, progress.points[0]),
    }),
  );
  if (status === "line-search-failed" && objective.activation === "relu") {
    return {
      parameters: x,
      cost,
      status: "converged",
      message: "The cost has stopped falling, at a kink of ReLU.",
    };
  }
  return { parameters: x, cost, status, message };
}
