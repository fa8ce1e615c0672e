// Plain objects become the cells that a CSV of them would have, so that both give one model.
import type { Table } from "@tenfold/datafiles/internal";
import type { LabelColumn } from "./encoding.js";

/** Database drivers give decimals and 64-bit integers as strings. */
const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

const valueIn = (row: object, name: string): unknown => (row as Record<string, unknown>)[name];

/** Every key of the rows, in order of appearance. */
export function keysOf(rows: readonly object[]): string[] {
  const keys = new Set<string>();
  rows.forEach((row, i) => {
    if (typeof row !== "object" || row === null || Array.isArray(row))
      throw new TypeError(
        `row ${i + 1} must be an object, but is ${Array.isArray(row) ? "an array" : String(row)}`,
      );
    for (const key of Object.keys(row)) keys.add(key);
  });
  return [...keys];
}

export function fromObjects(rows: readonly object[], names: string[]): Table {
  const width = names.length;
  const values = new Float64Array(rows.length * width);
  const texts: Table["texts"] = new Map();
  const spellings = {
    columns: new Set<number>(),
    zeroPadded: new Set<number>(),
    read(j: number) {
      const codeOf = new Map<string, number>();
      const codes = Uint32Array.from(rows, (row) => codeFor(codeOf, spell(valueIn(row, names[j]))) - 1);
      return { strings: [...codeOf.keys()], codes };
    },
  };
  const put = (i: number, j: number, cell: string): void => {
    const value = NUMBER.test(cell) ? Number(cell) : NaN;
    if (Number.isFinite(value)) {
      values[i * width + j] = value;
      if (cell !== String(value)) spellings.columns.add(j);
      if (/^0\d+$/.test(cell)) spellings.zeroPadded.add(j);
      return;
    }
    const text = texts.get(j) ?? { codeOf: new Map(), codes: new Uint32Array(rows.length) };
    texts.set(j, text);
    text.codes[i] = codeFor(text.codeOf, cell);
  };
  rows.forEach((row, i) => {
    for (let j = 0; j < width; j++) {
      const value = valueIn(row, names[j]);
      if (Number.isFinite(value)) values[i * width + j] = value as number;
      else put(i, j, spell(value));
    }
  });
  return { names, rows: rows.length, width, values, texts, spellings, notes: [] };
}

/** Numbers texts from 1, in order of appearance. */
function codeFor(codeOf: Map<string, number>, text: string): number {
  return codeOf.get(text) ?? codeOf.set(text, codeOf.size + 1).size;
}

function spell(value: unknown): string {
  if (value === null || value === undefined) return "";
  if (value instanceof Date) return Number.isNaN(value.getTime()) ? "" : value.toISOString();
  // Decimals and object ids say what they are. A JSON column does not.
  if (
    typeof value === "object" &&
    (value.toString ?? Object.prototype.toString) === Object.prototype.toString
  )
    return JSON.stringify(value, (_, inner) => (typeof inner === "bigint" ? String(inner) : inner));
  return String(value).trim();
}

/** What the labels are, unless they are numbers. */
export function labelTypeOf(rows: readonly object[], name: string): LabelColumn["type"] | "string" {
  const types = new Set<string>();
  for (const row of rows) {
    const label = valueIn(row, name);
    if (spell(label) !== "" && !Number.isNaN(label)) types.add(label instanceof Date ? "date" : typeof label);
  }
  const [type = "number"] = types;
  if (types.size > 1 || !["number", "string", "boolean", "bigint", "date"].includes(type)) {
    throw new TypeError(
      `its labels must all be strings, numbers, booleans, bigints or dates, but are of type ${[...types].join(" and ")}`,
    );
  }
  return type === "number" ? undefined : (type as LabelColumn["type"]);
}
