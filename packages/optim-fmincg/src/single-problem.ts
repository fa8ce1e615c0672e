import { stepAlong, type Evaluation, type Line, type Move, type Problems } from "./problems.js";
import { isBetter, type Trial } from "./trial.js";
import { copyGradient } from "./validate.js";
import { dot } from "./vectors.js";

/** A plain objective as `Problems`. It keeps the best and the last trial's gradients, so no point is evaluated twice. */
export class SingleProblem implements Problems {
  evaluations = 0;
  private readonly objective: (x: Float64Array) => Evaluation;
  private readonly caller: string;
  private x = new Float64Array(0);
  private move!: Move;
  private best = { step: 0, gradient: this.x };
  private last = this.best;

  constructor(objective: (x: Float64Array) => Evaluation, caller: string) {
    this.objective = objective;
    this.caller = caller;
  }

  start([point]: readonly Float64Array[]): Evaluation[] {
    this.x = point.slice();
    [this.best, this.last] = [0, 1].map(() => ({ step: 0, gradient: new Float64Array(point.length) }));
    return [{ cost: this.evaluate(this.best.gradient), gradient: this.best.gradient }];
  }

  lines([move]: readonly Move[]): Line[] {
    this.move = move;
    [this.best.step, this.last.step] = [0, NaN];
    let best: Trial = { step: 0, cost: move.cost, slope: move.slope };
    const trials = [best];
    const line: Line = (step) => {
      const known = trials.find((trial) => isSamePoint(move, trial.step, step));
      if (known) return known;
      const trial = this.attempt(step);
      trials.push(trial);
      if (isBetter(trial, best)) {
        best = trial;
        this.keepLast();
      }
      return trial;
    };
    return [line];
  }

  advance([step]: readonly number[]): ArrayLike<number>[] {
    if (step !== this.best.step) {
      if (step !== this.last.step) this.attempt(step);
      this.keepLast();
    }
    return [this.best.gradient];
  }

  private attempt(step: number): Trial {
    const { move, last } = this;
    stepAlong(move, (last.step = step), this.x);
    return { step, cost: this.evaluate(last.gradient), slope: dot(last.gradient, move.direction) };
  }

  private keepLast(): void {
    [this.best, this.last] = [this.last, this.best];
  }

  private evaluate(into: Float64Array): number {
    this.evaluations++;
    const { cost, gradient } = this.objective(this.x);
    copyGradient(gradient, into, this.caller);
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
