import Papa from "papaparse";
import { isBlank, type Grid } from "../cells/grid.js";
import { newlineOf } from "../text/lines.js";

export interface Dialect {
  /** A space stands for any run of spaces. */
  delimiter: string;
  /** Whether quotation marks enclose cells. Otherwise they are text like any other. */
  quotes: boolean;
  /** Whether an empty line is a row, as spreadsheets write an empty cell in a table of one column. */
  emptyLines?: boolean;
}

/** The rows of a text, less its empty lines. `onBadQuotes` hears of a row before it is visited. */
export function gridOf(
  text: string,
  { delimiter, quotes, emptyLines }: Dialect,
  onBadQuotes?: (line: number, cells: string[]) => void,
): Grid {
  const newline = newlineOf(text);
  const forEachRow: Grid["forEachRow"] = (visit) => {
    let line = 1;
    let start = 0;
    let nextBreak = text.indexOf(newline);
    Papa.parse<string[]>(text, {
      delimiter,
      newline,
      fastMode: quotes ? undefined : true,
      // Papa Parse is twice as fast on a chunk that has no quotes, and often only the header has them.
      ...{ chunkSize: Math.max(2 ** 20, Math.ceil(text.length / 64)) },
      step({ data, errors, meta }, parser) {
        const cells = delimiter === " " ? data.filter((cell) => !isBlank(cell)) : data;
        const row = { cells, line };
        // In a table of one column, `""` is a row.
        const isEmpty = !emptyLines && cells.length < 2 && cells.every(isBlank) && text[start] !== '"';
        if (errors.length > 0) onBadQuotes?.(line, cells);
        for (start = meta.cursor; nextBreak >= 0 && nextBreak < start; line++)
          nextBreak = text.indexOf(newline, nextBreak + 1);
        if (!isEmpty && visit(row) === false) parser.abort();
      },
    });
  };
  return { delimiter, forEachRow };
}
