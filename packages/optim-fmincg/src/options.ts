import { PLAIN_VECTORS, type Vectors } from "./vectors.js";

export interface Progress {
  readonly iteration: number;
  /** Summed over the problems. */
  readonly cost: number;
  /** Each problem's best point. The solver goes on writing to these arrays, so copy what you keep. */
  readonly points: readonly Float64Array[];
}

export interface MinimizeOptions {
  /** Default: 100 for fmincg, 1000 for lbfgs. */
  readonly maxIterations?: number;
  /**
   * Converged when the cost has fallen by less than this share of itself over the last fifth of the iterations
   * (5 at least), so that a slow descent must show more. Default: 1e-10. 0 turns the test off.
   */
  readonly costTolerance?: number;
  /** Converged when ‖gradient‖₂ is at most this. Default: 1e-9 times the smaller of 1 and the starting norm. */
  readonly gradientTolerance?: number;
  /** The cost's relative rounding error: about 1e-7 if it is computed in float32. Default: 2.2e-16. */
  readonly precision?: number;
  /** How many steps L-BFGS remembers, at two vectors each. Default: 10. */
  readonly memory?: number;
  /**
   * A search ends when the slope has shrunk to this share (Wolfe's c₂). Lower it where trial steps are much
   * cheaper than gradients. Default: 0.5 for fmincg, 0.9 for lbfgs.
   */
  readonly slopeTolerance?: number;
  /** Aborting ends the run with the best point so far and the status "cancelled". */
  readonly signal?: AbortSignal;
  /** Called after each iteration. */
  readonly onProgress?: (progress: Progress) => void;
}

export interface TogetherOptions extends MinimizeOptions {
  readonly method: "fmincg" | "lbfgs";
  /** Asked after each iteration. If it holds, every problem that is still running has converged. */
  readonly isDone?: () => boolean;
  /** Default: ordinary arrays, and loops in JavaScript. */
  readonly vectors?: Vectors;
}

export type Settings = TogetherOptions &
  Required<Pick<TogetherOptions, "maxIterations" | "costTolerance" | "precision" | "memory" | "vectors">>;

export function resolveOptions(options: TogetherOptions): Settings {
  const { method, costTolerance = 1e-10, precision = Number.EPSILON, memory = 10 } = options;
  const {
    maxIterations = method === "fmincg" ? 100 : 1000,
    gradientTolerance = 0,
    slopeTolerance = 0.5,
  } = options;
  if (method !== "fmincg" && method !== "lbfgs") {
    throw new RangeError(`minimizeTogether: method must be "fmincg" or "lbfgs", but is ${String(method)}.`);
  }
  const need = (name: keyof MinimizeOptions, holds: boolean, what: string): void => {
    if (!holds) throw new RangeError(`${method}: ${name} must be ${what}, but is ${String(options[name])}.`);
  };
  const isCount = (Number.isInteger(maxIterations) && maxIterations >= 0) || maxIterations === Infinity;
  need("maxIterations", isCount, "a whole number, 0 or more");
  need("memory", Number.isInteger(memory) && memory >= 1, "a whole number, 1 or more");
  need("costTolerance", costTolerance >= 0, "0 or more");
  need("gradientTolerance", gradientTolerance >= 0, "0 or more");
  need("precision", precision >= 0 && precision < 1, "at least 0 and under 1");
  need("slopeTolerance", slopeTolerance > 0 && slopeTolerance < 1, "between 0 and 1");
  return {
    ...options,
    maxIterations,
    costTolerance,
    precision,
    memory,
    vectors: options.vectors ?? PLAIN_VECTORS,
  };
}
