export const sum = <Item>(items: readonly Item[], value: (item: Item) => number): number =>
  items.reduce((total, item) => total + value(item), 0);

export const mean = <Item>(
  items: readonly Item[],
  value: (item: Item) => number,
  weight: (item: Item) => number = () => 1,
): number => sum(items, (item) => weight(item) * value(item)) / sum(items, weight);

/** The first of the items with the largest value. */
export const maxBy = <Item>(items: readonly Item[], value: (item: Item) => number): Item =>
  items.reduce((best, item) => (value(item) > value(best) ? item : best), items[0]);

/** The smaller of two sizes over the larger. */
export const likeness = (a: number, b: number): number => Math.min(a, b) / Math.max(a, b);

export const sigmoid = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

/** Odds are held within `1 : 1 / least` either way. */
export function logit(probability: number, least: number): number {
  const p = Math.max(least, Math.min(1 - least, probability));
  return Math.log(p / (1 - p));
}

/** The connected components of a graph. */
export function groupsOf<Item>(items: readonly Item[], neighbours: (item: Item) => Item[]): Item[][] {
  const left = new Set(items);
  const groups: Item[][] = [];
  for (const first of left) {
    const group = [first];
    left.delete(first);
    for (const member of group) group.push(...neighbours(member).filter((other) => left.delete(other)));
    groups.push(group);
  }
  return groups;
}
