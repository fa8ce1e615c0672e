// Data for a model of one input may be a bare list, which has none of a table's structure to go by.
import { sampleOf, type SampleRow } from "../cells/grid.js";
import type { Layout } from "../cells/header.js";
import type { ReadTableOptions } from "../cells/options.js";
import { keyOf } from "../table/table.js";
import { gridOf } from "./rows.js";

/** The unit separator, which no text holds. */
export const NO_DELIMITER = "\x1f";

/** Fewer sentences than this may have the same number of commas by chance. */
const TELLING_ROWS = 5;

const TEXT_NAME = /^(texts?|messages?|comments?|reviews?|sentences?|body|content)$/;

const isKnownName = (cell: string, { known }: ReadTableOptions): boolean =>
  known?.names.some((name) => name !== "" && keyOf(name) === keyOf(cell)) || TEXT_NAME.test(keyOf(cell));

/** Sentences have spaces and commas of their own, so a file of them has columns only where every row shows it. */
export function delimiterOfText(head: string, options: ReadTableOptions): string {
  const parts = (delimiter: string): boolean => {
    const rows = sampleOf(gridOf(head, { delimiter, quotes: delimiter !== "\t" }));
    const isNamed = ({ cells, size }: SampleRow): boolean =>
      size > 1 && cells.some((cell) => options.known?.names.includes(cell));
    if (rows.length === 0) return false;
    if (rows.some(isNamed)) return true;
    const [{ size, cells }] = rows;
    const isTelling =
      delimiter === "\t" ||
      rows.length >= TELLING_ROWS ||
      cells.some((cell) => isKnownName(cell, options) || options.known?.categories.includes(cell));
    return size > 1 && isTelling && rows.every((row) => row.size === size);
  };
  return ["\t", ",", ";", "|"].find(parts) ?? NO_DELIMITER;
}

/** Every line of a list of texts is a row, unless the first is the column's name. */
export function layoutOfTexts([first]: SampleRow[], options: ReadTableOptions): Layout {
  if (!first) throw new Error("it is empty");
  const { header = isKnownName(first.cells[0], options) } = options;
  return {
    names: header ? first.cells : undefined,
    width: 1,
    start: first.line + Number(header),
    notes: new Set(),
  };
}
