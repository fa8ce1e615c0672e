// What a model remembers of its table, as `model.input.table`. It is plain JSON and part of model format version 2,
// so its keys can be added to but never changed. Features are in the columns' own units, in the columns' order.

interface Named {
  /** Empty where the table had no header. */
  readonly name: string;
  /** How many training rows had no value. If a feature's column had any, its last feature is 1 for a gap. */
  readonly gaps: number;
}

/** What is learnt of a quantity. `mean` and `scale`, its standard deviation or else 1, are of the filled column. */
export interface Spread {
  /** The median, which stands in for a gap. */
  readonly fill: number;
  readonly mean: number;
  readonly scale: number;
}

/** One feature: the number. */
export interface NumberColumn extends Named, Spread {
  readonly role: "feature";
  readonly kind: "number";
}

/** A feature for each of `categories`, and then, if any are `pooled`, one for those and for all new ones. */
export interface CategoryColumn extends Named {
  readonly role: "feature";
  readonly kind: "category";
  readonly categories: readonly string[];
  readonly pooled: readonly string[];
}

export type DateOrder = "day-first" | "month-first";
export type Cycle = "month" | "weekday" | "hour";

/** One feature of days since 1970 in UTC, held within `range`, and then one for each level of each of `cycles`. */
export interface DateColumn extends Named, Spread {
  readonly role: "feature";
  readonly kind: "date";
  readonly range: readonly [number, number];
  readonly cycles: readonly Cycle[];
  /** How dates like 04/03/2024 were read, if there were any. */
  readonly order?: DateOrder;
}

/** A feature for each word of `vocabulary`: its count times its `idf`, with each row scaled to length 1. */
export interface TextColumn extends Named {
  readonly role: "feature";
  readonly kind: "text";
  readonly vocabulary: readonly string[];
  readonly idf: readonly number[];
}

export type FeatureColumn = NumberColumn | CategoryColumn | DateColumn | TextColumn;
export type Kind = FeatureColumn["kind"];

export interface LabelColumn extends Named {
  readonly role: "label";
  /** The classes, where they are text. */
  readonly categories?: readonly string[];
  /** How the table wrote classes that are numbers, where that was not the plain way: `{ "1": "+1" }`. */
  readonly spellings?: Readonly<Record<string, string>>;
  /** What the classes were in plain objects, where they were neither numbers nor strings. */
  readonly type?: "boolean" | "bigint" | "date";
}

export interface IgnoredColumn extends Named {
  readonly role: "ignored";
  /** The `ignore` option; a key or row numbers; names, or other text that is mostly distinct; no values. */
  readonly reason: "asked" | "key" | "distinct" | "empty";
}

export type TableColumn = FeatureColumn | LabelColumn | IgnoredColumn;

export interface TableEncoding {
  readonly version: 2;
  /** Whether the table named its columns. */
  readonly header: boolean;
  /** Whether numbers and dates were divided by their `scale` for the penalty. The weights are for their own units. */
  readonly standardised: boolean;
  /** Where the table wrote one and a half as `1,5`, so that `1,234` in later files is read alike. */
  readonly decimal?: ",";
  readonly columns: readonly TableColumn[];
}

/** A model's encoding, unless it was trained on arrays, or on the plain X of `readCsv`. */
export function encodingOf(model: {
  readonly input?: { readonly table?: object };
}): TableEncoding | undefined {
  const table = model.input?.table;
  return table && "version" in table && table.version === 2 ? (table as TableEncoding) : undefined;
}

export const isFeature = (column: TableColumn): column is FeatureColumn => column.role === "feature";
export const isLabel = (column: TableColumn): column is LabelColumn => column.role === "label";
