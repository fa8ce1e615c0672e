/** A disagreement is looked at again with a step this many times shorter, at most `ROUNDS` times in all. */
const SHRINK = 8;
const ROUNDS = 8;
/** A cost is trusted to this many rounding errors, unless its noise is measured to be more. */
const ROUNDING_ERRORS = 4;

export interface Accuracy {
  readonly step: number;
  readonly tolerance: number;
  readonly precision: number;
}

/** The cost along a line through the point, φ(t), and what is claimed of it at t = 0. */
interface Slice {
  readonly at: (t: number) => number;
  readonly cost: number;
  readonly analytic: number;
}

export interface Judgement {
  readonly verdict: "agrees" | "kink" | "wrong";
  readonly analytic: number;
  /** The central difference at the first step that gave a finite one. */
  readonly first: number;
  /** The central difference that the verdict rests on. */
  readonly numeric: number;
  /** How much of `numeric` may be rounding error. */
  readonly noise: number;
  /** The steeper of its one-sided slopes. */
  readonly steepness: number;
}

interface Differences {
  readonly step: number;
  readonly left: number;
  readonly right: number;
  readonly numeric: number;
  readonly noise: number;
  readonly steepness: number;
}

/**
 * Decides whether a claimed slope is right. A central difference can miss a right one because its step is too
 * long, straddles a kink, or drowns in rounding; only a gap that stays put as the step shrinks is a fault.
 */
export function judge(slice: Slice, { step, tolerance, precision }: Accuracy): Judgement {
  const { analytic } = slice;
  const gap = (d: Differences): number => Math.abs(d.numeric - analytic);
  const agrees = (d: Differences): boolean => gap(d) <= tolerance * d.steepness + d.noise;
  let first: Differences | undefined;
  let last: Differences | undefined;
  const conclude = (verdict: Judgement["verdict"], d?: Differences): Judgement => {
    const { numeric = NaN, noise = 0, steepness = 0 } = d ?? {};
    return { verdict, analytic, first: first?.numeric ?? NaN, numeric, noise, steepness };
  };

  for (let round = 0; round < ROUNDS; round++) {
    const now = differences(slice, step / SHRINK ** round, precision);
    // A step may have left the function's domain.
    if (!Number.isFinite(now.numeric)) continue;
    first ??= now;
    if (!Number.isFinite(analytic)) return conclude("wrong", now);
    if (agrees(now)) return conclude("agrees", now);
    if (last && gap(now) > gap(last) / 2) {
      const change = Math.abs(now.numeric - last.numeric);
      if (change > 1e-3 * gap(now) || change === 0) {
        const noisy = { ...last, noise: measureNoise(slice, last.step) };
        if (agrees(noisy)) return conclude("agrees", noisy);
      }
      if (change <= 0.1 * gap(now)) return conclude(isKink(analytic, last, now) ? "kink" : "wrong", now);
    }
    last = now;
  }
  // Where every low derivative vanishes, as with x³ at 0, the gap shrinks for ever but never relative to the slope.
  const vanished = first && last && analytic === 0 && gap(last) <= tolerance * gap(first);
  return vanished ? conclude("agrees", last) : conclude("wrong", first);
}

function differences({ at, cost }: Slice, step: number, precision: number): Differences {
  const [above, below] = [at(step), at(-step)];
  const [left, right] = [(cost - below) / step, (above - cost) / step];
  const noise = (ROUNDING_ERRORS * precision * Math.abs(cost)) / step;
  const steepness = Math.max(Math.abs(left), Math.abs(right));
  return { step, left, right, numeric: (above - below) / (2 * step), noise, steepness };
}

/** Over a very short stretch a smooth function has no third differences, so what is left is rounding. */
function measureNoise({ at }: Slice, step: number): number {
  let values = Array.from({ length: 8 }, (_, k) => at(((k + 1) * step) / 1000));
  for (let order = 0; order < 3; order++) values = values.slice(1).map((value, k) => value - values[k]);
  return Math.max(...values.map(Math.abs)) / step;
}

/** Curvature parts the one-sided slopes in proportion to the step; a kink parts them at any step. */
function isKink(analytic: number, before: Differences, now: Differences): boolean {
  const jump = Math.abs(now.right - now.left);
  if (jump <= now.noise || jump < Math.abs(before.right - before.left) / 2) return false;
  const drift = Math.abs(now.left - before.left) + Math.abs(now.right - before.right) + now.noise;
  return Math.abs(analytic - now.numeric) <= jump / 2 + drift + 1e-9 * jump;
}
