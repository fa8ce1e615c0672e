import Papa from "papaparse";

export interface Row {
  cells: string[];
  /** Where the row starts, counted from 1. */
  line: number;
  badQuotes: boolean;
}

export const isBlank = (cell: string): boolean => cell.trim() === "";

/** Calls `visit` on each row that is not an empty line, until it returns false. A space stands for any run of spaces. */
export function forEachRow(text: string, delimiter: string, visit: (row: Row) => unknown): void {
  const newline = newlineOf(text);
  let line = 1;
  let nextBreak = text.indexOf(newline);
  Papa.parse<string[]>(text, {
    delimiter,
    newline,
    // Papa Parse is twice as fast on a chunk that has no quotes, and often only the header has them.
    ...{ chunkSize: Math.max(2 ** 20, Math.ceil(text.length / 64)) },
    step({ data, errors, meta }, parser) {
      const cells = delimiter === " " ? data.filter((cell) => !isBlank(cell)) : data;
      const row = { cells, line, badQuotes: errors.length > 0 };
      for (; nextBreak >= 0 && nextBreak < meta.cursor; line++)
        nextBreak = text.indexOf(newline, nextBreak + 1);
      if ((cells.length > 1 || !cells.every(isBlank)) && visit(row) === false) parser.abort();
    },
  });
}

/** The CR of a CRLF is trimmed with the last cell, so that one file may mix the two endings. */
export function newlineOf(text: string): "\n" | "\r" {
  return text.includes("\n") ? "\n" : "\r";
}

/** A cell's text without padding, or the quotes that the parser leaves where a space precedes them. */
export function tidy(cell: string): string {
  const text = cell.trim();
  return /^\s+"[^"]*"\s*$/.test(cell) ? text.slice(1, -1) : text;
}
