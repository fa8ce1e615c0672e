import { reasonOf, UnclearLabelError } from "../errors.js";
import { columnOf, isMissing, keyOf, listed, quoted, titleOf, type Table } from "./table.js";

/** Names that mark the label. One in the first group outranks any in the second. */
const LABEL_NAMES = [
  /^(labels?|targets?|class[ _]?label)$/,
  /^(y|class(es)?|digit|outcome|species|diagnosis|survived)$/,
];

/** A column of whole numbers with more values than this is more likely a measurement, such as an age. */
const FEW_CLASSES = 20;

export function isLabelName(name: string): boolean {
  return LABEL_NAMES.some((pattern) => pattern.test(keyOf(name)));
}

/** The column with this name, or this number counted from 1, or `first` or `last`. */
export function findColumn(table: Table, wanted: string | number): number | undefined {
  const { names = [], width } = table;
  if (typeof wanted === "string") {
    const named = names.includes(wanted) ? names.indexOf(wanted) : names.map(keyOf).indexOf(keyOf(wanted));
    if (named >= 0) return named;
  }
  const number = wanted === "first" ? 1 : wanted === "last" ? width : Number(wanted);
  return Number.isInteger(number) && number >= 1 && number <= width ? number - 1 : undefined;
}

/** `Kind` is the error for a column that is not there. */
export function requireColumn(
  table: Table,
  wanted: string | number,
  Kind: new (reason: string) => Error = UnclearLabelError,
): number {
  const column = findColumn(table, wanted);
  if (column !== undefined) return column;
  const choices = table.names ? listed(table.names.map(quoted), 20) : `numbered 1 to ${table.width}`;
  throw new Kind(`it has no column ${quoted(wanted)}. Its columns are ${choices}`);
}

export interface LabelOptions {
  /** A column's name, its number from 1, `first` or `last`; or false for none. By default it is worked out. */
  label?: string | number | false;
  /** Gives no labels, and not an error, where the label is unclear or, in data for a model, faulty. */
  optionalLabel?: boolean;
}

/** The column that the options name, or else the likeliest of those in `among`. */
export function findLabel(table: Table, among: number[], options: LabelOptions): number | undefined {
  const { label, optionalLabel } = options;
  if (label !== undefined) return label === false ? undefined : requireColumn(table, label);
  try {
    return chooseLabel(table, among);
  } catch (error) {
    if (!optionalLabel) throw error;
    table.notes.push(`No column is taken as the label, since ${reasonOf(error)}.`);
    return undefined;
  }
}

interface Candidate {
  column: number;
  /** The number of distinct values, or Infinity where some are fractions. */
  classes: number;
  text: boolean;
  plausible: boolean;
}

export function examine(table: Table, column: number): Candidate {
  const cells = columnOf(table, column);
  const discrete = cells.every((cell) => typeof cell === "string" || Number.isInteger(cell));
  const values = discrete ? [...new Set(cells)].filter((cell) => !isMissing(cell)) : [];
  const classes = discrete ? values.length : Infinity;
  const plausible = classes >= 2 && classes <= Math.max(table.rows / 2, Math.min(table.rows - 1, 5));
  return { column, classes, text: values.some((cell) => typeof cell === "string"), plausible };
}

/** The label among the columns in `among`: by its name, or else as whichever end of the table holds classes. */
export function chooseLabel(table: Table, among: number[]): number {
  const unclear = (columns: number[], problem: string): Error =>
    new UnclearLabelError(
      `it is unclear which column is the label: ${columns.map((j) => `column ${titleOf(table, j)}`).join(" or ")} ${problem}`,
    );

  for (const pattern of LABEL_NAMES) {
    let named = among.filter((j) => pattern.test(keyOf(table.names?.[j] ?? "")));
    // A column called y may be a coordinate.
    const keys = table.names?.map(keyOf) ?? [];
    named = named.filter(
      (j) =>
        keys[j] !== "y" ||
        (examine(table, j).classes <= FEW_CLASSES && (!keys.includes("x") || j === among.at(-1))),
    );
    if (named.length > 1) throw unclear(named, "could be");
    if (named.length === 1) return named[0];
  }
  if (among.length < 2)
    throw new Error("it needs a label and at least one other column, but has only one that can be used");

  const first = examine(table, among[0]);
  const last = examine(table, among[among.length - 1]);
  if (first.plausible !== last.plausible) {
    // Few values of a measurement repeat, while a file may hold only one class.
    if (last.classes === 1 && first.classes > table.rows / 10 && first.classes > FEW_CLASSES)
      return last.column;
    return first.plausible ? first.column : last.column;
  }
  if (!last.plausible) {
    // Both ends are constant in pictures that have no labels.
    if ((first.classes > 1 || table.rows === 1) && last.classes >= 1 && last.classes <= FEW_CLASSES / 2)
      return last.column;
    throw unclear([first.column, last.column], "would be usual, but neither holds classes");
  }
  const dwarfs = (a: Candidate, b: Candidate): boolean =>
    !a.text && a.classes > FEW_CLASSES && a.classes >= 3 * b.classes;
  if (dwarfs(first, last) || (last.text && !first.text)) return last.column;
  if (dwarfs(last, first)) return first.column;
  throw unclear([first.column, last.column], "could be");
}
