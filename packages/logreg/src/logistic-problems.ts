import type { Line, Move, Problems } from "@tenfold/optim-fmincg";
import type { Matrix } from "@tenfold/tensor-core";
import type { LogisticCost } from "./logistic-cost.js";

/** A problem's scores and errors, `step` along its line. */
interface Trial {
  readonly step: number;
  readonly Z: Matrix;
  readonly E: Matrix;
}

interface Search {
  readonly problem: number;
  readonly direction: Float64Array;
  /** The scores of the direction. */
  readonly D: Matrix;
  last?: Trial;
}

/**
 * The cost, as the optimiser searches it. Scores are linear in θ, so along θ + t·d they are Z + t·D:
 * an iteration passes over X once for D and once for the gradient, however many steps it tries.
 */
export class LogisticProblems implements Problems {
  /** Where each problem stands. */
  thetas: Float64Array[];
  scores: Matrix[] = [];
  gradients: Float64Array[] = [];
  private readonly cost: LogisticCost;
  private searches: Search[] = [];

  constructor(cost: LogisticCost, thetas: Float64Array[]) {
    this.thetas = thetas;
    this.cost = cost;
  }

  start(points: readonly Float64Array[]): { cost: number; gradient: Float64Array }[] {
    const { cost } = this;
    const { engine: e, data } = cost;
    this.thetas = points.map((point) => point.slice());
    for (const Z of this.scores) e.release(Z);
    return e.tidy(() => {
      this.scores = cost.scores(points).map((Z) => e.keep(Z));
      const losses = this.scores.map((Z, k) => cost.loss(k, Z));
      this.gradients = cost.gradients(
        points,
        losses.map(({ gradient }) => gradient),
      );
      return points.map((theta, k) => ({
        cost: losses[k].loss / data.m + cost.penalty(theta).constant,
        gradient: this.gradients[k],
      }));
    });
  }

  lines(moves: readonly Pick<Move, "problem" | "direction">[]): Line[] {
    const { cost } = this;
    const { engine: e, data } = cost;
    const scores = e.tidy(() => cost.scores(moves.map(({ direction }) => direction)).map((D) => e.keep(D)));
    this.searches = moves.map(({ problem, direction }, i) => ({ problem, direction, D: scores[i] }));
    return this.searches.map((search) => {
      const { constant, linear, square } = cost.penalty(this.thetas[search.problem], search.direction);
      return (t) => {
        const { loss, E } = this.attempt(search, t);
        return {
          cost: loss / data.m + constant + linear * t + square * t * t,
          slope: e.dot(E, search.D) / data.m + linear + 2 * square * t,
        };
      };
    });
  }

  advance(steps: readonly number[]): Float64Array[] {
    const { engine: e } = this.cost;
    const errors = this.searches.map((search, i) => {
      const { problem, direction, last } = search;
      const { Z, E } = last?.step === steps[i] ? last : this.attempt(search, steps[i]);
      addScaled(this.thetas[problem], steps[i], direction);
      e.release(this.scores[problem]);
      e.release(search.D);
      this.scores[problem] = Z;
      return E;
    });
    const thetas = this.searches.map(({ problem }) => this.thetas[problem]);
    const gradients = e.tidy(() => this.cost.gradients(thetas, errors));
    for (const E of errors) e.release(E);
    this.searches.forEach(({ problem }, i) => (this.gradients[problem] = gradients[i]));
    return gradients;
  }

  private attempt(search: Search, step: number): Trial & { readonly loss: number } {
    const { engine: e } = this.cost;
    e.release(search.last?.Z);
    e.release(search.last?.E);
    const Z = e.addScaled(this.scores[search.problem], step, search.D);
    const { loss, gradient: E } = this.cost.loss(search.problem, Z);
    const trial = { step, Z, E, loss };
    return (search.last = trial);
  }
}

function addScaled(theta: Float64Array, step: number, direction: Float64Array): void {
  for (let j = 0; j < theta.length; j++) theta[j] += step * direction[j];
}
