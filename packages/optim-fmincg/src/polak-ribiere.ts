import type { Aim, DirectionRule, Directions, Gradient } from "./direction-rule.js";
import type { Vectors } from "./vectors.js";

const MAX_SLOPE_RATIO = 100;

/**
 * Conjugate gradients: d ← −z + β·d, with z = M⁻¹·g and β = max(0, z·(g − g₀) / z₀·g₀)
 * (Nocedal and Wright, section 5.2).
 */
export function polakRibiere(): DirectionRule {
  return {
    wolfe: { c1: 0.01, c2: 0.5, growth: 3 },
    start: (size, vectors) => new PolakRibiere(size, vectors),
  };
}

class PolakRibiere implements Directions {
  readonly direction: Float64Array;
  private readonly vectors: Vectors;
  private squaredNorm = 0;
  private slope = 0;

  constructor(size: number, vectors: Vectors) {
    this.vectors = vectors;
    this.direction = vectors.create(size);
  }

  restart({ plain: g, preconditioned: z }: Gradient): Aim {
    const { vectors: v } = this;
    v.combine(this.direction, -1, z, 0, z);
    this.squaredNorm = v.dot(z, g);
    this.slope = -this.squaredNorm;
    return { slope: this.slope, step: 1 / (1 + this.squaredNorm) };
  }

  turn(gradient: Gradient, previous: Gradient, step: number): Aim {
    const { vectors: v } = this;
    const { plain: g, preconditioned: z } = gradient;
    const lastSlope = this.slope;
    const squaredNorm = v.dot(z, g);
    const beta = Math.max(0, (squaredNorm - v.dot(z, previous.plain)) / this.squaredNorm);
    v.combine(this.direction, -1, z, beta, this.direction);
    this.squaredNorm = squaredNorm;
    this.slope = v.dot(g, this.direction);
    if (!(this.slope < 0)) this.restart(gradient);
    // Expect the same fall in cost as the last step gave (Nocedal and Wright, section 3.5).
    return { slope: this.slope, step: step * Math.min(lastSlope / this.slope, MAX_SLOPE_RATIO) };
  }
}
