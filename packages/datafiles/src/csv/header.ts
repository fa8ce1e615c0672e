import type { ReadTableOptions } from "../read-table.js";
import { isMissing, keyOf } from "../table/table.js";
import type { Sample } from "./delimiter.js";
import { isNumber } from "./numbers.js";
import { isBlank, type Row } from "./rows.js";

interface Layout {
  /** The header's cells, if there is one. */
  names?: string[];
  width: number;
  /** The first line that may hold data. */
  start: number;
  /** The lines of any title, which are skipped. */
  titles: number[];
}

type Hints = Pick<ReadTableOptions, "header" | "known">;

/** Words that often name a column, and are seldom a cell. */
const COMMON_NAME =
  /^(labels?|targets?|class[ _]?label|class(es)?|digit|outcome|species|diagnosis|survived)$/;

const isWord = (cell = ""): boolean => /\p{L}/u.test(cell) && !isNumber(cell) && !isMissing(cell);
const filled = ({ cells }: Row): number => cells.filter(Boolean).length;

/** Finds the title, the header and the first row of data. A row that may be data is never skipped. */
export function findLayout({ rows, width }: Sample, hints: Hints): Layout {
  const fullest = Math.max(...rows.filter((row) => row.cells.length === width).map(filled));
  const isFull = (row: Row): boolean => row.cells.length === width && 2 * filled(row) > fullest;
  const first = Math.max(
    0,
    rows.findIndex((row) => isFull(row) && !isComment(row)),
  );
  const titlesBefore = (index: number): number[] => rows.slice(0, index).map((row) => row.line);
  const under = (index: number, names: string[]): Layout => ({
    names,
    width: names.length,
    start: rows[index].line + 1,
    titles: titlesBefore(index),
  });

  if (hints.header !== false) {
    // A title may happen to have as many cells as the header below it.
    const next = rows[first + 1];
    const titled =
      next &&
      isFull(next) &&
      isWord(rows[first].cells.find(Boolean)) &&
      namesEveryNumber(next.cells, rows.slice(first + 2));
    const index = titled && new Set(next.cells).size >= new Set(rows[first].cells).size ? first + 1 : first;
    if (isHeader(rows[index].cells, rows.slice(index + 1), hints.known))
      return under(index, rows[index].cells);

    const names = first > 0 && unevenHeader(rows[first - 1], rows.slice(first), width);
    if (names && isHeader(names, rows.slice(first), hints.known)) return under(first - 1, names);
    if (hints.header) return under(first, rows[first].cells);
  }
  const isTitle = (row: Row): boolean =>
    isComment(row) ||
    (row.cells.some(isNumber) ? overNumbers(row.cells, rows.slice(first)) : row.cells).some(isWord);
  const start = rows.findIndex((row, i) => i === first || !isTitle(row));
  return { width, start: rows[start].line, titles: titlesBefore(start) };
}

export function isComment({ cells }: Row): boolean {
  return /^#(\s|$)/.test(cells[0]);
}

/** A line of words alone, such as a source named under the table. */
export function isRemark(cells: string[]): boolean {
  return isWord(cells[0]) && cells.every((cell, j) => j === 0 || isBlank(cell));
}

export function isTotal(cells: string[]): boolean {
  return /^((grand )?totals?|sum|average|mean):?$/i.test(cells.find((cell) => !isBlank(cell))?.trim() ?? "");
}

/** NumPy writes a header as a comment, R leaves out the name of its row names, and last columns may be empty. */
function unevenHeader(row: Row, body: Row[], width: number): string[] | undefined {
  const cells = isComment(row)
    ? [row.cells[0].slice(1).trim(), ...row.cells.slice(1)].filter(Boolean)
    : row.cells;
  if (cells.length === width) return filled(row) > 1 ? cells : undefined;
  if (isComment(row)) return undefined;
  if (cells.length > width) return cells;
  const rowNames =
    width > 2 &&
    cells.length === width - 1 &&
    new Set(body.map((other) => other.cells[0])).size === body.length;
  return rowNames ? ["", ...cells] : undefined;
}

function columnOf(body: Row[], j: number): string[] {
  return body.map((row) => row.cells[j] ?? "").filter((cell) => !isMissing(cell));
}

/** Those of `cells` that stand over a column of numbers. */
function overNumbers(cells: string[], body: Row[]): string[] {
  return cells.filter((_, j) => {
    const column = columnOf(body.slice(0, 20), j);
    return 2 * column.filter(isNumber).length > column.length;
  });
}

function namesEveryNumber(cells: string[], body: Row[]): boolean {
  if (cells.some(isNumber)) return false;
  const names = overNumbers(cells, body);
  return names.length >= 2 && names.every(isWord);
}

function isHeader(cells: string[], body: Row[], known?: Hints["known"]): boolean {
  const recurs = (cell: string, j: number): boolean => body.some((row) => row.cells[j] === cell);
  if (known) {
    const categories = new Set(known.categories.map(keyOf));
    const names = new Set(known.names.map(keyOf));
    const words = cells.filter(isWord).map(keyOf);
    const count = (set: Set<string>): number => words.filter((word) => set.has(word)).length;
    if (count(names) !== count(categories)) return count(names) > count(categories);
  }
  if (cells.some((cell, j) => COMMON_NAME.test(keyOf(cell)) && !recurs(cell, j))) return true;

  const names = overNumbers(cells, body);
  const numbers = cells.filter(isNumber).map(Number);
  const words = names.filter(
    (cell) => isWord(cell) || (cell !== "" && !isNumber(cell) && numbers.length === 0 && !isMissing(cell)),
  );
  if (words.length > 0 && words.length >= numbers.length) return true;
  if (numbers.length === 0)
    return names.length === 0 && !cells.some(recurs) && (body.length > 0 || cells.some(isWord));

  // pandas numbers the columns that have no names, and years make names too.
  if (numbers.length < 2 || numbers.some((number, i) => number !== numbers[0] + i)) return false;
  if (words.length > 0) return true;
  const isFractional = (j: number): boolean =>
    2 * columnOf(body, j).filter((cell) => /[.,]\d*[1-9]/.test(cell)).length > body.length;
  const telling =
    numbers.length > 20 || (body.length >= 10 && cells.filter((_, j) => isFractional(j)).length >= 2);
  return numbers[0] === 0 && telling && cells.every((cell) => !isNumber(cell) || /^\d+$/.test(cell));
}
