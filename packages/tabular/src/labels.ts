import type { Label } from "@tenfold/classifier";
import { labelsOf, type Distinct, type Table } from "@tenfold/datafiles/internal";
import type { LabelColumn } from "./encoding.js";

/** The rows that have a label, and their labels. */
export interface Labelled {
  readonly rows: Int32Array;
  readonly y: Label[];
}

export function labelledRows(
  table: Table,
  j: number,
  cells: Distinct,
  classes: readonly string[] | undefined,
): Labelled {
  const labels = labelsOf(table, j, cells, classes);
  const rows = new Int32Array(table.rows);
  const y: Label[] = [];
  for (let i = 0; i < table.rows; i++) {
    const label = labels[cells.codes[i]];
    if (label !== undefined) rows[y.push(label) - 1] = i;
  }
  return { rows: rows.subarray(0, y.length), y };
}

export function noteUnlabelled(table: Table, { rows }: Labelled): void {
  const count = table.rows - rows.length;
  if (count > 0)
    table.notes.push(`Left out ${count === 1 ? "1 row that has" : `${count} rows that have`} no label.`);
}

/** For classes that are numbers, how the table wrote those that `String` would write in another way. */
export function spellingsOf({ strings, values }: Distinct): Pick<LabelColumn, "spellings"> {
  const odd = strings.flatMap((cell, k) =>
    Number.isNaN(values[k]) || cell === String(values[k]) ? [] : [[values[k], cell]],
  );
  return odd.length > 0 ? { spellings: Object.fromEntries(odd) } : {};
}

/** A class as the plain objects had it. */
export function typedLabel(
  label: Label,
  { type }: Pick<LabelColumn, "type"> = {},
): Label | boolean | bigint | Date {
  if (type === "boolean") return label === "true";
  if (type === "bigint") return BigInt(label);
  return type === "date" ? new Date(label) : label;
}
