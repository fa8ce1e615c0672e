import type { Fit, FitOptions } from "@tenfold/classifier";
import { formatCost } from "../terminal/cost-curve.js";
import { progressBar } from "../terminal/progress.js";

/** Runs a fit under a progress bar. */
export async function watchFit(
  title: string,
  fit: (onProgress: FitOptions["onProgress"]) => Promise<Fit>,
): Promise<Fit> {
  const bar = progressBar(title, 0);
  try {
    bar.update(0);
    return await fit(({ iteration, maxIterations, cost }) =>
      bar.update(iteration, `cost ${formatCost(cost)}`, maxIterations),
    );
  } finally {
    bar.clear();
  }
}
