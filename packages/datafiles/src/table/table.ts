import type { NumericArray } from "@tenfold/tensor-core";

/** The cells of one column that are not numbers. */
export interface TextColumn {
  /** Each distinct text, numbered from 1 in order of appearance. */
  codeOf: Map<string, number>;
  /** Each row's text, or 0 where the cell is a number. */
  codes: Uint32Array;
}

/** How numbers were written, where their values do not tell: `1.10`, `007`, `$5`, or more digits than float64 holds. */
export interface Spellings {
  /** The columns that may have such a number. */
  columns: Set<number>;
  /** Those among them that have a whole number with a leading zero, such as `00612`. */
  zeroPadded: Set<number>;
  /** One of `columns`, as written. */
  read(column: number): WrittenColumn;
}

/** Every cell of a column as text: row i reads `strings[codes[i]]`. */
export interface WrittenColumn {
  /** Distinct, and in order of appearance. */
  strings: string[];
  codes: Uint32Array;
}

/** A file's cells, before any column has a role. */
export interface Table {
  names?: string[];
  rows: number;
  width: number;
  /** By rows. A text cell holds 0. */
  values: NumericArray;
  /** Whether `values` is the reader's own, and not the caller's. */
  disposable?: boolean;
  texts: Map<number, TextColumn>;
  /** Absent where every number is written as `String(value)` would write it. Read it through `writtenColumn`. */
  spellings?: Spellings;
  /** The columns that the file itself declares to be categories, as ARFF does, with their declared values. */
  nominal?: Map<number, readonly string[]>;
  /** The decimal mark that was given, or worked out because some cell needed it. */
  decimal?: "." | ",";
  /** The line of each row, where the table came from text. */
  lines?: ArrayLike<number>;
  notes: string[];
}

export type Cell = number | string;

export function columnOf({ rows, width, values, texts }: Table, j: number): Cell[] {
  const text = texts.get(j);
  const strings = text ? [...text.codeOf.keys()] : [];
  const cells: Cell[] = [];
  for (let i = 0; i < rows; i++)
    cells.push(text?.codes[i] ? strings[text.codes[i] - 1] : values[i * width + j]);
  return cells;
}

/** A column's cells as the file has them, less quotes and padding. Distinct spellings never merge. */
export function writtenColumn(table: Table, j: number): WrittenColumn {
  const { rows, width, values, texts, spellings } = table;
  if (spellings?.columns.has(j)) return spellings.read(j);
  const text = texts.get(j);
  const words = text ? [...text.codeOf.keys()] : [];
  const placeOfWord = new Int32Array(words.length + 1).fill(-1);
  const placeOfNumber = new Map<number, number>();
  const strings: string[] = [];
  const codes = new Uint32Array(rows);
  for (let i = 0; i < rows; i++) {
    const code = text?.codes[i];
    if (code) {
      if (placeOfWord[code] < 0) placeOfWord[code] = strings.push(words[code - 1]) - 1;
      codes[i] = placeOfWord[code];
    } else {
      const value = values[i * width + j];
      let place = placeOfNumber.get(value);
      if (place === undefined) placeOfNumber.set(value, (place = strings.push(String(value)) - 1));
      codes[i] = place;
    }
  }
  return { strings, codes };
}

export function hasLeadingZeros({ spellings }: Table, j: number): boolean {
  return spellings?.zeroPadded.has(j) ?? false;
}

export function tally<T>(cells: readonly T[]): Map<T, number> {
  const counts = new Map<T, number>();
  for (const cell of cells) counts.set(cell, (counts.get(cell) ?? 0) + 1);
  return counts;
}

/** What people and programs write in place of a number that they do not have. */
export function isMissing(cell: Cell): boolean {
  return (
    typeof cell === "string" &&
    /^(|[?.–—]|--?|n[/.]?a\.?|<na>|na[nt]|null|nil|none|undefined|missing|unknown|\\n|[-+]?inf(inity)?|#(n\/a|name\?|(div\/0|value|ref|num|null)!))$/i.test(
      cell,
    )
  );
}

/** The form in which names are compared: letter case, spacing and the Unicode form do not count. */
export function keyOf(name: string): string {
  return name.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();
}

/** Text from a file, fit to stand in a message. */
export function quoted(text: Cell): string {
  const string = String(text);
  return JSON.stringify(string.length > 60 ? `${string.slice(0, 59)}…` : string);
}

export function listed(items: readonly string[], most = 8): string {
  return items.slice(0, most).join(", ") + (items.length > most ? ` and ${items.length - most} more` : "");
}

/** `"age"`, or the column's number where it has no name. */
export function titleOf({ names }: Pick<Table, "names">, j: number): string {
  return names?.[j] ? quoted(names[j]) : String(j + 1);
}

/** Adds a note that lists some columns, if there are any. */
export function noteColumns(table: Table, opening: string, columns: readonly number[]): void {
  if (columns.length > 0)
    table.notes.push(`${opening}: ${listed(columns.map((j) => `column ${titleOf(table, j)}`))}.`);
}

/** A fault in one row or cell. */
export class PlacedError extends Error {
  readonly place: string;

  constructor(
    table: Pick<Table, "names" | "lines">,
    row: number,
    column: number | undefined,
    reason: string,
  ) {
    super(reason);
    const line = table.lines ? `line ${table.lines[row]}` : `row ${row + 1}`;
    this.place = column === undefined ? line : `${line}, column ${titleOf(table, column)}`;
  }
}
