import type { Fit, Split } from "@tenfold/classifier";
import type { Random } from "@tenfold/tensor-core";
import type { Objective } from "./network-data.js";
import type { Settings } from "./options.js";

/** What every solver is given. */
export interface Training {
  readonly objective: Objective;
  readonly settings: Settings;
  /** Draws a network's first parameters. */
  start(): Float64Array;
  readonly random: Random;
  /** The rows held out: by early stopping, or by each network of an ensemble. */
  readonly splits: readonly Split[];
  readonly signal?: AbortSignal;
  /** Called after each iteration. The solver goes on writing to `parameters`. */
  report(cost: number, parameters: Float64Array): void;
}

export interface Trained extends Pick<Fit, "status" | "message" | "cost"> {
  readonly parameters: Float64Array;
}
