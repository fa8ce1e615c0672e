import { countNumbers, everyNumber, wordsIn, type Distinct } from "./distinct.js";
import { hasLeadingZeros, keyOf, type Table } from "./table.js";

/** Whole numbers among text are categories, as in `2, 3, 4, 5more`, only up to this many values. */
const FEW_CATEGORIES = 20;

/** Whole numbers are codes, as tickets are, where this share of the cells are several different words. */
const CODE_SHARE = 0.1;

/** A spelling is a slip where another, in other letter case, has this many times its rows. */
const SLIP = 10;

/** Whether a column is one of categories. Otherwise it is one of numbers, and any text in it is a fault. */
export function holdsCategories(table: Table, j: number): boolean {
  if (table.nominal?.has(j)) return true;
  const areWhole = (): boolean => everyNumber(table, j, Number.isInteger);
  const areFew = (others = 0): boolean =>
    others + countNumbers(table, j, FEW_CATEGORIES + 1) <= FEW_CATEGORIES;
  if (hasLeadingZeros(table, j) && (areWhole() || areFew())) return true;

  const { words, counts, numbers } = wordsIn(table, j);
  if (words.length === 0)
    return numbers === 0 && [...(table.texts.get(j)?.codeOf.keys() ?? [])].some((word) => word.length > 3);
  const total = counts.reduce((sum, count) => sum + count);
  if (total > numbers) return !areQuantities(words);
  if (!areWhole()) return false;
  const areCodes = words.length > FEW_CATEGORIES / 2 && total >= CODE_SHARE * (total + numbers);
  return areCodes ? !areQuantities(words) : counts.every((count) => count > 1) && areFew(words.length);
}

/** Numbers with one unit, such as `12.5 kg` or `USD 9.99`. A few whole ones, like `36 months`, are categories. */
function areQuantities(words: readonly string[]): boolean {
  const partsOf = (word: string): RegExpExecArray | null =>
    /^(?:(\D+ )(-?\d[\d.,]*)|(-?\d[\d.,]*)\s?(\D+))$/.exec(word);
  const first = partsOf(words[0]);
  let fractional = false;
  for (const word of words) {
    const parts = partsOf(word);
    if (!parts || (parts[1] ?? parts[4]) !== (first?.[1] ?? first?.[4])) return false;
    fractional ||= /[.,]\d/.test(parts[2] ?? parts[3]);
  }
  // Many whole numbers after one word, as in `Store 12`, are names.
  return fractional || (words.length > FEW_CATEGORIES && first?.[4] !== undefined);
}

/** `Yes` and `YES` may be one category. Short codes keep their case: `a` is not `A`, nor is `Aa` `AA`. */
function spellingKey(text: string): string {
  return text.length > 2 || /^no$/i.test(text) ? keyOf(text) : text.normalize("NFKC");
}

/** People type a full stop after a word, and the test file of UCI's census data has one after each label. */
const withoutStop = (text: string): string => text.replace(/(?<=[^.\d])\.$/, "");

/** Small letters, capitals, or capitals that open words. The case of `hId` means something. */
const hasOrdinaryCase = (text: string): boolean => !/\p{Ll}\p{Lu}/u.test(text);

/**
 * The categories among some distinct spellings, in order. Spellings that differ only in letter case or a last full
 * stop become the commonest one if they are ordinary or rare. For `classes`, which must not merge by mistake, they
 * must be both. In a `plain` encoding, as in models of format version 1, full stops count.
 */
export function categoriesOf(
  { strings, counts, gaps }: Pick<Distinct, "strings" | "counts" | "gaps">,
  { classes = false, plain = false } = {},
): string[] {
  const groups = new Map<string, number[]>();
  strings.forEach((string, k) => {
    if (gaps[k] || counts[k] === 0) return;
    const key = spellingKey(plain ? string : withoutStop(string));
    if (!groups.get(key)?.push(k)) groups.set(key, [k]);
  });
  const keys = [...groups.keys()].sort();
  if (keys.every((key) => Number.isFinite(Number(key)))) keys.sort((a, b) => Number(a) - Number(b));
  return keys.flatMap((key) => {
    const group = groups.get(key) as number[];
    const [best, ...others] = group.sort((a, b) => counts[b] - counts[a]);
    const merges = (k: number): boolean => {
      const isOrdinary = hasOrdinaryCase(strings[k]) && hasOrdinaryCase(strings[best]);
      const isRare = SLIP * counts[k] <= counts[best] || (counts[k] === 1 && counts[best] > 1);
      return classes ? isOrdinary && isRare : isOrdinary || isRare;
    };
    return (others.every(merges) ? [best] : group).map((k) => strings[k]).sort();
  });
}

/**
 * Gives a cell's place among `categories`, or −1. Where it leaves one match, letter case and a last full stop are
 * ignored, and a number is matched by its `value`, since spreadsheets make 612 of 00612 and pandas 3.0 of 3.
 */
export function categoryFinder(
  categories: readonly string[],
  { plain = false } = {},
): (cell: string, value?: number) => number {
  const index = <Key>(formOf: (category: string) => Key): ((key: Key) => number | undefined) => {
    let places: Map<Key, number> | undefined;
    return (key) => {
      if (places) return places.get(key);
      places = new Map();
      for (const [i, form] of categories.map(formOf).entries()) places.set(form, places.has(form) ? -1 : i);
      return places.get(key);
    };
  };
  const [exact, spelt, loose, valued] = [index(String), index(spellingKey), index(keyOf), index(valueOf)];
  const bare = index((category) => spellingKey(withoutStop(category)));
  return (cell, value = NaN) =>
    exact(cell) ??
    spelt(spellingKey(cell)) ??
    loose(keyOf(cell)) ??
    (plain ? undefined : bare(spellingKey(withoutStop(cell)))) ??
    (Number.isNaN(value) ? undefined : valued(value)) ??
    -1;
}

/** Databases without booleans give them as 1 and 0. */
export function truthOf(text: string): number {
  return /^true$/i.test(text) ? 1 : /^false$/i.test(text) ? 0 : NaN;
}

function valueOf(category: string): number {
  const value = category === "" ? NaN : Number(category);
  // Past 2⁵³, different codes share a value.
  return Math.abs(value) <= Number.MAX_SAFE_INTEGER ? value : truthOf(category);
}
