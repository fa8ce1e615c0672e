// The rows of data in a file that people lay out, and may write other things in.
import { PlacedError, type Cell, type Table } from "../table/table.js";
import { isBlank, tidy, type Grid, type Row } from "./grid.js";
import { isComment, type Layout } from "./header.js";
import { isWord } from "./headings.js";
import { isNumber } from "./numbers.js";

const TOTAL = /^((grand )?totals?|sum|average|mean):?$/i;

/** A line of words alone, such as a source named under the table. */
const isRemark = (cells: Cell[]): boolean =>
  cells.every((cell, j) => j === 0 || isBlank(cell)) && isWord(tidy(cells[0]));

/** The rows from the layout's start on, each at least as wide as it. Adds to the layout's notes. */
export function bodyOf(grid: Grid, { names, width, start, notes }: Layout): Grid {
  const header = names?.some((name) => !isNumber(name)) ? names : undefined;
  const blank = new Array<Cell>(width).fill("");
  const forEachRow: Grid["forEachRow"] = (visit) => {
    // Blank rows, and remarks after them: they are data only if more data follows.
    let held: Row[] = [];
    let previous = Infinity;
    let going = true;
    const release = (): void => {
      for (const row of held) going &&= visit(row) !== false;
      held = [];
    };
    const skip = ({ line }: Row): void => void notes.add(`Skipped the remark on line ${line}.`);

    grid.forEachRow((row) => {
      const { cells, line } = row;
      if (line < start) return true;
      const afterGap = line > previous + 1 || held.length > 0;
      previous = line;
      if (cells.every(isBlank)) return held.push({ cells: blank, line });
      if (width > 2 && afterGap && isRemark(cells)) return cells.length < width ? skip(row) : held.push(row);
      // Files that were joined repeat their header.
      if (header?.every((name, j) => tidy(cells[j] ?? "") === name)) return true;
      if (cells.length < width || (cells.length > width && !cells.slice(width).every(isBlank))) {
        if (isComment(tidy(cells[0]))) return true;
        const reason = `it has ${cells.length} cell${cells.length === 1 ? "" : "s"}, but ${names ? "the header has" : "other rows have"} ${width}`;
        throw new PlacedError({ lines: [line] }, 0, undefined, reason);
      }
      if (held.length > 0) release();
      return (going &&= visit(row) !== false);
    });
    const remarks = held.filter(({ cells }) => !isBlank(cells[0]));
    if (remarks.length > 0) remarks.forEach(skip);
    else release();
  };
  return { ...grid, forEachRow };
}

/** Throws if the last row that is not blank opens with a word such as `Total`, which no earlier row has there. */
export function checkTotals(table: Table): Table {
  for (let row = table.rows - 1; row > 0; row--) {
    for (let j = 0; j < table.width; j++) {
      const text = table.texts.get(j);
      const code = text?.codes[row];
      if (!code) return table;
      if (code === text.codeOf.get("")) continue;
      if (TOTAL.test([...text.codeOf.keys()][code - 1]) && text.codes.indexOf(code) === row)
        throw new PlacedError(table, row, undefined, "it is a row of totals, not an example. Remove it");
      return table;
    }
  }
  return table;
}
