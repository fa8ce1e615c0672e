import type { EngineOptions } from "@tenfold/tensor-core";
import type { Label } from "./labels.js";
import type { Model } from "./model.js";
import type { WeightOptions } from "./row-weights.js";

export interface FitProgress<L extends Label = Label> {
  readonly iteration: number;
  readonly maxIterations: number;
  readonly cost: number;
  /** Builds the model as it stands. Call it during the callback. */
  model(): Model<L>;
}

/** What every fit function takes. */
export interface FitOptions<L extends Label = Label> extends EngineOptions, WeightOptions {
  /** λ in J = mean loss + λ/(2m)·‖W‖². scikit-learn's `C` is 1/λ. */
  readonly lambda?: number;
  readonly maxIterations?: number;
  /** One seed gives one model. */
  readonly seed?: number;
  /** Aborting it ends the fit with the best model so far, and the status `"cancelled"`. */
  readonly signal?: AbortSignal;
  onProgress?(progress: FitProgress<L>): void;
}

export type FitStatus =
  | "converged"
  | "stalled"
  | "max-iterations"
  | "cancelled"
  | "line-search-failed"
  | "not-finite"
  | "no-optimum";

/** What every fit function returns. */
export interface Fit<L extends Label = Label> {
  readonly model: Model<L>;
  readonly status: FitStatus;
  /** The status, as a sentence. */
  readonly message: string;
  /** J of the model, on all the training rows. */
  readonly cost: number;
  /** The cost after each iteration. */
  readonly costs: readonly number[];
  readonly iterations: number;
  readonly lambda: number;
  /** The engine that ran. */
  readonly engine: string;
  readonly seconds: number;
}
