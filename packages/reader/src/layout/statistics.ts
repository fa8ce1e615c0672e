/** The value below which `share` of the items' weight lies; 0 when there are no items. */
export function quantile<T>(
  items: readonly T[],
  share: number,
  valueOf: (item: T) => number,
  weightOf: (item: T) => number = () => 1,
): number {
  const sorted = items.toSorted((a, b) => valueOf(a) - valueOf(b));
  let left = share * sum(items, weightOf);
  for (const item of sorted) if ((left -= weightOf(item)) < 0) return valueOf(item);
  return sorted.length > 0 ? valueOf(sorted[sorted.length - 1]) : 0;
}

export function sum<T>(items: readonly T[], valueOf: (item: T) => number): number {
  let total = 0;
  for (const item of items) total += valueOf(item);
  return total;
}

export function maxBy<T>(items: readonly T[], valueOf: (item: T) => number): T | undefined {
  let best: T | undefined;
  let most = -Infinity;
  for (const item of items) {
    const value = valueOf(item);
    if (value > most) [best, most] = [item, value];
  }
  return best;
}

/** The smaller of two positive numbers over the larger. */
export const likeness = (a: number, b: number): number => Math.min(a, b) / Math.max(a, b);
