import { judge, type Accuracy, type Judgement } from "./judge.js";

/** Judges a gradient along chosen lines through one point. */
export class Probe {
  evaluations = 0;
  readonly size: number;
  private readonly moved: Float64Array;

  constructor(
    private readonly costAt: (x: Float64Array) => number,
    private readonly point: Float64Array,
    private readonly cost: number,
    private readonly gradient: Float64Array,
    private readonly accuracy: Accuracy,
  ) {
    this.size = point.length;
    this.moved = point.slice();
  }

  entry(index: number): Judgement {
    const { step } = this.accuracy;
    // A fixed step would be lost in the rounding of a large entry.
    return this.along([1], index, step * Math.max(1, Math.abs(this.point[index])));
  }

  /** Along a direction that is zero outside the entries from `offset` on that `direction` gives. */
  direction(direction: Float64Array, offset: number): Judgement {
    const scaled = direction.map((d, i) => d * Math.max(1, Math.abs(this.point[offset + i])));
    return this.along(scaled, offset, this.accuracy.step);
  }

  private along(direction: ArrayLike<number>, offset: number, step: number): Judgement {
    const { point, moved, gradient, cost } = this;
    let analytic = 0;
    for (let i = 0; i < direction.length; i++) analytic += gradient[offset + i] * direction[i];
    const at = (t: number): number => {
      for (let i = 0; i < direction.length; i++) moved[offset + i] = point[offset + i] + t * direction[i];
      this.evaluations++;
      return this.costAt(moved);
    };
    const judgement = judge({ at, cost, analytic }, { ...this.accuracy, step });
    for (let i = offset; i < offset + direction.length; i++) moved[i] = point[i];
    return judgement;
  }
}
