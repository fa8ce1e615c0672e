import { stripVTControlCharacters } from "node:util";

export const widthOf = (cell: string): number => stripVTControlCharacters(cell).length;

/** Lines with the cells in columns. `align` has an `l` or `r` for each column; its last letter serves the rest. */
export function table(rows: readonly (readonly string[])[], align = "l"): string[] {
  const widths: number[] = [];
  for (const row of rows) row.forEach((cell, j) => (widths[j] = Math.max(widths[j] ?? 0, widthOf(cell))));
  const pad = (cell: string, j: number): string => {
    const space = " ".repeat(widths[j] - widthOf(cell));
    return (align[j] ?? align.at(-1)) === "r" ? space + cell : cell + space;
  };
  return rows.map((row) => row.map(pad).join("  ").trimEnd());
}
