import readWorkbook from "read-excel-file/universal";
import { bodyOf, checkTotals } from "../cells/body.js";
import { DAY, dateSpeller, spellTime } from "../cells/dates.js";
import { fillTable } from "../cells/fill-table.js";
import { sampleOf, type Grid } from "../cells/grid.js";
import { findLayout } from "../cells/header.js";
import { damaged } from "../errors.js";
import type { ReadTableOptions } from "../cells/options.js";
import { keyOf, listed, quoted, type Cell, type Table } from "../table/table.js";
import { checkedWorkbook } from "./check-workbook.js";

interface Sheet {
  sheet: string;
  data: unknown[][];
}

/** Excel keeps a time alone as a moment of this day. */
const DAY_ZERO = Date.UTC(1899, 11, 30);

/** A sheet with less than this share of the largest one's cells is taken for a cover or for notes. */
const COVER_SHARE = 0.1;

/** One sheet of an Excel workbook, read as its CSV would be. */
export async function readXlsx(bytes: Uint8Array, options: ReadTableOptions): Promise<Table> {
  const sheets: Sheet[] = await readWorkbook(checkedWorkbook(bytes)).catch((cause) =>
    Promise.reject(damaged(cause)),
  );
  const sizes = sheets.map(({ data }) =>
    data.reduce((sum, row) => sum + row.filter((cell) => cell !== null).length, 0),
  );
  const chosen =
    options.sheet === undefined
      ? sheets[sizes.findIndex((size) => size >= COVER_SHARE * Math.max(...sizes))]
      : findSheet(sheets, options.sheet);
  const rows = cellsOf(chosen?.data ?? []);
  const grid: Grid = {
    forEachRow: (visit) => void rows.every((cells, i) => visit({ cells, line: i + 1 }) !== false),
  };

  const layout = findLayout(sampleOf(grid), options);
  const table = checkTotals(fillTable(bodyOf(grid, layout), { ...layout, capacity: rows.length }, options));
  const others = sheets
    .filter((sheet, i) => sheet !== chosen && sizes[i] > 0)
    .map(({ sheet }) => quoted(sheet));
  if (options.sheet === undefined && others.length > 0)
    table.notes.unshift(`Read the sheet ${quoted(chosen.sheet)}, and not ${listed(others)}.`);
  return table;
}

function findSheet(sheets: Sheet[], wanted: string | number): Sheet {
  const named = sheets.find(({ sheet }) => typeof wanted === "string" && keyOf(sheet) === keyOf(wanted));
  const found = named ?? sheets[Number(wanted) - 1];
  if (found) return found;
  throw new Error(
    `it has no sheet ${quoted(wanted)}. Its sheets are ${listed(
      sheets.map(({ sheet }) => quoted(sheet)),
      20,
    )}`,
  );
}

/** Turns the rows' values into cells, in place. */
function cellsOf(rows: unknown[][]): Cell[][] {
  for (let j = 0; j < (rows[0]?.length ?? 0); j++) {
    const column = rows.map((row) => (row[j] instanceof Date ? momentOf(row[j] as Date) : row[j]));
    const spell = dateSpeller(column);
    column.forEach((cell, i) => {
      rows[i][j] = cell instanceof Date ? spell(cell) : Number.isFinite(cell) ? cell : String(cell ?? "");
    });
  }
  return rows as Cell[][];
}

function momentOf(date: Date): Date | string {
  // Times are fractions of a day, which the library rounds down: 14:05 may come as 14:04:59.999.
  const time = date.getTime() + ((date.getTime() + 1) % 1000 === 0 ? 1 : 0);
  return time >= DAY_ZERO && time < DAY_ZERO + DAY ? spellTime(time - DAY_ZERO) : new Date(time);
}
