import type { Evaluation, Lines, Move, Problems } from "@tenfold/optim-fmincg";
import type { LossOnLine, Matrix, ScorePoints, Steps } from "@tenfold/tensor-core";
import type { LogisticCost } from "./logistic-cost.js";

/** The problems that are still running, with their bands of each matrix. */
interface Running {
  readonly problems: readonly number[];
  readonly Y: Matrix;
  readonly weights?: Matrix;
  Z: Matrix;
  /** The scores and errors at the steps tried last. */
  trial: ScorePoints;
}

interface Search {
  readonly moves: readonly Pick<Move, "problem" | "direction">[];
  /** The scores of the directions. */
  readonly D: Matrix;
  readonly tried: (number | undefined)[];
}

/**
 * The cost, as the optimiser searches it. Scores are linear in θ, so along θ + t·d they are Z + t·D:
 * an iteration passes over X once for D and once for the gradient, however many steps it tries.
 */
export class LogisticProblems implements Problems {
  /** Where each problem stands. */
  thetas: Float64Array[];
  gradients: Float64Array[] = [];
  private readonly cost: LogisticCost;
  private running!: Running;
  private search!: Search;

  constructor(cost: LogisticCost, thetas: Float64Array[]) {
    this.thetas = thetas;
    this.cost = cost;
  }

  start(points: readonly Float64Array[]): (Evaluation & { gradient: Float64Array })[] {
    const { cost } = this;
    const { engine: e, data } = cost;
    this.thetas = points.map((point) => point.slice());
    this.run(
      points.map((_, k) => k),
      e.tidy(() => e.keep(cost.scores(points))),
      data,
    );
    const losses = this.lossesAt(
      this.running.Z,
      points.map(() => 0),
    ) as LossOnLine[];
    this.gradients = e
      .tidy(() => cost.gradients(points, this.running.trial.gradient))
      .map((gradient) => gradient.slice());
    return points.map((theta, k) => ({
      cost: losses[k].loss / data.m + cost.penalty(theta).constant,
      gradient: this.gradients[k],
    }));
  }

  lines(moves: Search["moves"]): Lines {
    const { cost } = this;
    const { engine: e, data } = cost;
    if (moves.length < this.running.problems.length) this.keepOnly(moves.map(({ problem }) => problem));
    const D = e.tidy(() => e.keep(cost.scores(moves.map(({ direction }) => direction))));
    const { tried } = (this.search = { moves, D, tried: [] as Search["tried"] });
    const penalties = moves.map(({ problem, direction }) => cost.penalty(this.thetas[problem], direction));
    return (steps) =>
      this.lossesAt(D, steps).map((point, i) => {
        if (!point) return undefined;
        const t = (tried[i] = steps[i] as number);
        const { constant, linear, square } = penalties[i];
        return {
          cost: point.loss / data.m + constant + linear * t + square * t * t,
          slope: point.slope / data.m + linear + 2 * square * t,
        };
      });
  }

  advance(steps: readonly number[]): Float64Array[] {
    const { cost, running } = this;
    const { moves, D, tried } = this.search;
    const again = steps.map((step, i) => (step === tried[i] ? undefined : step));
    if (again.some((step) => step !== undefined)) this.lossesAt(D, again);
    cost.engine.release(D);
    const { scores, gradient: E } = running.trial;
    running.trial = { scores: running.Z, gradient: E };
    running.Z = scores;

    const thetas = moves.map(({ problem, direction }, i) =>
      addScaled(this.thetas[problem], steps[i], direction),
    );
    const gradients = cost.engine.tidy(() => cost.gradients(thetas, E));
    moves.forEach(({ problem }, i) => this.gradients[problem].set(gradients[i]));
    return gradients;
  }

  private lossesAt(D: Matrix, steps: Steps): (LossOnLine | undefined)[] {
    const { engine: e, data } = this.cost;
    const { Z, Y, weights, trial } = this.running;
    return e.crossEntropyAlong(data.output, { Z, D, Y, weights }, steps, trial);
  }

  /** Only one-vs-all has problems that stop before others, and each of them is one row. */
  private keepOnly(problems: readonly number[]): void {
    const { engine: e } = this.cost;
    const { Z, Y, weights } = this.running;
    const rows = problems.map((problem) => this.running.problems.indexOf(problem));
    this.run(problems, e.selectRows(Z, rows), {
      Y: e.selectRows(Y, rows),
      weights: weights && e.selectRows(weights, rows),
    });
  }

  private run(problems: readonly number[], Z: Matrix, { Y, weights }: Pick<Running, "Y" | "weights">): void {
    const { engine: e, data } = this.cost;
    const old = this.running as Running | undefined;
    for (const A of old ? [old.Z, old.Y, old.weights, old.trial.scores, old.trial.gradient] : []) {
      if (A !== data.Y && A !== data.weights) e.release(A);
    }
    const trial = { scores: e.zeros(Z.rows, Z.columns), gradient: e.zeros(Z.rows, Z.columns) };
    this.running = { problems, Y, weights, Z, trial };
  }
}

function addScaled(theta: Float64Array, step: number, direction: Float64Array): Float64Array {
  for (let j = 0; j < theta.length; j++) theta[j] += step * direction[j];
  return theta;
}
