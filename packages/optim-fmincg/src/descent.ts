import type { Aim, DirectionRule } from "./direction-rule.js";
import { LineSearch } from "./line-search.js";
import type { Settings } from "./options.js";
import type { Evaluation, Move } from "./problems.js";
import { STOPS, type Minimum, type Stop } from "./result.js";
import { copyGradient, costOf } from "./validate.js";

/** Two costs within this many rounding errors count as equal. */
const TIE = 4;
/** A fall within this many is lost in the rounding of a long sum, or of a difference. */
const INVISIBLE = 100;

/** One problem's way downhill: where it is, where it looks next, and when it stops. */
export class Descent {
  readonly point: Float64Array;
  readonly costs: number[] = [];
  cost: number;
  stop: Stop | undefined;
  private readonly rule: DirectionRule;
  private readonly settings: Settings;
  private readonly startCost: number;
  private readonly gradientTolerance: number;
  private gradient: Float64Array;
  private previous: Float64Array;
  private aim: Aim;
  private restarted = true;
  private evaluations = 1;

  constructor(point: Float64Array, start: Evaluation, rule: DirectionRule, settings: Settings) {
    this.point = point;
    this.rule = rule;
    this.settings = settings;
    this.cost = this.startCost = costOf(start, settings.method);
    this.gradient = settings.vectors.create(point.length);
    this.previous = settings.vectors.create(point.length);
    copyGradient(start.gradient, this.gradient, settings.method);
    const norm = this.gradientNorm();
    this.gradientTolerance = settings.gradientTolerance ?? 1e-9 * Math.min(1, norm);
    this.aim = rule.restart(this.gradient);
    this.stop = this.stopAtPoint(norm) ?? this.stopAtLimit();
  }

  move(problem: number): Move {
    const { point, cost } = this;
    return { problem, point, direction: this.rule.direction, cost, slope: this.aim.slope };
  }

  search(): LineSearch {
    const { cost, aim } = this;
    const noise = TIE * this.settings.precision * Math.abs(cost);
    return new LineSearch({ step: 0, cost, slope: aim.slope }, aim.step, this.rule.wolfe, noise);
  }

  /** Takes the search's best step, where the gradient is as given, and then stops or aims again. */
  advance(search: LineSearch, gradient: ArrayLike<number>): void {
    const { step, cost } = search.best;
    const fall = this.cost - cost;
    this.evaluations += search.evaluations;
    if (step > 0) {
      this.settings.vectors.combine(this.point, 1, this.point, step, this.rule.direction);
      [this.gradient, this.previous] = [this.previous, this.gradient];
      copyGradient(gradient, this.gradient, this.settings.method);
      this.cost = cost;
      this.costs.push(cost);
      this.stop = this.stopAtPoint(this.gradientNorm());
    }
    this.stop ??= this.steer(search, fall) ?? this.stopAtLimit();
  }

  result(): Minimum {
    const { point, cost, costs, evaluations } = this;
    return {
      x: point.slice(),
      cost,
      costs,
      iterations: costs.length,
      evaluations,
      ...(this.stop ?? STOPS.cancelled),
    };
  }

  private steer({ outcome, best, nextStep, predictedFall }: LineSearch, fall: number): Stop | undefined {
    if (outcome === "open" && best.step === 0) {
      // Every step was too short to change the cost, as with a function of tiny scale.
      if (nextStep === Number.MAX_VALUE) return STOPS.rounding;
      this.aim = { slope: this.aim.slope, step: nextStep };
      return undefined;
    }
    if (best.step > 0 && (outcome === "found" || outcome === "open")) {
      if (outcome === "found" && this.hasStalled()) return STOPS.cost;
      this.aim = this.rule.turn(this.gradient, this.previous, best.step);
      this.restarted = false;
      // Rounding can turn a direction uphill.
      if (this.aim.slope < 0 && Number.isFinite(this.aim.slope)) return undefined;
    } else if (this.restarted) {
      // A search straight downhill has failed. Go on only if it still made real progress, as at a kink.
      const noise = this.roundingNoise();
      if (fall <= noise || this.hasStalled()) {
        if (outcome === "blocked") return STOPS.blocked;
        return predictedFall <= noise ? STOPS.rounding : STOPS.search;
      }
    }
    this.aim = this.rule.restart(this.gradient);
    this.restarted = true;
    return undefined;
  }

  private gradientNorm(): number {
    return Math.sqrt(this.settings.vectors.dot(this.gradient, this.gradient));
  }

  private stopAtPoint(norm: number): Stop | undefined {
    if (!Number.isFinite(this.cost + norm)) return STOPS.notFinite;
    return norm <= this.gradientTolerance ? STOPS.gradient : undefined;
  }

  private stopAtLimit(): Stop | undefined {
    return this.costs.length >= this.settings.maxIterations ? STOPS.iterations : undefined;
  }

  private hasStalled(): boolean {
    const { costs, cost } = this;
    const window = Math.max(5, Math.floor(costs.length / 5));
    if (costs.length < window) return false;
    const earlier = costs.length === window ? this.startCost : costs[costs.length - 1 - window];
    return earlier - cost < this.settings.costTolerance * Math.abs(cost);
  }

  /** The error in the cost from rounding it and the point. A cost near 0 is often a difference of terms near 1. */
  private roundingNoise(): number {
    const { point, gradient } = this;
    let size = Math.max(Math.abs(this.cost), Math.min(1, Math.abs(this.startCost)));
    for (let i = 0; i < point.length; i++) size += Math.abs(point[i] * gradient[i]);
    return INVISIBLE * this.settings.precision * size;
  }
}
