import { backtracking } from "./backtracking.js";
import type { DirectionRule } from "./direction-rule.js";
import { proximal } from "./l1/proximal.js";
import { limitedMemory } from "./limited-memory.js";
import type { LineSearch } from "./line-search.js";
import { polakRibiere } from "./polak-ribiere.js";
import type { Values } from "./shaped.js";
import { anyOf, slowFall, smallGradient, type StoppingRule } from "./stopping-rules.js";
import { strongWolfe } from "./strong-wolfe.js";
import { need } from "./validate.js";
import { PLAIN_VECTORS, type Vectors } from "./vectors.js";

export interface Progress {
  readonly iteration: number;
  /** Summed over the problems. */
  readonly cost: number;
  /** Each problem's best point. The solver goes on writing to these arrays, so copy what you keep. */
  readonly points: readonly Float64Array[];
}

interface SharedOptions {
  /** Adds Σ l1ⱼ·|xⱼ| to the cost, which leaves some entries at exactly 0. It needs `proximal` and `backtracking`, its defaults. */
  readonly l1?: number | ArrayLike<number>;
  /** Default: `polakRibiere()` for fmincg, and otherwise `limitedMemory(memory)`. */
  readonly direction?: DirectionRule;
  /** Default: `strongWolfe`, with the constants that suit the direction rule and `slopeTolerance`. */
  readonly lineSearch?: LineSearch;
  /** Default: `anyOf(smallGradient(gradientTolerance), slowFall(costTolerance))`. */
  readonly stop?: StoppingRule;
  /** Default: 100 for fmincg, and otherwise 1000. */
  readonly maxIterations?: number;
  /** For `slowFall`. Default: 1e-10. 0 turns the test off. */
  readonly costTolerance?: number;
  /** For `smallGradient`. Default: 1e-9 times the smaller of 1 and the starting norm. */
  readonly gradientTolerance?: number;
  /** The cost's relative rounding error: about 1e-7 if it is computed in float32. Default: 2.2e-16. */
  readonly precision?: number;
  /** How many steps L-BFGS remembers, at two vectors each, or three with a preconditioner. Default: 10. */
  readonly memory?: number;
  /** A search ends when the slope has shrunk to this share (Wolfe's c₂). Default: 0.5 for fmincg, 0.9 for lbfgs. */
  readonly slopeTolerance?: number;
  /** Aborting ends the run with the best point so far and the status "cancelled". */
  readonly signal?: AbortSignal;
  /** Called after each iteration. */
  readonly onProgress?: (progress: Progress) => void;
}

export interface MinimizeOptions<Point = Float64Array> extends SharedOptions {
  /** M⁻¹·gradient, for a fixed positive definite M that is near the Hessian. It must not change its argument. */
  readonly preconditioner?: (gradient: Point) => Values;
}

/** M⁻¹·g for the gradients of the problems named, as `Problems` gave them. The solver copies the results. */
export type Preconditioner = (
  gradients: readonly Float64Array[],
  problems: readonly number[],
) => readonly ArrayLike<number>[];

export type Method = "fmincg" | "lbfgs";

export interface TogetherOptions extends SharedOptions {
  /** The preset that fills in the parts not given. Default `"lbfgs"`. */
  readonly method?: Method;
  readonly preconditioner?: Preconditioner;
  /** Asked after each iteration. If it holds, every problem that is still running has converged. */
  readonly isDone?: () => boolean;
  /** Default: ordinary arrays, and loops in JavaScript. */
  readonly vectors?: Vectors;
}

type Filled = "direction" | "lineSearch" | "stop" | "maxIterations" | "precision" | "vectors";
export type Settings = TogetherOptions &
  Required<Pick<TogetherOptions, Filled>> & { readonly caller: string };

export function resolveOptions(options: TogetherOptions, caller: string): Settings {
  const { method = "lbfgs", memory, slopeTolerance, costTolerance, gradientTolerance } = options;
  const { maxIterations = method === "fmincg" ? 100 : 1000, precision = Number.EPSILON } = options;
  if (method !== "fmincg" && method !== "lbfgs") {
    throw new RangeError(`${caller}: method must be "fmincg" or "lbfgs", but is ${String(method)}.`);
  }
  if (maxIterations !== Infinity) need(caller, "maxIterations", maxIterations, "a whole number, 0 or more");
  need(caller, "memory", memory, "a whole number, 1 or more");
  need(caller, "costTolerance", costTolerance, "0 or more");
  need(caller, "gradientTolerance", gradientTolerance, "0 or more");
  need(caller, "precision", precision, "at least 0 and under 1");
  need(caller, "slopeTolerance", slopeTolerance, "between 0 and 1");

  const isSmooth = options.l1 === undefined;
  const {
    direction = !isSmooth
      ? proximal({ memory })
      : method === "fmincg"
        ? polakRibiere()
        : limitedMemory(memory),
    lineSearch = isSmooth
      ? strongWolfe({ ...direction.wolfe, c2: slopeTolerance ?? direction.wolfe?.c2 })
      : backtracking(),
    stop = anyOf(smallGradient(gradientTolerance), slowFall(costTolerance)),
    vectors = PLAIN_VECTORS,
  } = options;
  return { ...options, caller, direction, lineSearch, stop, maxIterations, precision, vectors };
}
