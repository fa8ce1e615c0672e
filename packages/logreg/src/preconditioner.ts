import type { Problems } from "@tenfold/optim-fmincg";
import { equalParts } from "./columns.js";
import type { LogisticProblems } from "./logistic-problems.js";

/** A matrix U for each output, or one for all, such that Uᵀ·U is near its Hessian. */
export interface Whitening {
  readonly count: number;
  /** Whether it evens out every direction, and not just a few. */
  readonly isComplete: boolean;
  /** Sets each row of `out` to U⁻ᵀ or, `backward`, U⁻¹ times that of `rows`, with the U that `which` names. */
  solve(rows: readonly Float64Array[], which: readonly number[], backward: boolean, out: Float64Array): void;
  free(): void;
}

/**
 * The problems as functions of u, where θ = θ₀ + U⁻¹·u for each output, and θ₀ is where it stands now.
 * J is then about equally curved every way.
 */
export function precondition(problems: LogisticProblems, factors: Whitening, width: number): Problems {
  const { length } = problems.thetas[0];
  const outputs = length / width;
  // Only the penalty resists a shift of all a softmax's outputs alike, which separate Hessians cannot know. Its
  // optimum has no such shift, so the directions are given none.
  const centres = outputs > 1 && factors.count > 1;
  // Any that earlier rounds have grown from rounding errors would then stay, so it goes now.
  if (centres) centre(problems.thetas[0], width, problems.thetas[0]);
  const buffer = new Float64Array(problems.thetas.length * length);
  const results = equalParts(buffer, problems.thetas.length);
  let running = results.map((_, k) => k);

  /** The next call overwrites the results. */
  const solve = (vectors: readonly Float64Array[], backward: boolean): Float64Array[] => {
    if (outputs === 1) factors.solve(vectors, running, backward, buffer);
    else {
      const rows = equalParts(centres && !backward ? centre(vectors[0], width, buffer) : vectors[0], outputs);
      factors.solve(rows, [...rows.keys()], backward, buffer);
      if (centres && backward) centre(buffer, width, buffer);
    }
    return results.slice(0, vectors.length);
  };

  return {
    start() {
      const evaluations = problems.start(problems.thetas);
      const gradients = solve(
        evaluations.map(({ gradient }) => gradient),
        false,
      );
      return evaluations.map(({ cost }, k) => ({ cost, gradient: gradients[k] }));
    },
    lines(moves) {
      running = moves.map(({ problem }) => problem);
      const directions = solve(
        moves.map(({ direction }) => direction),
        true,
      );
      return problems.lines(running.map((problem, i) => ({ problem, direction: directions[i] })));
    },
    advance: (steps) => solve(problems.advance(steps), false),
  };
}

/** The rows, each less their mean. */
function centre(rows: Float64Array, width: number, out: Float64Array): Float64Array {
  for (let j = 0; j < width; j++) {
    let sum = 0;
    for (let at = j; at < rows.length; at += width) sum += rows[at];
    const mean = (sum * width) / rows.length;
    for (let at = j; at < rows.length; at += width) out[at] = rows[at] - mean;
  }
  return out;
}
