import { readFileSync } from "node:fs";
import { reading, readTable, writtenColumn } from "../src/internal.js";

export const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));

/** A file's table, with its `cells` and their `written` forms by rows. */
export async function open(file, options = {}) {
  const table = await reading("data", () => readTable(file, options));
  const byRows = (cellAt) =>
    Array.from({ length: table.rows }, (_, i) => Array.from({ length: table.width }, (_, j) => cellAt(i, j)));
  const columns = Array.from({ length: table.width }, (_, j) => writtenColumn(table, j));
  const cells = byRows((i, j) => {
    const text = table.texts.get(j);
    return text?.codes[i] ? [...text.codeOf.keys()][text.codes[i] - 1] : table.values[i * table.width + j];
  });
  return { ...table, cells, written: byRows((i, j) => columns[j].strings[columns[j].codes[i]]) };
}
