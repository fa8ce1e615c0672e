import type { Fit, FitOptions, FitProgress, Model } from "@tenfold/classifier";
import { fitLogistic } from "@tenfold/logreg";
import { fitNetwork } from "@tenfold/nn";
import type { Pictures } from "../pictures.js";
import type { Settings } from "../settings.js";
import { loadDigits, sample, type Sample } from "./data.js";
import { prepareEngine } from "./engines.js";
import { weightPictures } from "./report.js";

/** Drawing competes with training for the cores, so the page hears of progress no more often than this. */
const PROGRESS_MS = 100;

/** Models are kept for rewinding: at first every one, and later those this much further on than the last. */
const KEEP_RATIO = 1.1;

export interface Progress {
  readonly costs: readonly number[];
  readonly weights?: Pictures;
}

export interface Training {
  readonly fit: Fit<number>;
  /** The model after some of the iterations, the last among them. */
  readonly history: Map<number, Model<number>>;
}

/** The course's training run, ex3's or ex4's. */
function fitCourse({ X, y }: Sample, settings: Settings, given: FitOptions<number>): Promise<Fit<number>> {
  const options = {
    ...given,
    solver: "fmincg",
    lambda: settings.lambda,
    maxIterations: settings.iterations,
  } as const;
  return settings.model === "ova"
    ? fitLogistic(X, y, { ...options, model: "ova" })
    : fitNetwork(X, y, { ...options, hidden: [settings.hidden], activation: "sigmoid", output: "sigmoid" });
}

export async function train(
  settings: Settings,
  signal: AbortSignal,
  show: (progress: Progress) => void,
): Promise<Training> {
  const [{ training }, engine] = await Promise.all([loadDigits(), prepareEngine(settings.engine)]);
  const history: Training["history"] = new Map();
  const costs: number[] = [];
  let [kept, shown] = [0, -Infinity];
  const onProgress = ({ iteration, cost, model }: FitProgress<number>): void => {
    costs.push(cost);
    if (iteration >= kept * KEEP_RATIO) history.set((kept = iteration), model());
    if (performance.now() - shown < PROGRESS_MS) return;
    show({ costs, weights: weightPictures(history.get(iteration) ?? model()) });
    shown = performance.now();
  };
  const fit = await fitCourse(sample(training, settings.examples), settings, {
    ...engine,
    signal,
    onProgress,
  });
  return { fit, history: history.set(fit.iterations, fit.model) };
}
