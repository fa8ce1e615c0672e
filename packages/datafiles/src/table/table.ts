import type { NumericArray } from "@tenfold/tensor-core";

/** The cells of one column that are not numbers. */
export interface TextColumn {
  /** Each distinct text, numbered from 1 in order of appearance. */
  codeOf: Map<string, number>;
  /** Each row's text, or 0 where the cell is a number. */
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

export function tally<T>(cells: readonly T[]): Map<T, number> {
  const counts = new Map<T, number>();
  for (const cell of cells) counts.set(cell, (counts.get(cell) ?? 0) + 1);
  return counts;
}

/** What people and programs write in place of a number that they do not have. */
export function isMissing(cell: Cell): boolean {
  return (
    typeof cell === "string" &&
    /^(|[?.–—-]|n\/?a|<na>|#n\/a|nan|null|none|missing|unknown|[-+]?inf(inity)?)$/i.test(cell)
  );
}

/** What stands for a label that is not known. `None` and `NA` may be classes. */
export const NO_LABEL = /^(\?|n\/a|#n\/a|nan)$/i;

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
