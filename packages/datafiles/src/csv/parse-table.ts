import { fillTable } from "../cells/fill-table.js";
import { sampleOf } from "../cells/grid.js";
import { bodyOf, checkTotals } from "../cells/body.js";
import { findLayout } from "../cells/header.js";
import type { ReadTableOptions } from "../cells/options.js";
import { PlacedError, type Table } from "../table/table.js";
import { countLines } from "../text/lines.js";
import { findDelimiter, headOf } from "./delimiter.js";
import { delimiterOfText, layoutOfTexts, NO_DELIMITER } from "./one-column.js";
import { gridOf, type Dialect } from "./rows.js";

class QuoteError extends PlacedError {}

/** The cells of a table of text. */
export function parseTable(text: string, options: ReadTableOptions): Table {
  const head = headOf(text);
  const delimiter = options.known?.lone === "text" ? delimiterOfText(head, options) : findDelimiter(head);
  try {
    return parseAs(text, head, { delimiter, quotes: true }, options);
  } catch (error) {
    // Text seldom holds a tab or a bar, so many programs that write them quote nothing.
    if (!(error instanceof QuoteError && `\t|${NO_DELIMITER}`.includes(delimiter))) throw error;
    const table = parseAs(text, head, { delimiter, quotes: false }, options);
    table.notes.push(
      `Quotation marks are kept as text, since those on ${error.place} do not enclose a cell.`,
    );
    return table;
  }
}

function parseAs(text: string, head: string, dialect: Dialect, options: ReadTableOptions): Table {
  const sample = sampleOf(gridOf(head, dialect));
  const layout = (dialect.delimiter === NO_DELIMITER ? layoutOfTexts : findLayout)(sample, options);
  const emptyLines = layout.width === 1 && options.known?.lone !== undefined;
  const grid = gridOf(emptyLines ? text.trimEnd() : text, { ...dialect, emptyLines }, (line, cells) => {
    if (line < layout.start && !cells.some((cell) => cell.includes("\n"))) return;
    throw new QuoteError(
      { lines: [line] },
      0,
      undefined,
      "a quotation mark is not closed, or text follows it",
    );
  });
  const body = bodyOf(grid, layout);
  // A row takes a line. Where most lines are too short to be rows, the rows are counted.
  let capacity = countLines(text);
  if ((capacity - 1) * layout.width > text.length) {
    capacity = 0;
    body.forEachRow(() => ++capacity);
  }
  return checkTotals(fillTable(body, { ...layout, capacity }, options));
}
