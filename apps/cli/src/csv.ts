import Papa from "papaparse";
import { printable } from "./terminal/text.js";

export type Cell = string | number | boolean;

/** Text that a spreadsheet would run. A signed number, such as the label `+1`, is only a number. */
const FORMULA = /^(?![-+]\d+(\.\d+)?$)[=+\-@\t\r]/;

/** CSV lines, each with its newline. Text that a spreadsheet would run as a formula gets a leading apostrophe. */
export function toCsv(rows: readonly (readonly Cell[])[], { quotes = false } = {}): string {
  if (rows.length === 0) return "";
  const cells = rows.map((row) => row.map((cell) => (typeof cell === "string" ? printable(cell) : cell)));
  return `${Papa.unparse(cells, { quotes, escapeFormulae: FORMULA, newline: "\n" })}\n`;
}
