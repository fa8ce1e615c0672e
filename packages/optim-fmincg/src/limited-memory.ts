import type { Aim, DirectionRule } from "./direction-rule.js";
import type { Wolfe } from "./line-search.js";
import type { Vectors } from "./vectors.js";

/** One step s, and the change y that it made in the gradient. */
interface Pair {
  readonly s: Float64Array;
  readonly y: Float64Array;
  /** s·y. */
  curvature: number;
  /** Carried from the recursion's first loop to its second. */
  alpha: number;
}

/** L-BFGS: d = −H·g, where H is the inverse Hessian that the last few pairs imply. */
export class LimitedMemory implements DirectionRule {
  readonly wolfe: Wolfe;
  readonly direction: Float64Array;
  private readonly vectors: Vectors;
  private readonly memory: number;
  /** Newest first. */
  private readonly pairs: Pair[] = [];
  private readonly spare: Pair[] = [];
  /** H starts from this multiple of the identity: s·y / y·y of the newest pair. */
  private scale: number | undefined;

  constructor(vectors: Vectors, size: number, memory: number, c2 = 0.9) {
    this.wolfe = { c1: 1e-4, c2, growth: 10 };
    this.vectors = vectors;
    this.direction = vectors.create(size);
    this.memory = memory;
  }

  restart(gradient: Float64Array): Aim {
    this.spare.push(...this.pairs.splice(0));
    return this.aim(gradient);
  }

  turn(gradient: Float64Array, previous: Float64Array, step: number): Aim {
    const { vectors: v } = this;
    const pair = this.recycle();
    v.combine(pair.s, step, this.direction, 0, this.direction);
    v.combine(pair.y, 1, gradient, -1, previous);
    pair.curvature = v.dot(pair.s, pair.y);
    const scale = pair.curvature / v.dot(pair.y, pair.y);
    // Only a search that ended early can give s·y ≤ 0, which would make H indefinite.
    if (scale > 0 && scale < Infinity) {
      this.scale = scale;
      this.pairs.unshift(pair);
    } else this.spare.push(pair);
    return this.aim(gradient);
  }

  private recycle(): Pair {
    const size = this.direction.length;
    const used = (this.pairs.length < this.memory ? this.spare : this.pairs).pop();
    return used ?? { s: this.vectors.create(size), y: this.vectors.create(size), curvature: 0, alpha: 0 };
  }

  /** The two-loop recursion (Nocedal and Wright, algorithm 7.4). Each update also takes the next product. */
  private aim(gradient: Float64Array): Aim {
    const { vectors: v } = this;
    const { pairs, direction: d } = this;
    // With no curvature known, the first step has length 1.
    const scale = this.scale ?? 1 / Math.sqrt(v.dot(gradient, gradient));
    // The first loop is linear in d, so H's starting scale goes in here and comes out of each α.
    v.combine(d, -scale, gradient, 0, gradient);
    let product = v.dot(d, pairs[0]?.s ?? gradient);
    for (let i = 0; i < pairs.length; i++) {
      const pair = pairs[i];
      pair.alpha = product / pair.curvature;
      product = v.addThenDot(d, -pair.alpha, pair.y, i + 1 < pairs.length ? pairs[i + 1].s : pair.y);
    }
    for (let i = pairs.length - 1; i >= 0; i--) {
      const { s, alpha, curvature } = pairs[i];
      product = v.addThenDot(d, alpha / scale - product / curvature, s, i > 0 ? pairs[i - 1].y : gradient);
    }
    return { slope: product, step: 1 };
  }
}
