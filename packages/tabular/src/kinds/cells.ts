import type { FeatureColumn } from "../encoding.js";
import type { Part } from "../parts.js";

/** What is learnt of a column, apart from what every kind has. */
export type Learnt<C extends FeatureColumn> = Omit<C, "name" | "role" | "gaps">;

/** A table's column, read once as its kind. Each fold of a cross-validation then learns from its own rows. */
export interface Cells<C extends FeatureColumn = FeatureColumn> {
  /** 1 for each row that has no value. */
  readonly gaps: Uint8Array;
  learn(rows: Int32Array): Learnt<C>;
  /** The features of every row, but for the flag of gaps. */
  parts(column: C): Part[];
}

export function gapsOf(values: Float64Array): Uint8Array {
  const gaps = new Uint8Array(values.length);
  for (let i = 0; i < values.length; i++) if (Number.isNaN(values[i])) gaps[i] = 1;
  return gaps;
}

/** Each row's flag, given each code's. */
export function flagsOf(codes: Uint32Array, flagged: readonly boolean[]): Uint8Array {
  const flags = new Uint8Array(codes.length);
  if (flagged.includes(true)) for (let i = 0; i < codes.length; i++) if (flagged[codes[i]]) flags[i] = 1;
  return flags;
}

/** Keeps what was made for each column of a model, which may predict one row at a time. */
export function remembered<C extends object, Made>(make: (column: C) => Made): (column: C) => Made {
  const made = new WeakMap<C, Made>();
  return (column) => made.get(column) ?? (made.set(column, make(column)).get(column) as Made);
}
