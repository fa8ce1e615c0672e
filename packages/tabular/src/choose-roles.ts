import {
  findLabel,
  isLabelName,
  keysAmong,
  requireColumn,
  titleOf,
  OptionError,
  type LabelOptions,
  type Table,
} from "@tenfold/datafiles/internal";
import type { IgnoredColumn, Kind } from "./encoding.js";
import { guessKind } from "./guess-kind.js";

/** Each lists columns by name, or by number from 1. */
export interface ColumnOptions<Name = string | number> {
  /** Columns to leave out. Keys, names and row numbers are left out anyway. */
  readonly ignore?: readonly Name[];
  /** Columns of codes, however much they look like numbers, dates or keys. */
  readonly categorical?: readonly Name[];
  /** Columns of quantities, however much they look like codes or keys. */
  readonly numeric?: readonly Name[];
  /** Columns of free text, however much they look like names or categories. */
  readonly text?: readonly Name[];
}

export type Role = Kind | IgnoredColumn["reason"] | "label";

const ASKED = { ignore: "asked", categorical: "category", numeric: "number", text: "text" } as const;

export const isKind = (role: Role): role is Kind =>
  role === "number" || role === "category" || role === "date" || role === "text";

/** What becomes of each column. */
export function chooseRoles(table: Table, options: ColumnOptions & LabelOptions): Role[] {
  const asked = new Map<number, Role>();
  for (const [option, role] of Object.entries(ASKED)) {
    for (const wanted of options[option as keyof ColumnOptions] ?? []) {
      const j = requireColumn(table, wanted, OptionError);
      if ((asked.get(j) ?? role) !== role)
        throw new OptionError(`column ${titleOf(table, j)} is given two kinds`);
      asked.set(j, role);
    }
  }
  const all = Array.from({ length: table.width }, (_, j) => j);
  const roles = all.map((j) => asked.get(j) ?? guessKind(table, j));
  const present = all.filter((j) => roles[j] !== "asked" && roles[j] !== "empty");
  for (const j of keysAmong(table, present)) if (!asked.has(j) && roles[j] !== "date") roles[j] = "key";

  const used = all.filter((j) => isKind(roles[j]));
  const mayBeLabel = used.filter(
    (j) => roles[j] === "number" || roles[j] === "category" || isLabelName(table.names?.[j] ?? ""),
  );
  const isOnly = options.label === undefined && mayBeLabel.length === 1 && used.length > 1;
  const label = isOnly ? mayBeLabel[0] : findLabel(table, mayBeLabel, options);
  if (label !== undefined) roles[label] = "label";
  return roles;
}
