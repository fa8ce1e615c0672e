export type Status = "converged" | "max-iterations" | "cancelled" | "line-search-failed" | "not-finite";

export interface Stop {
  readonly status: Status;
  /** The reason in words, with what to try where it is a failure. */
  readonly message: string;
}

export interface Minimum<Point = Float64Array> extends Stop {
  /** The best point seen. */
  readonly x: Point;
  readonly cost: number;
  /** The cost after each iteration. */
  readonly costs: number[];
  readonly iterations: number;
  readonly evaluations: number;
}

export const STOPS = {
  gradient: { status: "converged", message: "The gradient is within its tolerance of zero." },
  cost: { status: "converged", message: "The cost has stopped falling." },
  rounding: { status: "converged", message: "Any further fall in the cost is below its rounding error." },
  iterations: { status: "max-iterations", message: "Stopped at maxIterations, before convergence." },
  cancelled: { status: "cancelled", message: "Cancelled. This is the best point so far." },
  search: {
    status: "line-search-failed",
    message:
      "The cost does not fall as its gradient says it should. The gradient may be wrong: " +
      "test it with checkGradient from @tenfold/gradcheck. If it is right, the function is not smooth here, " +
      "or is noisier than the precision option says.",
  },
  notFinite: {
    status: "not-finite",
    message: "The cost or its gradient is NaN, infinite or too large to square.",
  },
  blocked: {
    status: "not-finite",
    message: "The way downhill leads to values that are NaN or infinite. The function may have no minimum.",
  },
} as const satisfies Record<string, Stop>;
