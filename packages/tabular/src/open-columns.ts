import { listed, titleOf, type Table } from "@tenfold/datafiles/internal";
import type { DateOrder, FeatureColumn, Kind } from "./encoding.js";
import { CategoryCells } from "./kinds/categories.js";
import type { Cells } from "./kinds/cells.js";
import { DateCells, readDates } from "./kinds/dates.js";
import { NumberCells } from "./kinds/numbers.js";
import { TextCells } from "./kinds/text.js";
import { oneHot, type Part } from "./parts.js";

export interface DateOptions {
  /** How to read 04/03/2024. By default the table's other dates show it, or else the training table's did. */
  readonly dates?: DateOrder;
}

/** Column `j` of a table, to be read as `kind`. In data for a model, it stands for the column `trained`. */
export interface Source {
  readonly j: number;
  readonly kind: Kind;
  readonly trained?: FeatureColumn;
}

export function openColumns(table: Table, sources: readonly Source[], { dates }: DateOptions): Cells[] {
  if (dates !== undefined && dates !== "day-first" && dates !== "month-first")
    throw new RangeError(`dates must be "day-first" or "month-first", but is ${JSON.stringify(dates)}`);
  const readings = new Map(
    sources.flatMap(({ j, kind }) => (kind === "date" ? [[j, readDates(table, j)]] : [])),
  );
  const [shown, ...otherwise] = new Set([...readings.values()].flatMap((own) => own.shown ?? []));
  return sources.map(({ j, kind, trained }): Cells => {
    const own = readings.get(j);
    if (own) {
      const usual = trained?.kind === "date" ? trained.order : undefined;
      const cells = new DateCells(
        table,
        j,
        own,
        dates ?? own.shown ?? (otherwise.length > 0 ? undefined : shown) ?? usual,
      );
      if (cells.order) table.notes.push(`The dates of column ${titleOf(table, j)} are read ${cells.order}.`);
      return cells;
    }
    if (kind === "category") return new CategoryCells(table, j, trained?.kind === kind ? trained : undefined);
    return kind === "text" ? new TextCells(table, j) : new NumberCells(table, j);
  });
}

/** The features of every row, where `cells[k]` is read for `columns[k]`. */
export function partsOf(columns: readonly FeatureColumn[], cells: readonly Cells[]): Part[] {
  return columns.flatMap((column, k) => [
    ...cells[k].parts(column),
    ...(column.gaps > 0 ? [oneHot(cells[k].gaps, [-1, 0], 1)] : []),
  ]);
}

export function countGaps({ gaps }: Cells, rows: Int32Array): number {
  let count = 0;
  for (let i = 0; i < rows.length; i++) count += gaps[rows[i]];
  return count;
}

/** Notes how many gaps each source has. */
export function noteGaps(table: Table, sources: readonly Source[], counts: readonly number[]): void {
  const total = counts.reduce((sum, count) => sum + count, 0);
  const each = sources.flatMap(({ j }, k) =>
    counts[k] > 0 ? `${counts[k]} in column ${titleOf(table, j)}` : [],
  );
  if (total > 0)
    table.notes.push(`Filled in ${total} missing value${total === 1 ? "" : "s"}: ${listed(each)}.`);
}
