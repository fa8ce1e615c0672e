import type { Aim, Directions, Gradient, Place } from "./direction-rule.js";
import { Search } from "./line-search.js";
import type { Settings } from "./options.js";
import type { Move } from "./problems.js";
import { STOPS, type Minimum, type Stop } from "./result.js";
import { copyGradient } from "./validate.js";

/** Two costs within this many rounding errors count as equal. */
const TIE = 4;
/** A fall within this many is lost in the rounding of a long sum, or of a difference. */
const INVISIBLE = 100;

/** A gradient as the caller gave it, in arrays that the caller may reuse. */
export interface GivenGradient {
  readonly plain: ArrayLike<number>;
  readonly preconditioned?: ArrayLike<number>;
}

/** One problem's way downhill: where it is, where it looks next, and when it stops. */
export class Descent {
  readonly problem: number;
  readonly point: Float64Array;
  readonly costs: number[] = [];
  cost: number;
  stop: Stop | undefined;
  private readonly settings: Settings;
  private readonly directions: Directions;
  private readonly start: { readonly cost: number; readonly gradientNorm: number };
  private gradient: Gradient;
  private previous: Gradient;
  private gradientNorm = 0;
  private aim: Aim;
  private restarted = true;
  private evaluations = 1;

  constructor(place: Place, cost: number, gradient: GivenGradient, settings: Settings) {
    const { problem, point } = place;
    const create = (): Float64Array => settings.vectors.create(point.length);
    [this.gradient, this.previous] = [create(), create()].map((plain) => ({
      plain,
      preconditioned: gradient.preconditioned ? create() : plain,
    }));
    this.problem = problem;
    this.point = point;
    this.cost = cost;
    this.settings = settings;
    this.take(gradient);
    this.start = { cost, gradientNorm: this.gradientNorm };
    this.directions = settings.direction.start(point.length, settings.vectors, place);
    this.aim = this.directions.restart(this.gradient);
    this.stop = this.stopAtPoint(undefined) ?? this.stopAtLimit();
  }

  move(): Move {
    const { problem, point, cost } = this;
    return { problem, point, direction: this.directions.direction, cost, slope: this.aim.slope };
  }

  search(): Search {
    const { cost, aim, settings } = this;
    const noise = TIE * settings.precision * Math.abs(cost);
    return new Search(settings.lineSearch, { step: 0, cost, slope: aim.slope }, aim.step, noise);
  }

  /** Takes the search's step, where the gradient is as given, and then stops or aims again. */
  advance(search: Search, gradient: GivenGradient): void {
    const { step, cost } = search.end.taken;
    const fall = this.cost - cost;
    this.evaluations += search.evaluations;
    if (step > 0) {
      this.settings.vectors.combine(this.point, 1, this.point, step, this.directions.direction);
      [this.gradient, this.previous] = [this.previous, this.gradient];
      this.take(gradient);
      this.cost = cost;
      this.costs.push(cost);
    }
    this.stop = this.steer(search, fall) ?? this.stopAtLimit();
  }

  result(): Minimum {
    const { point, cost, costs, evaluations } = this;
    const stop = this.stop ?? STOPS.cancelled;
    return { x: point.slice(), cost, costs, iterations: costs.length, evaluations, ...stop };
  }

  private steer({ end, predictedFall }: Search, fall: number): Stop | undefined {
    const { step } = end.taken;
    if (end.outcome === "open" && step === 0) {
      // Every step was too short to change the cost, as with a function of tiny scale.
      if (end.nextStep === Number.MAX_VALUE) return STOPS.rounding;
      this.aim = { slope: this.aim.slope, step: end.nextStep };
      return undefined;
    }
    let stop: Stop | undefined;
    if (step > 0 && (end.outcome === "found" || end.outcome === "open")) {
      if ((stop = this.stopAtPoint(end.outcome === "found" ? STOPS.cost : undefined))) return stop;
      this.aim = this.directions.turn(this.gradient, this.previous, step);
      this.restarted = false;
      // Rounding can turn a direction uphill.
      if (this.aim.slope < 0 && Number.isFinite(this.aim.slope)) return undefined;
    } else if (this.restarted) {
      // A search straight downhill has failed. Go on only if it still made real progress, as at a kink.
      const noise = this.roundingNoise();
      const failure =
        end.outcome === "blocked" ? STOPS.blocked : predictedFall <= noise ? STOPS.rounding : STOPS.search;
      stop = this.stopAtPoint(failure) ?? (fall <= noise ? failure : undefined);
    } else stop = this.stopAtPoint(undefined);
    this.aim = this.directions.restart(this.gradient);
    this.restarted = true;
    return stop;
  }

  private take({ plain, preconditioned }: GivenGradient): void {
    const { gradient, settings } = this;
    copyGradient(plain, gradient.plain, settings.caller);
    if (preconditioned)
      copyGradient(preconditioned, gradient.preconditioned, settings.caller, "preconditioned gradient");
    this.gradientNorm = Math.sqrt(settings.vectors.dot(gradient.plain, gradient.plain));
  }

  private stopAtPoint(ifStalled: Stop | undefined): Stop | undefined {
    const { problem, point, cost, gradient, gradientNorm, costs, start } = this;
    if (!Number.isFinite(cost + gradientNorm)) return STOPS.notFinite;
    const stop = this.settings.stop({
      problem,
      point,
      cost,
      gradient,
      gradientNorm,
      costs,
      start,
      ifStalled,
    });
    // With no gradient there is no way downhill, whatever the rule says.
    return stop ?? (gradientNorm === 0 ? STOPS.gradient : undefined);
  }

  private stopAtLimit(): Stop | undefined {
    return this.costs.length >= this.settings.maxIterations ? STOPS.iterations : undefined;
  }

  /** The error in the cost from rounding it and the point. A cost near 0 is often a difference of terms near 1. */
  private roundingNoise(): number {
    const { point, gradient } = this;
    let size = Math.max(Math.abs(this.cost), Math.min(1, Math.abs(this.start.cost)));
    for (let i = 0; i < point.length; i++) size += Math.abs(point[i] * gradient.plain[i]);
    return INVISIBLE * this.settings.precision * size;
  }
}
