import { isMissing, keyOf, tally, type Cell } from "./table.js";

/** Whole numbers among text are categories, as in `2, 3, 4, 5more`, only up to this many values. */
const FEW_CATEGORIES = 20;

/** Whether a column is one of categories. Otherwise it is one of numbers, and any text in it is a fault. */
export function holdsCategories(cells: readonly Cell[]): boolean {
  const counts = [...tally(cells)].filter(([cell]) => !isMissing(cell));
  const words = counts.filter(([cell]) => typeof cell === "string");
  const numbers = counts.filter(([cell]) => typeof cell === "number");
  const total = (entries: typeof counts): number => entries.reduce((sum, [, count]) => sum + count, 0);
  if (words.length === 0)
    return numbers.length === 0 && cells.some((cell) => /^\p{L}{4,}$/u.test(String(cell)));
  if (total(words) > total(numbers)) return !areQuantities(words.map(([cell]) => String(cell)));
  return (
    counts.length <= FEW_CATEGORIES &&
    words.every(([, count]) => count > 1) &&
    numbers.every(([cell]) => Number.isInteger(cell))
  );
}

/** Many numbers with one unit, such as `12.5 kg`. */
function areQuantities(words: string[]): boolean {
  const units = new Set(words.map((word) => /^-?\d[\d.,]*\s?(\D+)$/.exec(word)?.[1]));
  return words.length > FEW_CATEGORIES && units.size === 1 && !units.has(undefined);
}

/** `Yes` and `YES` are one category. Short codes keep their case: `a` is not `A`, nor is `Aa` `AA`. */
function spellingKey(text: string): string {
  return text.length > 2 || /^no$/i.test(text) ? keyOf(text) : text.normalize();
}

/** A column's categories in order, each in its commonest spelling. */
export function categoriesOf(cells: readonly Cell[]): string[] {
  const spellings = new Map<string, string>();
  for (const [cell] of [...tally(cells)].sort((a, b) => b[1] - a[1])) {
    const key = spellingKey(String(cell));
    if (!spellings.has(key)) spellings.set(key, String(cell));
  }
  return [...spellings.keys()].sort().map((key) => spellings.get(key) as string);
}

/** Gives a cell's place among `categories`, or −1. Letter case is ignored where that leaves one match. */
export function categoryFinder(categories: readonly string[]): (cell: Cell) => number {
  const places = new Map<Cell, number>(categories.map((category, i) => [category, i]));
  const exact = new Map(categories.map((category, i) => [spellingKey(category), i]));
  const loose = new Map<string, number>();
  categories.forEach((category, i) => loose.set(keyOf(category), loose.has(keyOf(category)) ? -1 : i));
  return (cell) => {
    let place = places.get(cell);
    if (place === undefined) {
      place = exact.get(spellingKey(String(cell))) ?? loose.get(keyOf(String(cell))) ?? -1;
      places.set(cell, place);
    }
    return place;
  };
}
