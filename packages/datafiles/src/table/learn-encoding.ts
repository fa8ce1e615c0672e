import { OptionError } from "../errors.js";
import { categoriesOf, holdsCategories } from "./categories.js";
import { findLabel, requireColumn, type LabelOptions } from "./choose-label.js";
import { distinctCells } from "./distinct.js";
import type { Column, Encoding } from "./encoding.js";
import { keysAmong, isMostlyDistinct } from "./keys.js";
import { noteColumns, type Table } from "./table.js";

export interface RoleOptions extends LabelOptions {
  /** Columns to leave out, by name or number. */
  ignore?: readonly (string | number)[];
  /** Columns of quantities, however much they look like codes or row numbers. */
  numeric?: readonly (string | number)[];
}

/** Gives each column its role, and each feature its categories, and notes what was assumed. */
export function learnEncoding(table: Table, options: RoleOptions): Encoding {
  const all = Array.from({ length: table.width }, (_, j) => j);
  const [ignored, numeric] = [options.ignore, options.numeric].map(
    (list) => new Set(list?.map((wanted) => requireColumn(table, wanted, OptionError))),
  );
  const filled = all.filter((j) => !ignored.has(j) && !isMargin(table, j));
  const coded = new Set(filled.filter((j) => !numeric.has(j) && holdsCategories(table, j)));
  const keys = new Set([
    ...keysAmong(table, filled).filter((j) => !numeric.has(j)),
    ...[...coded].filter((j) => isMostlyDistinct(table, j)),
  ]);
  const used = new Set(filled.filter((j) => !keys.has(j)));
  const label = findLabel(table, [...used], options);

  const columns = all.map((j): Column => {
    const name = table.names?.[j] ?? "";
    const role = j === label ? "label" : used.has(j) ? "feature" : "ignored";
    return role === "feature" && coded.has(j)
      ? { name, role, categories: categoriesOf({ ...distinctCells(table, j), gaps: [] }, { plain: true }) }
      : { name, role };
  });
  if (!columns.some((column) => column.role === "feature"))
    throw new Error("it has no columns to learn from, only a label or identifiers");

  noteColumns(
    table,
    "Left out as naming rows, not describing them",
    [...keys].filter((j) => j !== label).sort((a, b) => a - b),
  );
  noteColumns(
    table,
    "One-hot encoded as text",
    all.filter((j) => columns[j].categories),
  );
  return { header: table.names !== undefined, columns };
}

/** What a spreadsheet left at the side: no name and no cells. */
export function isMargin(table: Table, j: number): boolean {
  const text = table.texts.get(j);
  if (table.names?.[j] || text?.codeOf.size !== 1 || !text.codeOf.has("")) return false;
  return !text.codes.subarray(0, table.rows).includes(0);
}
