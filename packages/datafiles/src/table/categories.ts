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

/** Numbers with one unit, such as `12.5 kg` or `USD 9.99`. A few whole ones, like `36 months`, are categories. */
function areQuantities(words: string[]): boolean {
  const parts = words.map((word) => /^(?:(\D+ )(-?\d[\d.,]*)|(-?\d[\d.,]*)\s?(\D+))$/.exec(word));
  const units = new Set(parts.map((part) => part?.[1] ?? part?.[4]));
  if (units.size > 1 || units.has(undefined)) return false;
  const fractional = parts.some((part) => /[.,]\d/.test(part?.[2] ?? part?.[3] ?? ""));
  // Many whole numbers after one word, as in `Store 12`, are names.
  return fractional || (words.length > FEW_CATEGORIES && parts[0]?.[4] !== undefined);
}

/** `Yes` and `YES` are one category. Short codes keep their case: `a` is not `A`, nor is `Aa` `AA`. */
function spellingKey(text: string): string {
  return text.length > 2 || /^no$/i.test(text) ? keyOf(text) : text.normalize("NFKC");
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
