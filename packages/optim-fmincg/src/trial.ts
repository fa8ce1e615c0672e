/** A point on a search line: the step t, φ(t) and φ′(t). */
export interface Trial {
  readonly step: number;
  readonly cost: number;
  readonly slope: number;
}

export function isUsable(trial: Trial): boolean {
  return Number.isFinite(trial.cost) && Number.isFinite(trial.slope);
}

/** Lower is better. Near a minimum costs round to one value, and then flatter is better. */
export function isBetter(trial: Trial, best: Trial): boolean {
  if (!isUsable(trial)) return false;
  return trial.cost === best.cost ? Math.abs(trial.slope) < Math.abs(best.slope) : trial.cost < best.cost;
}

/** Where the straight line through two slopes crosses zero. */
export function secantMinimum(a: Trial, b: Trial): number {
  return a.step + ((b.step - a.step) * a.slope) / (a.slope - b.slope);
}

/** The minimum of the cubic through two trials (Nocedal and Wright, 3.59), or NaN if it has none. */
export function cubicMinimum(a: Trial, b: Trial): number {
  const width = b.step - a.step;
  const d1 = a.slope + b.slope - (3 * (b.cost - a.cost)) / width;
  // Scaled, because the squares of extreme slopes overflow or vanish.
  const scale = Math.max(Math.abs(d1), Math.abs(a.slope), Math.abs(b.slope));
  const d2 = Math.sign(width) * scale * Math.sqrt((d1 / scale) ** 2 - (a.slope / scale) * (b.slope / scale));
  return b.step - width * ((b.slope + d2 - d1) / (b.slope - a.slope + 2 * d2));
}
