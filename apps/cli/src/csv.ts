import Papa from "papaparse";
import { printable } from "./terminal/text.js";

export type Cell = string | number | boolean;

/** CSV lines, each with its newline. Text that a spreadsheet would run as a formula gets a leading apostrophe. */
export function toCsv(rows: readonly (readonly Cell[])[], { quotes = false } = {}): string {
  if (rows.length === 0) return "";
  const cells = rows.map((row) => row.map((cell) => (typeof cell === "string" ? printable(cell) : cell)));
  return `${Papa.unparse(cells, { quotes, escapeFormulae: true, newline: "\n" })}\n`;
}
