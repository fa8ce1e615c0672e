import type { Evaluation, Line, Move, Objective, Problems } from "./problems.js";
import { isBetter, type Trial } from "./trial.js";
import { copyGradient, costOf } from "./validate.js";
import { combine, dot } from "./vectors.js";

/** A plain objective as `Problems`. It keeps the best trial's gradient, so no point is evaluated twice. */
export class SingleProblem implements Problems {
  evaluations = 0;
  private readonly objective: Objective;
  private readonly caller: string;
  private x = new Float64Array(0);
  private gradient = new Float64Array(0);
  private bestGradient = new Float64Array(0);

  constructor(objective: Objective, caller: string) {
    if (typeof objective !== "function") throw new TypeError(`${caller}: the objective must be a function.`);
    this.objective = objective;
    this.caller = caller;
  }

  start([point]: readonly Float64Array[]): Evaluation[] {
    this.x = point.slice();
    this.gradient = new Float64Array(point.length);
    const cost = this.evaluate();
    this.bestGradient = this.gradient.slice();
    return [{ cost, gradient: this.bestGradient }];
  }

  lines([move]: readonly Move[]): Line[] {
    let best: Trial = { step: 0, cost: move.cost, slope: move.slope };
    const trials = [best];
    const line: Line = (step) => {
      const known = trials.find((trial) => isSamePoint(move, trial.step, step));
      if (known) return known;
      combine(this.x, 1, move.point, step, move.direction);
      const trial = { step, cost: this.evaluate(), slope: dot(this.gradient, move.direction) };
      trials.push(trial);
      if (isBetter(trial, best)) {
        best = trial;
        [this.gradient, this.bestGradient] = [this.bestGradient, this.gradient];
      }
      return trial;
    };
    return [line];
  }

  advance(): ArrayLike<number>[] {
    return [this.bestGradient];
  }

  private evaluate(): number {
    this.evaluations++;
    const evaluation = this.objective(this.x);
    const cost = costOf(evaluation, this.caller);
    copyGradient(evaluation.gradient, this.gradient, this.caller);
    return cost;
  }
}

/** Different steps round to one point once a search has narrowed to the last digits. */
function isSamePoint({ point, direction }: Move, a: number, b: number): boolean {
  for (let i = 0; i < point.length; i++) {
    if (point[i] + a * direction[i] !== point[i] + b * direction[i]) return false;
  }
  return true;
}
