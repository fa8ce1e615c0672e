// Proximal quasi-Newton directions (Lee, Sun and Saunders, 2014): each leads to the minimum of a quadratic model of
// the smooth part, plus the L1 term itself.
import type { Aim, DirectionRule, Directions, Gradient, Place } from "../direction-rule.js";
import { need } from "../validate.js";
import { combine, dot } from "../vectors.js";
import { Curvature, gather, type Blocks, type Step } from "./curvature.js";
import { solveLasso } from "./lasso.js";

export interface ProximalOptions {
  /** How many steps correct the model. Default 10. */
  readonly memory?: number;
  /** For each problem, an estimate of its Hessian at the start. */
  readonly hessians?: readonly Blocks[];
}

/** The direction rule for the `l1` option. A whole step leaves entries at exactly 0. */
export function proximal({ memory = 10, hessians }: ProximalOptions = {}): DirectionRule {
  need("proximal", "memory", memory, "a whole number, 1 or more");
  return {
    start: (size, vectors, place) =>
      new Proximal(vectors.create(size), place, memory, hessians?.[place.problem]),
  };
}

class Proximal implements Directions {
  readonly direction: Float64Array;
  private readonly point: Float64Array;
  private readonly l1: Float64Array;
  private readonly memory: number;
  private readonly blocks: Blocks | undefined;
  private steps: Step[] = [];

  constructor(direction: Float64Array, { point, l1 }: Place, memory: number, blocks?: Blocks) {
    this.direction = direction;
    this.point = point;
    this.l1 = l1 ?? new Float64Array(point.length);
    this.memory = memory;
    this.blocks = blocks;
  }

  restart(gradient: Gradient): Aim {
    this.steps = [];
    return this.aim(gradient.plain);
  }

  turn({ plain }: Gradient, previous: Gradient, step: number): Aim {
    const [s, y] = [this.direction.slice(), plain.slice()];
    combine(s, step, s, 0, s);
    combine(y, 1, y, -1, previous.plain);
    this.steps = [...this.steps, { s, y }].slice(-this.memory);
    return this.aim(plain);
  }

  private aim(gradient: Float64Array): Aim {
    const { point, direction } = this;
    // An entry at 0 stays there while its gradient cannot overcome its penalty.
    const moving: number[] = [];
    for (let j = 0; j < point.length; j++)
      if (point[j] !== 0 || Math.abs(gradient[j]) > this.l1[j]) moving.push(j);
    const at = Int32Array.from(moving);
    const [x, g, l1] = [point, gradient, this.l1].map((all) => gather(all, at));
    // With no curvature known, the first step has a length of at most 1.
    const z = solveLasso({ x, g, l1, B: new Curvature(at, this.steps, this.blocks, Math.sqrt(dot(g, g))) });

    // By convexity this bounds the slope, and the L1 term's change over any part of the step (Tseng and Yun, 2009).
    let slope = 0;
    direction.fill(0);
    for (let j = 0; j < at.length; j++) {
      direction[at[j]] = z[j] - x[j];
      slope += g[j] * (z[j] - x[j]) + l1[j] * (Math.abs(z[j]) - Math.abs(x[j]));
    }
    return { slope, step: 1 };
  }
}
