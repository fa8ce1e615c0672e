// The objective, as the optimiser searches it. Z₁ is linear in the first layer, so along θ + t·d it is Z₁ + t·D₁:
// an iteration passes over X once for D₁ and once for the gradient, however many steps it tries.
import { layerScores, type DenseLayer } from "@tenfold/classifier/internal";
import { stepAlong, type Evaluation, type Line, type Move, type Problems } from "@tenfold/optim-fmincg";
import type { Matrix } from "@tenfold/tensor-core";
import type { Objective } from "./network-data.js";
import { backpropagate, gradient, lossGradient, penalty } from "./objective.js";
import { toLayers } from "./parameters.js";

/** A point, or a direction, with the first layer already applied to X. */
interface Projected {
  readonly Z1: Matrix;
  readonly upper: readonly DenseLayer[];
}

/** A point's summed loss, and its derivatives by Z₁ and by the upper layers. */
interface Trial {
  readonly step: number;
  readonly at: Projected;
  readonly loss: number;
  readonly slopes: Projected;
}

const matricesOf = ({ Z1, upper }: Projected): Matrix[] => [Z1, ...upper.flatMap(({ W, b }) => [W, b])];

export class AlongLine implements Problems {
  private readonly objective: Objective;
  private here!: Projected;
  private last: Trial | undefined;
  private search!: { move: Move; D: Projected };
  /** Room for the point reached and its gradient, which the optimiser copies. */
  private room!: { theta: Float64Array; gradient: Float64Array };

  constructor(objective: Objective) {
    this.objective = objective;
  }

  start([theta]: readonly Float64Array[]): Evaluation[] {
    const { objective } = this;
    this.room = { theta: theta.slice(), gradient: theta.slice() };
    const trial = this.evaluate(0, this.project(theta));
    return [
      { cost: trial.loss / objective.data.m + penalty(objective, theta), gradient: this.moveTo(trial) },
    ];
  }

  lines([move]: readonly Move[]): Line[] {
    const { objective } = this;
    const { engine: e, data } = objective;
    const { point, direction } = move;
    const D = matricesOf((this.search = { move, D: this.project(direction) }).D);
    // The penalty is a parabola in t.
    const constant = penalty(objective, point);
    const linear = 2 * penalty(objective, point, direction);
    const square = penalty(objective, direction);
    return [
      (t) => {
        const { loss, slopes } = this.attempt(t);
        const slope = matricesOf(slopes).reduce((sum, G, i) => sum + e.dot(G, D[i]), 0);
        return {
          cost: loss / data.m + constant + linear * t + square * t * t,
          slope: slope / data.m + linear + 2 * square * t,
        };
      },
    ];
  }

  advance([step]: readonly number[]): Float64Array[] {
    const { move, D } = this.search;
    const trial = this.last?.step === step ? this.last : this.attempt(step);
    stepAlong(move, step, this.room.theta);
    this.release(this.here, D);
    return [this.moveTo(trial)];
  }

  private project(parameters: Float64Array): Projected {
    const { engine: e, sizes, data } = this.objective;
    const [first, ...upper] = toLayers(e, parameters, sizes);
    const Z1 = layerScores(e, data.X, first);
    for (const A of [first.W, first.b]) e.release(A);
    return { Z1, upper };
  }

  private attempt(step: number): Trial {
    const { engine: e } = this.objective;
    const { here, last, search } = this;
    if (last) this.release(last.at, last.slopes);
    const upper = here.upper.map(({ W, b }, l) => ({
      W: e.addScaled(W, step, search.D.upper[l].W),
      b: e.addScaled(b, step, search.D.upper[l].b),
    }));
    return (this.last = this.evaluate(step, { Z1: e.addScaled(here.Z1, step, search.D.Z1), upper }));
  }

  private evaluate(step: number, at: Projected): Trial {
    const { engine: e, data } = this.objective;
    return e.tidy(() => {
      const { loss, flows } = backpropagate(this.objective, data, at.Z1, at.upper);
      const slopes = { Z1: flows[0].delta, upper: flows.slice(1).map((flow) => lossGradient(e, flow)) };
      for (const A of matricesOf(slopes)) e.keep(A);
      return { step, at, loss, slopes };
    });
  }

  /** Returns the gradient there. */
  private moveTo({ at, slopes }: Trial): Float64Array {
    const { objective, room } = this;
    const { engine: e, data } = objective;
    e.tidy(() => {
      const first = lossGradient(e, { A: data.X, delta: slopes.Z1 });
      gradient(objective, room.theta, [first, ...slopes.upper], room.gradient);
    });
    this.release(slopes);
    [this.here, this.last] = [at, undefined];
    return room.gradient;
  }

  private release(...parts: Projected[]): void {
    for (const A of parts.flatMap(matricesOf)) this.objective.engine.release(A);
  }
}
