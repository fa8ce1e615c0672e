// Nothing can be learnt from a key, and in a file sorted by class it gives the answer away.
import { countNumbers, everyNumber, wordsIn } from "./distinct.js";
import { keyOf, type Table } from "./table.js";

/** Names of row numbers and keys, among them the blank and `Unnamed: 0` that R and pandas write. */
const KEY_NAME =
  /^(|#|(s[lr]?\.? ?)?no\.?|nr\.?|index|idx|row|(row|record|case|serial)[ _.]?(id|names?|no|num|number)|unnamed: \d+|[gu]uid)$/;

/** Names of measurements that often rise by one from row to row. */
const TIME_NAME = /(^|[^a-z])(age|(year|month|week|day|hour|minute|second)s?)($|[^a-z])|date|time/;

/** Fewer distinct whole numbers than this may lie close together by chance. */
const TELLING_ROWS = 20;

/** Measurements repeat by chance. Numbers that should have done so this many times, and never do, were handed out. */
const EXPECTED_REPEATS = 7;

/** Whole numbers of six digits or more that open each row of a file with no header are seldom a measurement. */
const LONG = 1e5;

/** Whole numbers from here on are more likely seconds since 1970 than row numbers. */
const TIMESTAMP = 1e9;

/** Those of `columns` that are named like a key and nearly all distinct or, whatever their name, number the rows. */
export function keysAmong(table: Table, columns: readonly number[]): number[] {
  const keys = columns.filter((j) => isNamedKey(table, j));
  // Beside a label, a lone column of 1, 2, 3… is the input.
  if (columns.length - keys.length <= 2) return keys;
  const mayCount = (j: number): boolean =>
    !keys.includes(j) && !TIME_NAME.test(keyOf(table.names?.[j] ?? ""));
  return [...keys, ...columns.filter((j) => mayCount(j) && numbersTheRows(table, j))];
}

/** Whether a column is called `id`, `shop_id` or `shopId`. */
export function hasIdName({ names }: Table, j: number): boolean {
  return /(^|[ _.-])id$|^id[ _.-]/.test(keyOf(names?.[j] ?? "")) || /[a-z](Id|ID)$/.test(names?.[j] ?? "");
}

function isNamedKey(table: Table, j: number): boolean {
  const name = table.names && keyOf(table.names[j]);
  if (name === undefined || !(KEY_NAME.test(name) || hasIdName(table, j))) return false;
  // pandas' index starts again in each of the tables that were joined.
  const least = j === 0 && /^(|unnamed: 0)$/.test(name) ? TELLING_ROWS : Infinity;
  return (
    everyNumber(table, j, Number.isInteger) && countDistinct(table, j) >= Math.min(least, 0.9 * table.rows)
  );
}

/** Whether a column of categories has too many for any to be learnt, as names and tickets do. */
export function isMostlyDistinct(table: Table, j: number): boolean {
  const distinct = countDistinct(table, j);
  return distinct > 50 ? distinct > table.rows / 2 : distinct === table.rows && distinct >= 10;
}

function countDistinct(table: Table, j: number): number {
  const { words, numbers } = wordsIn(table, j);
  return words.length + (numbers > 0 ? countNumbers(table, j) : 0);
}

/** Row numbers are distinct and close together. They come first or, if elsewhere, in order. */
function numbersTheRows(table: Table, j: number): boolean {
  const { rows, names } = table;
  let [count, long, least, greatest, rises] = [0, 0, Infinity, -Infinity, true];
  const areCounts = everyNumber(table, j, (value) => {
    count++;
    if (value >= LONG) long++;
    rises &&= value > greatest;
    least = Math.min(least, value);
    greatest = Math.max(greatest, value);
    return Number.isInteger(value) && value >= 0 && value < TIMESTAMP && (rises || j === 0);
  });
  // Blank rows have no number.
  if (!areCounts || count < Math.max(TELLING_ROWS, 0.9 * rows)) return false;
  if (j === 0 && !names && long > count / 2) return countNumbers(table, j) >= 0.9 * count;
  const range = greatest - least + 1;
  // A part of a file has gaps in its numbers. A header would more likely have named them as a key.
  const isClose = j === 0 && !names ? count ** 2 / (2 * range) > EXPECTED_REPEATS : range <= 2 * count;
  return isClose && range >= count && (rises || countNumbers(table, j) === count);
}
