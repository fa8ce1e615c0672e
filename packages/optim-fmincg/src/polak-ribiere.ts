import type { Aim, DirectionRule } from "./direction-rule.js";
import type { Wolfe } from "./line-search.js";
import type { Vectors } from "./vectors.js";

const MAX_SLOPE_RATIO = 100;

/** Conjugate gradients: d ← −g + β·d, with β = max(0, g·(g − g₀) / g₀·g₀) (Nocedal and Wright, section 5.2). */
export class PolakRibiere implements DirectionRule {
  readonly wolfe: Wolfe;
  readonly direction: Float64Array;
  private readonly vectors: Vectors;
  private squaredNorm = 0;
  private slope = 0;

  constructor(vectors: Vectors, size: number, c2 = 0.5) {
    this.wolfe = { c1: 0.01, c2, growth: 3 };
    this.vectors = vectors;
    this.direction = vectors.create(size);
  }

  restart(gradient: Float64Array): Aim {
    const { vectors: v } = this;
    v.combine(this.direction, -1, gradient, 0, gradient);
    this.squaredNorm = v.dot(gradient, gradient);
    this.slope = -this.squaredNorm;
    return { slope: this.slope, step: 1 / (1 + this.squaredNorm) };
  }

  turn(gradient: Float64Array, previous: Float64Array, step: number): Aim {
    const { vectors: v } = this;
    const lastSlope = this.slope;
    const squaredNorm = v.dot(gradient, gradient);
    const beta = Math.max(0, (squaredNorm - v.dot(gradient, previous)) / this.squaredNorm);
    v.combine(this.direction, -1, gradient, beta, this.direction);
    this.squaredNorm = squaredNorm;
    this.slope = v.dot(gradient, this.direction);
    if (!(this.slope < 0)) this.restart(gradient);
    // Expect the same fall in cost as the last step gave (Nocedal and Wright, section 3.5).
    return { slope: this.slope, step: step * Math.min(lastSlope / this.slope, MAX_SLOPE_RATIO) };
  }
}
