import type { ReadTableOptions } from "./options.js";
import { commonest, type SampleRow } from "./grid.js";
import { hasKnownNames, isHeader, isSubheader, isWord, namesEveryNumber, overNumbers } from "./headings.js";
import { isNumber } from "./numbers.js";

export interface Layout {
  /** The header's cells, if there is one. */
  names?: string[];
  width: number;
  /** The first line that may hold data. */
  start: number;
  /** What was skipped. */
  notes: Set<string>;
}

type Hints = Pick<ReadTableOptions, "header" | "known">;

/** Qualtrics writes two rows under its header, and data loggers up to three. */
const MOST_SUBHEADERS = 3;

const filled = ({ cells }: SampleRow): number => cells.filter(Boolean).length;

export const isComment = (firstCell: string): boolean => /^#(\s|$)/.test(firstCell);

/** The commonest length of a row. */
export function widthOf(rows: SampleRow[]): number {
  const body = rows.filter(({ cells }) => !cells[0].startsWith("#"));
  return commonest((body.length > 0 ? body : rows).map(({ cells }) => cells.length))[0];
}

/** Finds the title, the header and the first row of data. A row that may be data is never skipped. */
export function findLayout(rows: SampleRow[], hints: Hints): Layout {
  if (rows.length === 0) throw new Error("it is empty");
  const width = widthOf(rows);
  const fullest = Math.max(...rows.filter((row) => row.cells.length === width).map(filled));
  const isFull = (row: SampleRow): boolean => row.cells.length === width && 2 * filled(row) > fullest;
  const first = Math.max(
    0,
    rows.findIndex((row) => isFull(row) && !isComment(row.cells[0])),
  );
  // Rows of another length may belong to the table too: their last cells are empty, or they are faulty.
  let top = first;
  while (top > 0 && adjoins(rows[top - 1], rows[top])) top--;

  if (hints.header !== false) {
    const heads = (i: number, names = rows[i].cells): boolean =>
      isHeader(names, rows.slice(i + 1), hints.known);
    const index =
      rows[first + 1] && isFull(rows[first + 1]) && isWideTitle(rows.slice(first), hints) ? first + 1 : first;
    const uneven = first > 0 && unevenHeader(rows[first - 1], rows.slice(first), width);
    if (heads(index)) return under(rows, index);
    if (uneven && heads(first - 1, uneven)) return under(rows, first - 1, uneven);

    // One line of words above the table may be a title. With rows of its own, or familiar names, it is the header.
    for (let i = top; i < first; i++) {
      const { cells } = rows[i];
      const hasRows =
        i < first - 1 && rows[i + 1].size === rows[i].size && filled(rows[i]) >= filled(rows[i + 1]);
      const isFamiliar = hasKnownNames(cells, rows.slice(i + 1), hints.known);
      if (filled(rows[i]) > 1 && !cells.some(isNumber) && (isFamiliar || (hasRows && heads(i))))
        return under(rows, i);
    }
    if (hints.header) return under(rows, first);
  }

  const isTitle = ({ cells, size }: SampleRow, i: number): boolean => {
    if (isComment(cells[0])) return true;
    if (!cells.some(isNumber)) return cells.some(isWord);
    const hasLike =
      i >= top && i + 1 < first && rows[i + 1].size === size && rows[i + 1].cells.some(isNumber);
    return !hasLike && overNumbers(cells, rows.slice(first)).some(isWord);
  };
  const start = rows.findIndex((row, i) => i === first || !isTitle(row, i));
  return {
    width: Math.max(width, widestOf(rows.slice(start), rows[first].size)),
    start: rows[start].line,
    notes: new Set(skipped("the title", rows.slice(0, start))),
  };
}

function adjoins(above: SampleRow, below: SampleRow): boolean {
  return above.line + 1 === below.line && above.size > 1 && !isComment(above.cells[0]);
}

/** How far the rows of a given size are filled. Beyond that is an empty margin. */
function widestOf(rows: SampleRow[], size: number): number {
  return Math.max(0, ...rows.filter((row) => row.size === size).map(({ cells }) => cells.length));
}

/** The layout under the header at `index`. */
function under(rows: SampleRow[], index: number, given = rows[index].cells): Layout {
  let end = index + 1;
  while (end - index <= MOST_SUBHEADERS && rows[end] && isSubheader(rows[end].cells, rows.slice(end + 1)))
    end++;
  const width = Math.max(given.length, widestOf(rows.slice(end), rows[index].size));
  return {
    names: Array.from({ length: width }, (_, j) => given[j] ?? ""),
    width,
    start: rows[end - 1].line + 1,
    notes: new Set([
      ...skipped("the title", rows.slice(0, index)),
      ...skipped("the rest of the header", rows.slice(index + 1, end)),
    ]),
  };
}

function skipped(what: string, rows: SampleRow[]): string[] {
  if (rows.length === 0) return [];
  const span = rows.length > 1 ? `lines ${rows[0].line} to ${rows.at(-1)?.line}` : `line ${rows[0].line}`;
  return [`Skipped ${what} on ${span}.`];
}

/** A title may happen to have as many cells as the header below it. So has a header, over its units. */
function isWideTitle([title, next, ...body]: SampleRow[], { known }: Hints): boolean {
  if (!isWord(title.cells.find(Boolean)) || !namesEveryNumber(next.cells, body)) return false;
  if (hasKnownNames(title.cells, body, known)) return false;
  if (hasKnownNames(next.cells, body, known) || filled(title) < filled(next)) return true;
  return (
    new Set(next.cells).size >= new Set(title.cells).size &&
    next.cells.every((cell) => isWord(cell) && !/^[[(]/.test(cell)) &&
    !isSubheader(body[0].cells, body.slice(1))
  );
}

/** NumPy writes a header as a comment, R leaves out the name of its row names, and last columns may be empty. */
function unevenHeader(row: SampleRow, body: SampleRow[], width: number): string[] | undefined {
  const cells = isComment(row.cells[0])
    ? [row.cells[0].slice(1).trim(), ...row.cells.slice(1)].filter(Boolean)
    : row.cells;
  if (cells.length === width) return filled(row) > 1 ? cells : undefined;
  if (isComment(row.cells[0])) return undefined;
  if (cells.length > width) return cells;
  const rowNames =
    width > 2 &&
    cells.length === width - 1 &&
    new Set(body.map((other) => other.cells[0])).size === body.length;
  return rowNames ? ["", ...cells] : undefined;
}
