import type { ModelInput } from "@tenfold/classifier";
import type { Column, Encoding } from "@tenfold/datafiles";
import { listed, quoted } from "@tenfold/datafiles/internal";
import { encodingOf, type FeatureColumn, type TableColumn } from "@tenfold/tabular";

export interface ColumnSummary extends Column {
  /** Absent for a column that was not read: one in `ignore`, or one that a version 1 model left out. */
  readonly kind?: FeatureColumn["kind"] | "key" | "name" | "empty";
  /** How many rows have no value. */
  readonly gaps: number;
  /** What becomes of it, in words. */
  readonly fate: string;
}

const LEFT_OUT = {
  asked: { kind: undefined, why: "as asked" },
  key: { kind: "key", why: "it numbers or names the rows" },
  distinct: { kind: "name", why: "most of its values are distinct" },
  empty: { kind: "empty", why: "it has no values" },
} as const;

/** Each column of the table that a model or its data came from. */
export function summariseColumns(input: ModelInput): ColumnSummary[] | undefined {
  const encoding = encodingOf({ input });
  if (!encoding) return (input.table as Encoding | undefined)?.columns.map(summarisePlain);
  return encoding.columns.map((column) => {
    const { name, role, gaps, categories }: Column & { gaps: number } = column;
    const kind =
      column.role === "feature"
        ? column.kind
        : column.role === "ignored"
          ? LEFT_OUT[column.reason].kind
          : kindOf(column);
    return { name, role, kind, gaps, fate: fateOf(column, encoding.standardised), categories };
  });
}

function kindOf({ role, categories }: Column): ColumnSummary["kind"] {
  return role === "ignored" ? undefined : categories ? "category" : "number";
}

function summarisePlain(column: Column): ColumnSummary {
  const fates = {
    label: "the label",
    ignored: "left out",
    feature: column.categories ? oneHot(column.categories) : "as it is",
  };
  return { ...column, kind: kindOf(column), gaps: 0, fate: fates[column.role] };
}

function oneHot(categories: readonly string[]): string {
  return categories.length > 0 ? `one-hot: ${listed(categories.map(quoted), 3)}` : "one-hot: none is common";
}

function fateOf(column: TableColumn, standardised: boolean): string {
  if (column.role === "ignored") return `left out: ${LEFT_OUT[column.reason].why}`;
  if (column.role === "label")
    return column.gaps > 0 ? "the label; rows without one are left out" : "the label";
  const gaps =
    column.kind === "number"
      ? `gaps are ${Number(column.fill.toPrecision(6))}, and flagged`
      : "gaps are flagged";
  return featuresIn(column, standardised) + (column.gaps > 0 ? `; ${gaps}` : "");
}

function featuresIn(column: FeatureColumn, standardised: boolean): string {
  switch (column.kind) {
    case "number":
      return standardised ? "standardised" : "as it is";
    case "category":
      return (
        oneHot(column.categories) +
        (column.pooled.length > 0 ? `; ${column.pooled.length} rare ones pooled` : "")
      );
    case "date":
      return ["days since 1970", ...column.cycles].join(", ");
    case "text":
      return `TF-IDF of ${column.vocabulary.length} words`;
  }
}
