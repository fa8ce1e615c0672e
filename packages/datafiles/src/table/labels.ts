import { UnclearLabelError } from "../errors.js";
import { categoriesOf, categoryFinder, truthOf } from "./categories.js";
import type { Distinct } from "./distinct.js";
import { keyOf, listed, PlacedError, quoted, titleOf, type Cell, type Table } from "./table.js";

/** Fractions with more distinct values than this are measurements. */
const MOST_FRACTIONAL_CLASSES = 20;

/** How programs write a whole number: `+1`, pandas' `1.0`, NumPy's `1.000e+00`. */
const WHOLE = /^[-+]?(0|[1-9]\d*)([.,]0*|(\.\d*)?e[-+]\d+)?$/i;

/** The classes of a label's column, if they are text. They are numbers only where that loses nothing. */
export function textClasses(table: Table, j: number, cells: Distinct): string[] | undefined {
  const { strings, counts, values, gaps } = cells;
  const present = [...strings.keys()].filter((k) => !gaps[k]);
  const numbers = present.filter((k) => !Number.isNaN(values[k]));
  const words = present.filter((k) => Number.isNaN(values[k]));
  const rowsOf = (some: number[]): number => some.reduce((rows, k) => rows + counts[k], 0);
  const areWords = rowsOf(words) > rowsOf(numbers) || words.some((k) => counts[k] > 1);
  const fraction = numbers.find((k) => !Number.isInteger(values[k]));
  if (!areWords && fraction !== undefined && numbers.length > MOST_FRACTIONAL_CLASSES) {
    throw new UnclearLabelError(
      `column ${titleOf(table, j)} holds measurements, such as ${values[fraction]}, not classes`,
    );
  }
  const isPlain = (k: number): boolean =>
    strings[k] === String(values[k]) || (Number.isSafeInteger(values[k]) && WHOLE.test(strings[k]));
  const areNumbers = numbers.every(isPlain) && new Set(numbers.map((k) => values[k])).size === numbers.length;
  if (areNumbers && !areWords) return undefined;

  const classes = categoriesOf(cells, { classes: true });
  const forms = strings.map((string, k) => (Number.isNaN(values[k]) ? keyOf(string) : values[k]));
  const seen = new Map<Cell, string>();
  const kept = new Set(classes);
  const alike = present.flatMap((k) => {
    if (!kept.has(strings[k])) return [];
    const other = seen.get(forms[k]);
    seen.set(forms[k], strings[k]);
    return other === undefined ? [] : [`${quoted(other)} and ${quoted(strings[k])}`];
  });
  if (alike.length > 0) table.notes.push(`These labels look alike, and are kept apart: ${listed(alike, 3)}.`);
  return classes;
}

/** The label that each distinct cell stands for: one of `classes` if it can be, or a number. A gap has none. */
export function labelsOf(
  table: Table,
  j: number,
  { strings, codes, values, gaps }: Distinct,
  classes: readonly string[] | undefined,
): (Cell | undefined)[] {
  const find = categoryFinder(classes ?? []);
  const respelt: string[] = [];
  const labels = strings.map((string, k) => {
    if (!classes) {
      const value = Number.isNaN(values[k]) ? truthOf(string) : values[k];
      if (!Number.isNaN(value)) return value;
      if (gaps[k]) return undefined;
      const reason = `${quoted(string)} is not a number, as the other labels are. Correct it or remove the row`;
      throw new PlacedError(table, codes.indexOf(k), j, reason);
    }
    if (gaps[k]) return classes.includes(string) ? string : undefined;
    const label = classes[find(string, values[k])] ?? string;
    if (label !== string) respelt.push(`${quoted(string)} as ${quoted(label)}`);
    return label;
  });
  if (respelt.length > 0) table.notes.push(`Among the labels, it takes ${listed(respelt, 5)}.`);
  return labels;
}

export function labelNote(table: Table, j: number): string {
  return `The label is column ${titleOf(table, j)}${table.names ? "" : ` of ${table.width}`}.`;
}
