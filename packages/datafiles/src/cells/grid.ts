import { tally, type Cell } from "../table/table.js";

export interface Row<T extends Cell = Cell> {
  /** Text as written, or a number where the format has numbers. */
  cells: T[];
  /** Where the row starts, counted from 1. */
  line: number;
}

/** What every format of table is first read as: rows of cells, which can be gone through more than once. */
export interface Grid {
  /** Calls `visit` on each row, until it returns false. */
  forEachRow(visit: (row: Row) => unknown): void;
  /** What stands between the cells, in a table of text. It hints at the decimal mark. */
  delimiter?: string;
}

/** A row's text, tidied, and without the blank cells at its end. */
export interface SampleRow extends Row<string> {
  /** The number of cells, counting those blank ones. */
  size: number;
}

/** How many rows are looked at to find the delimiter, the header and what commas mean. */
export const SAMPLE_ROWS = 200;

export const isBlank = (cell: Cell): boolean => typeof cell === "string" && cell.trim() === "";

/** A cell's text without padding, or the quotes that a CSV parser leaves where a space precedes them. */
export function tidy(cell: Cell): string {
  if (typeof cell === "number") return String(cell);
  const text = cell.trim();
  return text.length < cell.length && /^\s+"[^"]*"\s*$/.test(cell) ? text.slice(1, -1) : text;
}

/** The first rows that are not blank. */
export function sampleOf(grid: Grid): SampleRow[] {
  const rows: SampleRow[] = [];
  grid.forEachRow(({ cells, line }) => {
    const length = cells.findLastIndex((cell) => !isBlank(cell)) + 1;
    if (length > 0) rows.push({ cells: cells.slice(0, length).map(tidy), line, size: cells.length });
    return rows.length < SAMPLE_ROWS;
  });
  return rows;
}

/** The commonest of some lengths, and how often it occurs. Of two as common, the longer. */
export function commonest(lengths: number[]): [length: number, count: number] {
  return [...tally(lengths)].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [0, 0];
}
