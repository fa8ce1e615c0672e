// Minimises g·d + ½·dᵀ·B·d + Σ l1ⱼ·|xⱼ + dⱼ| by coordinate descent, whose every move is a soft threshold and so gives
// exact zeros. Alone it crawls where columns repeat each other, so each pair of sweeps is followed by an exact search
// along the way from two such pairs ago (parallel tangents), as conjugate gradients would.
import type { Curvature } from "./curvature.js";

/** Sweeps end when one gains less than this share of the first one's gain. */
const ENOUGH = 1e-5;
const MOST_SWEEPS = 50;

export interface Lasso {
  readonly x: Float64Array;
  readonly g: Float64Array;
  readonly l1: Float64Array;
  readonly B: Curvature;
}

/** x + d. */
export function solveLasso(lasso: Lasso): Float64Array {
  const { x, B } = lasso;
  const z = x.slice();
  const trail = [{ z: x, state: B.state.slice() }];
  for (let sweeps = 1, first = 0; ; sweeps++) {
    const gain = sweep(lasso, z, 1) + sweep(lasso, z, -1);
    first ||= gain;
    if (!(gain > ENOUGH * first) || sweeps === MOST_SWEEPS) return z;
    if (trail.length > 1) extend(lasso, z, trail.shift() as (typeof trail)[number]);
    trail.push({ z: z.slice(), state: B.state.slice() });
  }
}

/** Minimises over each coordinate in turn, and gives a lower bound on twice the gain. */
function sweep({ g, l1, B }: Lasso, z: Float64Array, way: 1 | -1): number {
  let gain = 0;
  for (let j = way > 0 ? 0 : z.length - 1; j >= 0 && j < z.length; j += way) {
    const h = B.diagonal[j];
    if (!(h > 0)) continue;
    const free = z[j] - (g[j] + B.product(j)) / h;
    const shrink = l1[j] / h;
    const next = free > shrink ? free - shrink : free < -shrink ? free + shrink : 0;
    if (next === z[j]) continue;
    gain += h * (next - z[j]) ** 2;
    B.move(j, next - z[j]);
    z[j] = next;
  }
  return gain;
}

/** Moves z on, away from an earlier point, to the lowest point of that line. */
function extend({ g, l1, B }: Lasso, z: Float64Array, from: { z: Float64Array; state: Float64Array }): void {
  const change = from.state;
  for (let k = 0; k < change.length; k++) change[k] = B.state[k] - change[k];
  // The slope at t is `slope` + t·`curvature`, and jumps wherever a coordinate passes 0.
  let [slope, curvature] = [0, 0];
  const kinks: { t: number; jump: number }[] = [];
  for (let j = 0; j < z.length; j++) {
    const d = z[j] - from.z[j];
    if (d === 0) continue;
    const pull = l1[j] * Math.abs(d);
    const isShrinking = z[j] * d < 0;
    slope += d * (g[j] + B.product(j)) + (isShrinking ? -pull : pull);
    curvature += d * B.product(j, change);
    if (isShrinking && pull > 0) kinks.push({ t: -z[j] / d, jump: 2 * pull });
  }
  const lowest = (): number => (slope < 0 ? -slope / Math.max(curvature, 0) : 0);
  let t = lowest();
  for (const kink of kinks.filter((kink) => kink.t < t).sort((a, b) => a.t - b.t)) {
    if (kink.t >= t) break;
    slope += kink.jump;
    t = Math.max(kink.t, lowest());
  }
  if (!(t > 0 && t < Infinity)) return;
  for (let j = 0; j < z.length; j++) z[j] += t * (z[j] - from.z[j]);
  for (let k = 0; k < change.length; k++) B.state[k] += t * change[k];
}
