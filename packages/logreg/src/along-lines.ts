// The objective, as the optimiser searches it, with two shortcuts. Scores are linear in θ, so along θ + t·d they are
// Z + t·D: an iteration passes over X once for D and once for the gradient, however many steps it tries. And
// one-vs-all's problems, one for each output, share each of those passes.
import { stepAlong, type Evaluation, type Lines, type Move, type Problems } from "@tenfold/optim-fmincg";
import { crossEntropyAlong } from "@tenfold/tensor-core";
import type { LossOnLine, Matrix, ScorePoints, Steps } from "@tenfold/tensor-core";
import { gradient, penalty, scores, type Objective } from "./objective.js";
import { equalParts, joinParts } from "./rows.js";

/** The problems that are still running. Each has a band of every matrix's rows. */
interface Running {
  readonly problems: readonly number[];
  readonly Y: Matrix;
  readonly weights?: Matrix;
  Z: Matrix;
  /** The scores and errors at the steps tried last. */
  trial: ScorePoints;
}

export class AlongLines implements Problems {
  private readonly objective: Objective;
  /** Whether each output is a problem of its own, whose column becomes a row. */
  private readonly apart: boolean;
  /** Room for all the problems' points or directions, and for their gradients. */
  private readonly points: Float64Array;
  private readonly gradients: Float64Array;
  private running: Running | undefined;
  private search!: { moves: readonly Move[]; D: Matrix; tried: (number | undefined)[] };

  constructor(objective: Objective) {
    const { Y, output, penalties } = (this.objective = objective);
    this.apart = output === "sigmoid" && Y.columns > 1;
    [this.points, this.gradients] = [0, 1].map(() => new Float64Array(Y.columns * penalties.length));
  }

  start(points: readonly Float64Array[]): Evaluation[] {
    const { objective } = this;
    const { engine: e, Y, weights, m } = objective;
    const theta = joinParts(points, this.points);
    const Z = this.bandsOfScores(theta);
    this.run([...points.keys()], Z, this.regroup(Y), weights && this.regroup(weights));
    const losses = this.lossesAt(Z, Array(points.length).fill(0)) as LossOnLine[];
    return e
      .tidy(() => this.gradientsAt(theta))
      .map((gradient, k) => ({ cost: losses[k].loss / m + penalty(objective, points[k]), gradient }));
  }

  lines(moves: readonly Move[]): Lines {
    const { objective } = this;
    const { m } = objective;
    this.keepOnly(moves.map(({ problem }) => problem));
    const directions = moves.map(({ direction }) => direction);
    const D = this.bandsOfScores(joinParts(directions, this.points));
    const { tried } = (this.search = { moves, D, tried: [] as (number | undefined)[] });
    // The penalty is a parabola in t.
    const parabolas = moves.map(({ point, direction: d }) => [
      penalty(objective, point),
      2 * penalty(objective, point, d),
      penalty(objective, d),
    ]);
    return (steps) =>
      this.lossesAt(D, steps).map((along, i) => {
        if (!along) return undefined;
        const t = (tried[i] = steps[i] as number);
        const [constant, linear, square] = parabolas[i];
        return {
          cost: along.loss / m + constant + linear * t + square * t * t,
          slope: along.slope / m + linear + 2 * square * t,
        };
      });
  }

  advance(steps: readonly number[]): Float64Array[] {
    const { engine: e } = this.objective;
    const running = this.running as Running;
    const { moves, D, tried } = this.search;
    const again = steps.map((step, i) => (step === tried[i] ? undefined : step));
    if (again.some((step) => step !== undefined)) this.lossesAt(D, again);
    e.release(D);
    [running.Z, running.trial] = [running.trial.scores, { ...running.trial, scores: running.Z }];

    const theta = this.points.subarray(0, moves.length * moves[0].point.length);
    equalParts(theta, moves.length).forEach((part, i) => stepAlong(moves[i], steps[i], part));
    return e.tidy(() => this.gradientsAt(theta));
  }

  /** At the steps tried last. The next call overwrites them. */
  private gradientsAt(theta: Float64Array): Float64Array[] {
    const { problems, trial } = this.running as Running;
    const into = this.gradients.subarray(0, theta.length);
    return equalParts(gradient(this.objective, theta, this.regroup(trial.gradient), into), problems.length);
  }

  private bandsOfScores(theta: Float64Array): Matrix {
    const { engine: e } = this.objective;
    return e.tidy(() => e.keep(this.regroup(scores(this.objective, theta))));
  }

  private regroup(A: Matrix): Matrix {
    return this.apart ? this.objective.engine.transpose(A) : A;
  }

  private lossesAt(D: Matrix, steps: Steps): (LossOnLine | undefined)[] {
    const { engine, output } = this.objective;
    const running = this.running as Running;
    const { losses, points } = crossEntropyAlong(engine, output, { ...running, D }, steps, running.trial);
    running.trial = points;
    return losses;
  }

  private keepOnly(problems: readonly number[]): void {
    const { engine: e } = this.objective;
    const { problems: all, Z, Y, weights } = this.running as Running;
    if (problems.length === all.length) return;
    const rows = problems.map((problem) => all.indexOf(problem));
    this.run(problems, e.selectRows(Z, rows), e.selectRows(Y, rows), weights && e.selectRows(weights, rows));
  }

  private run(problems: readonly number[], Z: Matrix, Y: Matrix, weights?: Matrix): void {
    const { engine: e } = this.objective;
    const old = this.running;
    for (const A of old ? [old.Z, old.trial.scores, old.trial.gradient] : []) e.release(A);
    for (const A of old && this.apart ? [old.Y, old.weights] : []) e.release(A);
    const trial = { scores: e.zeros(Z.rows, Z.columns), gradient: e.zeros(Z.rows, Z.columns) };
    this.running = { problems, Y, weights, Z, trial };
  }
}
