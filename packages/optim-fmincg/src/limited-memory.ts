import type { Aim, DirectionRule, Directions, Gradient } from "./direction-rule.js";
import { need } from "./validate.js";
import type { Vectors } from "./vectors.js";

/** L-BFGS: d = −H·g, where H is the inverse Hessian that the last `memory` steps imply. */
export function limitedMemory(memory = 10): DirectionRule {
  need("limitedMemory", "memory", memory, "a whole number, 1 or more");
  return {
    wolfe: { c1: 1e-4, c2: 0.9, growth: 10 },
    start: (size, vectors) => new LimitedMemory(size, vectors, memory),
  };
}

/** One step s, and the change y that it made in the gradient. */
interface Pair {
  readonly s: Float64Array;
  readonly y: Float64Array;
  /** M⁻¹·y, which is y itself with no preconditioner. */
  readonly z: Float64Array;
  /** s·y. */
  curvature: number;
  /** Carried from the recursion's first loop to its second. */
  alpha: number;
}

class LimitedMemory implements Directions {
  readonly direction: Float64Array;
  private readonly vectors: Vectors;
  private readonly memory: number;
  /** Newest first. */
  private readonly pairs: Pair[] = [];
  private readonly spare: Pair[] = [];
  /** H starts from this multiple of M⁻¹: s·y / y·z of the newest pair. */
  private scale: number | undefined;

  constructor(size: number, vectors: Vectors, memory: number) {
    this.vectors = vectors;
    this.direction = vectors.create(size);
    this.memory = memory;
  }

  restart(gradient: Gradient): Aim {
    this.spare.push(...this.pairs.splice(0));
    return this.aim(gradient);
  }

  turn(gradient: Gradient, previous: Gradient, step: number): Aim {
    const { vectors: v } = this;
    const pair = this.recycle(gradient);
    v.combine(pair.s, step, this.direction, 0, this.direction);
    v.combine(pair.y, 1, gradient.plain, -1, previous.plain);
    if (pair.z !== pair.y) v.combine(pair.z, 1, gradient.preconditioned, -1, previous.preconditioned);
    pair.curvature = v.dot(pair.s, pair.y);
    const scale = pair.curvature / v.dot(pair.y, pair.z);
    // Only a search that ended early can give s·y ≤ 0, which would make H indefinite.
    if (pair.curvature > 0 && scale > 0 && scale < Infinity) {
      this.scale = scale;
      this.pairs.unshift(pair);
    } else this.spare.push(pair);
    return this.aim(gradient);
  }

  private recycle({ plain, preconditioned }: Gradient): Pair {
    const used = (this.pairs.length < this.memory ? this.spare : this.pairs).pop();
    if (used) return used;
    const create = (): Float64Array => this.vectors.create(plain.length);
    const y = create();
    return { s: create(), y, z: preconditioned === plain ? y : create(), curvature: 0, alpha: 0 };
  }

  /** The two-loop recursion (Nocedal and Wright, algorithm 7.4). Each update also takes the next product. */
  private aim({ plain: g, preconditioned: z }: Gradient): Aim {
    const { vectors: v } = this;
    const { pairs, direction: d } = this;
    // With no curvature known, the first step has length 1, and is no longer than a preconditioner's Newton step.
    const scale = this.scale ?? Math.min(1 / Math.sqrt(v.dot(g, z)), z === g ? Infinity : 1);
    // The first loop is linear in d, so H's starting scale goes in here and comes out of each α.
    v.combine(d, -scale, g, 0, g);
    let product = v.dot(d, pairs[0]?.s ?? g);
    for (let i = 0; i < pairs.length; i++) {
      const pair = pairs[i];
      pair.alpha = product / pair.curvature;
      product = v.addThenDot(d, -pair.alpha, pair.y, i + 1 < pairs.length ? pairs[i + 1].s : pair.y);
    }
    if (z !== g) {
      // d ← M⁻¹·d is the same sum of vectors that are already preconditioned.
      v.combine(d, -scale, z, 0, z);
      for (const pair of pairs) v.combine(d, 1, d, -pair.alpha, pair.z);
      product = v.dot(d, pairs.at(-1)?.y ?? g);
    }
    for (let i = pairs.length - 1; i >= 0; i--) {
      const { s, alpha, curvature } = pairs[i];
      product = v.addThenDot(d, alpha / scale - product / curvature, s, i > 0 ? pairs[i - 1].y : g);
    }
    return { slope: product, step: 1 };
  }
}
