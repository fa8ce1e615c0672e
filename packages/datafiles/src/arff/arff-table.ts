import { fillTable } from "../cells/fill-table.js";
import type { Grid } from "../cells/grid.js";
import type { ReadTableOptions } from "../cells/options.js";
import type { Table } from "../table/table.js";
import { denseRow, entriesOf, parseArff, placeFinder } from "./arff-syntax.js";

/** An ARFF file's cells. Sparse rows are written out. */
export function arffTable(text: string, options: ReadTableOptions): Table {
  const { attributes, forEachLine } = parseArff(text);
  const width = attributes.length;
  const nominal = new Map(attributes.flatMap(({ values }, j) => (values ? [[j, values]] : [])));
  const checks = [...nominal.keys()].map((j) => ({ j, find: placeFinder(attributes[j]) }));
  const zeros = attributes.map(({ type, values }) => values?.[0] ?? (type === "numeric" ? "0" : ""));

  const cellsOf = (content: string, line: number): string[] => {
    const isSparse = content.startsWith("{");
    const cells = isSparse ? [...zeros] : denseRow(content, line, width);
    if (isSparse) for (const [j, value] of entriesOf(content, line, width)) cells[j] = value;
    for (const { j, find } of checks) if (cells[j] !== "?" && cells[j] !== "") find(cells[j], line);
    return cells;
  };
  const grid: Grid = {
    forEachRow: (visit) => forEachLine((content, line) => visit({ cells: cellsOf(content, line), line })),
  };
  let capacity = 0;
  forEachLine(() => ++capacity);
  const names = attributes.map(({ name }) => name);
  return { ...fillTable(grid, { names, width, capacity }, { ...options, decimal: "." }), nominal };
}
